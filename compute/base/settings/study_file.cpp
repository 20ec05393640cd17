#include "compute/base/settings/study_file.h"

#include "compute/base/core/embedded.h"
#include "compute/base/core/files.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/examples.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/paths.h"
#include "compute/base/settings/scenario_file.h"
#include "compute/base/settings/toml_value.h"
#include "compute/base/settings/value_text.h"

#include <fmt/core.h>

#include <sstream>

namespace seedbed {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largestStudyFile = 8 << 20; // a layout of 65,536 layers takes 6 MiB

toml::table parseSettingsFile(std::string_view text, const std::string& file) {
    if (const std::optional<std::size_t> line = lineOfDeepKey(text))
        throw InputError({file, *line}, fmt::format("a key has more parts than the limit of {}", mostKeyParts),
                         "Check that this is a study");
    toml::table root;
    try {
        root = toml::parse(text);
    } catch (const toml::parse_error& error) {
        throw InputError({file, error.source().begin.line}, error.description(),
                         "A study is TOML in UTF-8; mend that line");
    }
    if (const toml::node* format = root.get("format")) {
        const Place place{file, format->source().begin.line};
        if (!format->is_integer())
            throw InputError(place, "the format is no whole number", fmt::format("Write format = {}", studyFormat));
        if (const std::int64_t number = format->as_integer()->get(); number < 1 || number > scenarioStudyFormat)
            throw otherFormat(place, "study", std::to_string(number), scenarioStudyFormat);
    }
    root.erase("format");
    return root;
}

/// Follows links in the folders, but keeps the last name, from which an event gets its number and its side files.
fs::path resolved(const fs::path& path) {
    const fs::path whole = fs::absolute(path);
    return (fs::weakly_canonical(whole.parent_path()) / whole.filename()).lexically_normal();
}

Value readSetting(const std::string& key, const toml::node& node, const fs::path& file) {
    const SettingInfo& info = findSetting(key);
    const std::optional<Value> value = fromToml(info, node);
    if (!value && node.is_string())
        throw InputError(fmt::format("{} cannot be the text {}", key, toToml(node.as_string()->get())),
                         fmt::format("Give {}; numbers, true and false take no quotes", describeAllowed(info)));
    if (!value) {
        std::ostringstream text;
        text << toml::node_view(node);
        throw unsuitableValue(info, key, text.str());
    }
    const auto besideFile = [&](const fs::path& path) { return resolved(file.parent_path() / path); };
    return withEachPath(Study().setValue(key, *value), besideFile).value(key);
}

void collectSettings(const toml::table& table, const std::string& prefix, const std::string& file,
                     Study::Values& values, std::optional<std::string_view> skipped = {}) {
    for (const auto& [name, node] : table) {
        if (name.str() == skipped)
            continue;
        const std::string key = prefix + std::string(name.str());
        if (node.is_table()) {
            collectSettings(*node.as_table(), key + ".", file, values);
            continue;
        }
        try {
            values.emplace(key, readSetting(key, node, file));
        } catch (const InputError& error) {
            throw Error(Failure::Input,
                        fmt::format("{}: {}", toText(Place{file, node.source().begin.line}), error.what()));
        }
    }
}

Preset readPreset(const fs::path& file, std::string_view text) {
    toml::table root = parseSettingsFile(text, file.string());
    Preset preset{.name = file.stem().string(), .title = root["preset"]["title"].value_or("")};
    if (const toml::array* formats = root["preset"]["fits"].as_array())
        for (const toml::node& format : *formats)
            preset.fits.emplace_back(format.value_or(""));
    root.erase("preset");
    root.erase("scenario");
    collectSettings(root, "", file.string(), preset.values);
    return preset;
}

std::vector<Preset> readPresets(const std::map<std::string_view, std::string_view>& files) {
    return mapped(files, [](const auto& file) { return readPreset(file.first, file.second); });
}

/// Where a key's name starts in a file. A family's members stand in quotes beside the other settings of their section,
/// since TOML has no table `example.layers` beside the list of that name.
std::size_t nameStartOf(const SettingInfo& info) {
    return (info.isFamily() ? info.key.find('.') : info.key.rfind('.')) + 1;
}

/// A saved study names every setting of its time. Nobody writes both of these, which every release has, by hand.
bool wasSaved(const Study::Values& values) {
    return values.contains(settings::inputSkipBad.key) && values.contains(settings::inputInferLayers.key);
}

/// The first release, which had no unit of momentum, read a folder of ACTS's output as its exact hits.
void keepFirstReleasesHits(Study::Values& values) {
    using namespace settings;
    if (wasSaved(values) && !values.contains(inputMomentumUnit.key))
        values.emplace(inputExactHits.key, inputExactHits.toValue(true));
}

/// A unit that is given overrules the check of the detector's size, so saving must not make it one. An "auto" that is
/// given, or that a named preset left, keeps the value of the data's preset away, so saving must not lose it.
bool isWorthWriting(const SettingInfo& info, const Value& value, const Study& study) {
    const auto setsIt = [&](const Preset& preset) { return preset.values.contains(info.key); };
    if (value == Value() && !study.namedPreset().name.empty() && std::ranges::any_of(builtInPresets(), setsIt))
        return true;
    if (value == Value() || (info.key == settings::inputUnit.key && value == info.defaultValue))
        return study.isGiven(info.key);
    return value != Value(std::string()) || value != study.usualValue(info.key);
}

std::string readStudyText(const fs::path& path) {
    if (std::error_code noSize; fs::file_size(path, noSize) > largestStudyFile && !noSize)
        throw InputError({path.string()}, fmt::format("holds more than the limit of {}", bytesText(largestStudyFile)),
                         "Check that this is a study");
    return readFile(path);
}

Study withPathsFrom(const fs::path& folder, const Study& study) {
    return withEachPath(study, [&](const fs::path& path) {
        return resolved(path).lexically_proximate(fs::weakly_canonical(fs::absolute(folder / ".")));
    });
}

/// TOML has no value for "none", so `unset` lists such keys.
void applyUnset(Study& study, const toml::node& keys, const std::string& file) {
    const Place place{file, keys.source().begin.line};
    if (!keys.is_array() || !(keys.as_array()->empty() || keys.is_homogeneous(toml::node_type::string)))
        throw InputError(place, "unset is no list of keys", R"(Write it as unset = ["input.where"])");
    try {
        for (const toml::node& node : *keys.as_array()) {
            const std::string& key = node.as_string()->get();
            findSetting(key).optional ? study.setValue(key, Unset()) : study.reset(key);
        }
    } catch (const InputError& error) {
        throw Error(Failure::Input, fmt::format("{}: {}", toText(place), error.what()));
    }
}

Study withScenario(Study study, const toml::table& scenario, const std::string& file, bool isSaved) {
    Study::Values values;
    collectSettings(scenario, "", file, values, "unset");
    if (const toml::node* keys = scenario.get("unset"))
        applyUnset(study, *keys, file);
    for (const auto& [key, value] : values)
        isSaved ? study.restore(key, value) : study.setValue(key, value);
    return study;
}

std::string differencesText(const Study& study, const Study& scenario) {
    std::string text;
    std::vector<std::string> unset;
    for (const std::string& key : differingKeys(study, scenario)) {
        const SettingInfo& info = findSetting(key);
        const Value& value = scenario.value(key);
        const std::size_t nameStart = nameStartOf(info);
        if (value == Value() || (value == info.defaultValue && !isWorthWriting(info, value, scenario)))
            unset.push_back(key);
        else
            text += fmt::format("{}{} = {}\n", key.substr(0, nameStart), tomlKey(key.substr(nameStart)), toToml(value));
    }
    return unset.empty() ? text : text + fmt::format("unset = {}\n", toToml(unset));
}

} // namespace

void applyStudyFile(Study& study, const fs::path& path) {
    Study::Values values = readPreset(path, readStudyText(path)).values;
    keepFirstReleasesHits(values);
    NamedPreset preset = study.namedPreset();
    for (const auto& [key, value] : values) {
        const bool isPresets = study.isGiven(key) || study.suggested().contains(key);
        if (!preset.name.empty() && isPresets && study.value(key) != value && findSetting(key).role != TextRole::Path)
            preset.overridden.push_back(key);
        wasSaved(values) ? study.restore(key, value) : study.setValue(key, value);
    }
    study.namePreset(std::move(preset));
}

std::vector<Scenario> readScenarios(const fs::path& file, const Study& study) {
    const std::string text = readStudyText(file);
    const toml::table root = parseSettingsFile(text, file.string());
    const bool isSaved = wasSaved(readPreset(file, text).values);
    const auto tableIn = [&](const toml::node& node) {
        if (!node.is_table())
            throw InputError({file.string(), node.source().begin.line}, "a scenario is no table with a name",
                             R"(Begin each with a line such as [scenario."first layer dead"])");
        return node.as_table();
    };
    std::multimap<toml::source_position, Scenario> inOrder;
    if (const toml::node* all = root.get("scenario"))
        for (const auto& [name, node] : *tableIn(*all)) {
            if (trimmed(name.str()).empty())
                throw InputError({file.string(), node.source().begin.line}, "a scenario has no name", "Give it one");
            Study changed = withScenario(study, *tableIn(node), file.string(), isSaved);
            inOrder.emplace(node.source().begin, Scenario{std::string(name.str()), std::move(changed)});
        }
    return mapped(inOrder, [](const auto& entry) { return entry.second; });
}

std::string studyFileText(const Study& study, const fs::path& folder) {
    return studyFileText(study, {}, folder);
}

std::string studyFileText(const Study& study, std::span<const Scenario> scenarios, const fs::path& folder) {
    const Study written = withPathsFrom(folder, study);
    std::map<std::string, std::string> sections;
    std::vector<std::string> order;
    const auto add = [&](const SettingInfo& info, std::string_view key, const Value& value) {
        const std::string section(key.substr(0, nameStartOf(info) - 1)), name(key.substr(nameStartOf(info)));
        if (!sections.contains(section))
            order.push_back(section);
        sections[section] += fmt::format("{} = {}\n", tomlKey(name), toToml(value));
    };
    for (const SettingInfo* info : allSettings()) {
        if (info->isFamily()) {
            for (const auto& [name, value] : written.family(*info))
                add(*info, std::string(info->key.substr(0, info->key.size() - 1)) + name, value);
        } else if (const Value& value = written.value(info->key); isWorthWriting(*info, value, study)) {
            add(*info, info->key, value);
        }
    }
    std::string text = fmt::format("format = {}\n", scenarios.empty() ? studyFormat : scenarioStudyFormat);
    for (const std::string& section : order)
        text += fmt::format("\n[{}]\n{}", section, sections[section]);
    for (const Scenario& scenario : scenarios)
        text += fmt::format("\n[scenario.{}]\n{}", tomlKey(scenario.name),
                            differencesText(written, withPathsFrom(folder, scenario.study)));
    return text;
}

const std::vector<Preset>& builtInPresets() {
    static const std::vector<Preset> presets = readPresets(presetFiles());
    return presets;
}

const std::vector<Preset>& builtInExamples() {
    static const std::vector<Preset> examples = readPresets(exampleFiles());
    return examples;
}

} // namespace seedbed
