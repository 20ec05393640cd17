#include "compute/engine/run/saved_example.h"

#include "compute/engine/run/suited_study.h"
#include "compute/input/simulate/description.h"

#include <algorithm>

namespace seedbed {

Study withDesignFollowed(Study study) {
    const std::optional<std::string> example = exampleOf(study);
    const auto isRestored = [&](const auto& entry) { return study.isRestored(entry.first); };
    if (!example || !study.namedPreset().name.empty() || std::ranges::none_of(study.given(), isRestored))
        return study;
    Study followed = suitedTo(study, {.format = *example});
    for (const auto& [key, value] : study.given()) {
        const SettingInfo& info = findSetting(key);
        if (study.isRestored(key) && info.stage != stages::input && !info.isFamily() &&
            value == followed.usualValue(key))
            followed.reset(key);
        else
            followed.setValue(key, value); // it was chosen, also if a later design should suggest the same
    }
    return followed;
}

} // namespace seedbed
