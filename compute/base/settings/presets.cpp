#include "compute/base/settings/presets.h"

#include "compute/base/core/error.h"
#include "compute/base/core/text.h"

#include <fmt/core.h>

namespace seedbed {

const Preset* findPreset(std::string_view name) {
    const auto found = std::ranges::find(builtInPresets(), lowerCase(name), &Preset::name);
    return found == builtInPresets().end() ? nullptr : &*found;
}

const Preset* presetFitting(std::string_view format) {
    const auto found = std::ranges::find_if(
        builtInPresets(), [&](const Preset& preset) { return std::ranges::count(preset.fits, format) > 0; });
    return found == builtInPresets().end() ? nullptr : &*found;
}

void applyPreset(Study& study, std::string_view nameOrPath) {
    if (const Preset* preset = findPreset(nameOrPath)) {
        // A detector is run in several fields, so the preset's gives way to the one that the data shows.
        constexpr std::string_view field = "booklet.field";
        for (const auto& [key, value] : preset->values)
            key == field ? study.reset(key) : study.setValue(key, value);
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
