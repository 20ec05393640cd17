#include "library/inner.h"

#include <nlohmann/json.hpp>

namespace seedbed::v1 {
namespace {

Study& edit(Study& study, const std::function<void(seedbed::Study&)>& change) {
    seedbed::Study changed = innerOf(study);
    guarded([&] { change(changed); });
    return study = Access::studyOf(std::move(changed));
}

} // namespace

std::string_view version() {
    return seedbed::version();
}

Study Access::studyOf(seedbed::Study study) {
    Study::State state{std::move(study)};
    for (const auto& [key, value] : state.study.given())
        if (const auto* texts = std::get_if<std::vector<std::string>>(&value))
            for (const std::string& text : *texts)
                if (std::shared_ptr<const MemoryTable> table = findMemoryTable(text))
                    state.tables.push_back(std::move(table));
    Study made;
    made.m_state = std::make_shared<const Study::State>(std::move(state));
    return made;
}

Study::Study() : m_state(std::make_shared<const State>()) {}

Study& Study::set(std::string_view key, std::string_view value) {
    return edit(*this, [&](seedbed::Study& study) {
        if (key.starts_with("example."))
            study = withDesignFollowed(study);
        study.setText(key, value);
    });
}

Study& Study::set(std::string_view key, double value) {
    return set(key, fmt::format("{}", value)); // a whole number prints without a point
}

Study& Study::setPaths(std::string_view key, const std::vector<std::filesystem::path>& paths) {
    const auto spelled = [](const std::filesystem::path& path) { return path.string(); };
    return edit(*this, [&](seedbed::Study& study) { study.setValue(key, mapped(paths, spelled)); });
}

Study& Study::apply(std::string_view presetOrFile) {
    return edit(*this, [&](seedbed::Study& study) { applyPreset(study, presetOrFile); });
}

Study& Study::applyFile(const std::filesystem::path& file) {
    return edit(*this, [&](seedbed::Study& study) { applyStudyFile(study, file); });
}

std::string Study::get(std::string_view key) const {
    return guarded([&] { return toText(m_state->study.value(key)); });
}

std::string Study::getToml(std::string_view key) const {
    return guarded([&] { return toToml(m_state->study.value(key)); });
}

std::vector<std::string> Study::keys() const {
    std::vector<std::string> all;
    for (const SettingInfo* info : allSettings()) {
        if (!info->isFamily()) {
            all.emplace_back(info->key);
            continue;
        }
        for (const auto& [name, value] : m_state->study.family(*info))
            all.push_back(withEachReplaced(info->key, '*', name));
    }
    return all;
}

std::vector<std::string> Study::givenKeys() const {
    return mapped(m_state->study.given(), [](const auto& entry) { return entry.first; });
}

std::string Study::serialize() const {
    const auto spelled = [](const seedbed::Study::Values& values) {
        std::map<std::string, std::string> texts;
        for (const auto& [key, value] : values)
            texts[key] = toToml(value);
        return texts;
    };
    const seedbed::Study& study = m_state->study;
    std::string bytes;
    nlohmann::json::to_cbor({{"given", spelled(study.given())},
                             {"suggested", spelled(study.suggested())},
                             {"preset", study.namedPreset().name},
                             {"overridden", study.namedPreset().overridden}},
                            bytes);
    return bytes;
}

Study Study::deserialize(std::string_view bytes) {
    return guarded([&] {
        const nlohmann::json state = nlohmann::json::from_cbor(bytes);
        const auto parsed = [&](const char* part) {
            seedbed::Study study;
            for (const auto& [key, text] : state.at(part).get<std::map<std::string, std::string>>())
                study.setText(key, text);
            return study;
        };
        seedbed::Study study = parsed("given");
        study.suggest(parsed("suggested").given())
            .namePreset(
                {state.at("preset").get<std::string>(), state.at("overridden").get<std::vector<std::string>>()});
        return Access::studyOf(std::move(study));
    });
}

void Study::save(const std::filesystem::path& file) const {
    guarded([&] {
        const Destination destination(file, OutputKind::Study, WriteGuard(m_state->study));
        std::vector<Scenario> scenarios; // those of a file that is replaced stay, as its comments do
        if (std::error_code absent; is_regular_file(file, absent)) {
            seedbed::Study earlier;
            applyStudyFile(earlier, file);
            scenarios = readScenarios(file, earlier);
        }
        destination.write(withCommentsOfFile(file, studyFileText(m_state->study, scenarios, file.parent_path())));
    });
}

Table listSettings() {
    const auto column = [](const std::function<std::string(const SettingInfo&)>& describe) {
        return Column::text(mapped(allSettings(), [&](const SettingInfo* info) { return describe(*info); }));
    };
    return Access::tableOf(
        {{"key", column([](const SettingInfo& info) { return withEachReplaced(info.key, '*', "NAME"); })},
         {"default", column([](const SettingInfo& info) { return describeValue(info, info.defaultValue); })},
         {"takes", column(describeAllowed)},
         {"help", column([](const SettingInfo& info) { return std::string(info.help); })}});
}

Data::Data(const Study& study, std::stop_token stop) {
    const seedbed::Study& inner = innerOf(study);
    if (inner[settings::inputPaths].empty())
        throw Error(Error::Kind::Input, "There is no input. Set input.paths.");
    m_state = std::make_shared<const State>(State{study, guarded([&] { return loadDataset(inner, {.stop = stop}); })});
}

std::size_t Data::eventCount() const {
    return m_state->dataset->events.size();
}

} // namespace seedbed::v1
