#include "compute/base/settings/presets.h"

#include "compute/base/core/error.h"
#include "compute/base/core/text.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// A detector is run in several fields, so a preset's gives way to the one that the data shows. Crowded
/// events add to its passes, and a map replaces its field's shape.
bool givesWayToData(std::string_view key) {
    return key == "booklet.field" || key == "tracks.passes" || key == "field.shape";
}

} // namespace

const Preset* findPreset(std::string_view name) {
    const auto found = std::ranges::find(builtInPresets(), lowerCase(name), &Preset::name);
    return found == builtInPresets().end() ? nullptr : &*found;
}

const Preset* presetFitting(std::string_view format) {
    const auto found = std::ranges::find_if(
        builtInPresets(), [&](const Preset& preset) { return std::ranges::count(preset.fits, format) > 0; });
    return found == builtInPresets().end() ? nullptr : &*found;
}

Study::Values trackingValuesOf(const Preset& preset) {
    Study::Values values = preset.values;
    std::erase_if(values, [](const auto& entry) {
        return !entry.first.starts_with("tracks.") && !entry.first.starts_with("field.");
    });
    return values;
}

bool hasValuesOf(const Study& study, const Preset& preset, StageId except) {
    return std::ranges::all_of(preset.values, [&](const auto& entry) {
        return givesWayToData(entry.first) || study.value(entry.first) == entry.second ||
               findSetting(entry.first).stage == except;
    });
}

void applyPreset(Study& study, std::string_view nameOrPath) {
    if (const Preset* preset = findPreset(nameOrPath)) {
        for (const auto& [key, value] : preset->values)
            givesWayToData(key) ? study.reset(key) : study.setValue(key, value);
        study.suggest(preset->values).namePreset({preset->name});
        return;
    }
    if (std::error_code ignored; !std::filesystem::exists(nameOrPath, ignored)) {
        std::vector<std::string> names;
        std::ranges::transform(builtInPresets(), std::back_inserter(names), &Preset::name);
        throw InputError(fmt::format("There is no preset or file '{}'", nameOrPath),
                         fmt::format("The presets are {}", joined(names)));
    }
    applyStudyFile(study.namePreset({}), nameOrPath);
    study.namePreset({std::string(nameOrPath)});
}

} // namespace seedbed
