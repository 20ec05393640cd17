#include "ui/studies/command_text.h"

#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/paths.h"
#include "compute/base/settings/presets.h"
#include "compute/base/settings/value_text.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/seeding/settings.h"
#include "ui/kit/basics/plain_text.h"

namespace seedbed::ui {
namespace {

/// Bare text reads best, but `--set` would trim it, or take it for TOML or for "auto".
std::string asAssignment(const std::string& key, const Value& value) {
    const std::string bare = toText(value);
    if (bare.find('\n') == std::string::npos && parseValue(key, bare) == value)
        return key + "=" + bare;
    // TOML escapes the line breaks within text, so those that are left only lay out a list.
    return key + "=" + toQt(toToml(value)).remove('\n').toStdString();
}

/// Giving these overrules a check of the data, so even their usual values matter.
bool overrulesCheck(std::string_view key) {
    return key == settings::inputUnit.key || key == settings::field.key;
}

} // namespace

std::string commandFor(const Job& job, const Study& study, std::optional<std::size_t> event) {
    const Study portable = withEachPath(study, [](const auto& path) { return std::filesystem::absolute(path); });
    const Stages stages = job == jobs::fold ? allStages() : job.stages(); // it may fold any stage's table
    std::vector<std::string> words{"seedbed", std::string(job.name)};
    std::ranges::copy(portable[settings::inputPaths], std::back_inserter(words));
    // A named preset stands in the way of the one that fits the data, also where it sets nothing.
    if (const Preset* preset = findPreset(study.namedPreset().name))
        words.insert(words.end(), {"--preset", preset->name});
    for (const auto& [key, value] : portable.given())
        if (key != settings::inputPaths.key && stages.contains(findSetting(key).stage) &&
            (value != study.usualValue(key) || overrulesCheck(key)))
            words.insert(words.end(), {"--set", asAssignment(key, value)});
    if (event)
        words.insert(words.end(), {"--events", std::to_string(*event) + ":" + std::to_string(*event + 1)});
    return shellLine(words);
}

} // namespace seedbed::ui
