#include "compute/base/settings/study_file.h"

#include "compute/base/core/embedded.h"
#include "compute/base/core/files.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/paths.h"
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
    if (const toml::node* format = root.get("format"); format && format->value_exact<std::int64_t>() != studyFormat) {
        const Place place{file, format->source().begin.line};
        if (!format->is_integer())
            throw InputError(place, "the format is no whole number", fmt::format("Write format = {}", studyFormat));
        throw otherFormat(place, "study", std::to_string(format->as_integer()->get()), studyFormat);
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
                     Study::Values& values) {
    for (const auto& [name, node] : table) {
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
    collectSettings(root, "", file.string(), preset.values);
    return preset;
}

/// The first release read a folder of ACTS's output as its exact hits. A saved study names every setting of its time,
/// so the keys show which studies it saved.
void keepFirstReleasesHits(Study::Values& values) {
    using namespace settings;
    if (values.contains(inputSkipBad.key) && values.contains(inputInferLayers.key) &&
        !values.contains(inputMomentumUnit.key))
        values.emplace(inputExactHits.key, inputExactHits.toValue(true));
}

/// A unit that is given overrules the check of the detector's size, so saving must not make it one.
bool isWorthWriting(const SettingInfo& info, const Value& value, const Study& study) {
    if (info.key == settings::inputUnit.key && value == info.defaultValue)
        return study.isGiven(info.key);
    return value != Value() && value != Value(std::string());
}

} // namespace

void applyStudyFile(Study& study, const fs::path& path) {
    if (std::error_code noSize; fs::file_size(path, noSize) > largestStudyFile && !noSize)
        throw InputError({path.string()}, fmt::format("holds more than the limit of {}", bytesText(largestStudyFile)),
                         "Check that this is a study");
    Study::Values values = readPreset(path, readFile(path)).values;
    keepFirstReleasesHits(values);
    NamedPreset preset = study.namedPreset();
    for (const auto& [key, value] : values) {
        const bool isPresets = study.isGiven(key) || study.suggested().contains(key);
        if (!preset.name.empty() && isPresets && study.value(key) != value && findSetting(key).role != TextRole::Path)
            preset.overridden.push_back(key);
        study.setValue(key, value);
    }
    study.namePreset(std::move(preset));
}

std::string studyFileText(const Study& study, const fs::path& folder) {
    const Study written = withEachPath(study, [&](const fs::path& path) {
        return resolved(path).lexically_proximate(fs::weakly_canonical(fs::absolute(folder / ".")));
    });
    std::map<std::string, std::string> sections;
    std::vector<std::string> order;
    const auto add = [&](const SettingInfo& info, const std::string& name, const Value& value) {
        const std::string section(info.key.substr(0, info.key.rfind('.')));
        if (!sections.contains(section))
            order.push_back(section);
        sections[section] += fmt::format("{} = {}\n", tomlKey(name), toToml(value));
    };
    for (const SettingInfo* info : allSettings()) {
        if (info->isFamily()) {
            for (const auto& [name, value] : written.family(*info))
                add(*info, name, value);
        } else if (const Value& value = written.value(info->key); isWorthWriting(*info, value, study)) {
            add(*info, std::string(info->key.substr(info->key.rfind('.') + 1)), value);
        }
    }
    std::string text = fmt::format("format = {}\n", studyFormat);
    for (const std::string& section : order)
        text += fmt::format("\n[{}]\n{}", section, sections[section]);
    return text;
}

const std::vector<Preset>& builtInPresets() {
    static const std::vector<Preset> presets = [] {
        std::vector<Preset> read;
        for (const auto& [file, text] : presetFiles())
            read.push_back(readPreset(file, text));
        return read;
    }();
    return presets;
}

} // namespace seedbed
