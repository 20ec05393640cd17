#include "compute/input/loading/simulated_folder.h"

#include "compute/base/core/error.h"
#include "compute/base/settings/paths.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>
#include <ranges>

namespace seedbed {
namespace {

/// Empty unless all the inputs are that folder, or simulated files in it.
std::filesystem::path commonFolderOf(const std::vector<std::string>& inputs) {
    std::filesystem::path common;
    std::optional<Checksums> simulated; // read once, and only if a file is named
    for (const std::string& input : inputs) {
        if (isExample(input) || isInMemory(input))
            return {};
        std::error_code absent;
        const std::filesystem::path path = std::filesystem::absolute(input, absent);
        const bool isFolder = is_directory(path, absent);
        const std::filesystem::path folder = isFolder ? path : path.parent_path();
        if (!common.empty() && !equivalent(folder, common, absent))
            return {};
        if (!isFolder && !simulated)
            simulated = readSimulatedList(folder);
        if (!isFolder && !simulated->contains(path.filename()))
            return {};
        common = folder;
    }
    return common;
}

} // namespace

Checksums readSimulatedList(const std::filesystem::path& folder) {
    Checksums listed;
    std::ifstream list(folder / simulatedListName);
    for (std::string sum, name; list >> sum >> name;)
        listed[name] = sum;
    return listed;
}

std::shared_ptr<const Preset> readSimulatedPreset(const std::vector<std::string>& inputs) {
    const std::filesystem::path folder = commonFolderOf(inputs), file = folder / simulatedSettingsName;
    if (std::error_code absent; folder.empty() || !exists(file, absent))
        return nullptr;
    Study study;
    applyStudyFile(study, file);
    // The file applies unasked, so it may say how tracks are found, and not which hits or particles count.
    for (const std::string& key : study.given() | std::views::keys)
        if (std::ranges::none_of(std::array{"grid.", "booklet.", "tracks.", "field."},
                                 [&](const char* prefix) { return key.starts_with(prefix); }))
            throw InputError(file.string() + ": " + key + " does not describe the detector", "Put it in a study file");
    return std::make_shared<const Preset>(Preset{.name = file.stem(), .values = study.given()});
}

} // namespace seedbed
