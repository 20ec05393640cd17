// Files of hits do not say how they were made, so `seedbed simulate` leaves the settings that suit them beside them.
#pragma once

#include "compute/base/settings/study_file.h"

#include <filesystem>
#include <map>
#include <memory>

namespace seedbed {

constexpr const char* simulatedSettingsName = "simulated.toml";
/// A hidden file that lists the simulated ones, as `xxh128sum` would.
constexpr const char* simulatedListName = ".seedbed-simulated";

using Checksums = std::map<std::string, std::string>; ///< by file name

/// Empty if the folder has no list.
Checksums readSimulatedList(const std::filesystem::path& folder);

/// Null unless the input is a folder that has those settings, or simulated files in that. Throws InputError.
std::shared_ptr<const Preset> readSimulatedPreset(const std::vector<std::string>& inputs);

} // namespace seedbed
