#include "compute/engine/run/saved_example.h"

#include "compute/engine/run/suited_study.h"
#include "compute/input/simulate/description.h"

namespace seedbed {

Study withDesignFollowed(Study study) {
    const std::optional<std::string> example = exampleOf(study);
    // Nobody writes both of these for an example by hand, and what was written by hand is meant.
    const bool wasSaved = study.isGiven(settings::inputSkipBad.key) && study.isGiven(settings::inputInferLayers.key);
    if (!example || !wasSaved || !study.namedPreset().name.empty())
        return study;
    Study followed = suitedTo(study, {.format = *example});
    for (const auto& [key, value] : study.given()) {
        const SettingInfo& info = findSetting(key);
        const bool marksSaved = &info == &settings::inputSkipBad || &info == &settings::inputInferLayers;
        if ((info.stage != stages::input || marksSaved) && !info.isFamily() && value == followed.usualValue(key))
            followed.reset(key);
    }
    return followed;
}

} // namespace seedbed
