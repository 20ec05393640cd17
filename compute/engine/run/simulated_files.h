// Files of hits do not say how they were made, so `seedbed simulate` leaves the settings that suit them beside them.
#pragma once

#include "compute/base/settings/study_file.h"
#include "compute/input/simulate/description.h"

#include <filesystem>
#include <map>

namespace seedbed {

constexpr const char* simulatedSettingsName = "simulated.toml";
/// A hidden file that lists the simulated ones, as `xxh128sum` would.
constexpr const char* simulatedListName = ".seedbed-simulated";

using Checksums = std::map<std::string, std::string>; ///< by file name

/// Empty if the folder has no list.
Checksums readSimulatedList(const std::filesystem::path& folder);

/// What an example of this description is suggested, with its field, and each layer's resolution and material.
std::string simulatedSettingsText(const Description& description);

/// That file as a preset. Both are empty unless the input is a folder that has it, or simulated files in that.
struct SimulatedSettings {
    std::optional<Preset> preset;
    std::string failure; ///< why the file cannot be read
};

SimulatedSettings simulatedSettingsOf(const Study& study);

} // namespace seedbed
