// Files of hits do not say how they were made, so `seedbed simulate` leaves the settings that suit them beside them.
#pragma once

#include "compute/base/settings/study_file.h"
#include "compute/input/simulate/description.h"

namespace seedbed {

constexpr const char* simulatedSettingsName = "simulated.toml";

/// What an example of this description is suggested, with its field, and each layer's resolution and material.
std::string simulatedSettingsText(const Description& description);

/// That file as a preset. Both are empty unless the study's input is all of one folder that has the file.
struct SimulatedSettings {
    std::optional<Preset> preset;
    std::string failure; ///< why the file cannot be read
};

SimulatedSettings simulatedSettingsOf(const Study& study);

} // namespace seedbed
