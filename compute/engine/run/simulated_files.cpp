#include "compute/engine/run/simulated_files.h"

#include "compute/base/core/error.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/partial_study.h"
#include "compute/base/settings/paths.h"
#include "compute/engine/run/suited_example.h"
#include "compute/input/archives/input_tree.h"
#include "compute/input/simulate/layer_rows.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/tracks/detector_settings.h"

#include <array>
#include <fstream>
#include <mutex>
#include <ranges>

namespace seedbed {
namespace {

/// As `tracks.layers` takes it, or `tracks.passive` a passive one.
SettingRow trackerRowOf(const ExampleLayer& layer) {
    SettingRow row = rowOfLayer(layer);
    std::erase_if(row, [&](const auto& cell) {
        const bool isId = cell.first.ends_with("_id");
        return layer.isPassive() ? isId : !isId && cell.first != "resolution" && cell.first != "material";
    });
    return row;
}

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

/// The file applies unasked, so it may say how tracks are found, and not which hits or particles count.
SimulatedSettings readSimulatedSettings(const std::filesystem::path& file) try {
    Study study;
    applyStudyFile(study, file);
    for (const std::string& key : study.given() | std::views::keys)
        if (std::ranges::none_of(std::array{"grid.", "booklet.", "tracks.", "field."},
                                 [&](const char* prefix) { return key.starts_with(prefix); }))
            throw InputError(file.string() + ": " + key + " does not describe the detector", "Put it in a study file");
    return {Preset{.name = file.stem(), .values = study.given()}};
} catch (const Error& error) {
    return {.failure = error.what()};
}

} // namespace

Checksums readSimulatedList(const std::filesystem::path& folder) {
    Checksums listed;
    std::ifstream list(folder / simulatedListName);
    for (std::string sum, name; list >> sum >> name;)
        listed[name] = sum;
    return listed;
}

std::string simulatedSettingsText(const Description& description) {
    SettingRows sensitive, passive;
    for (const ExampleLayer& layer : description.layers)
        (layer.isPassive() ? passive : sensitive).edit().push_back(trackerRowOf(layer));
    Study::Values values = presetSuiting(description).values;
    suggestFor(description, values);
    values[std::string(settings::field.key)] = description.field;
    values[std::string(settings::trackLayers.key)] = sensitive;
    values[std::string(settings::passiveLayers.key)] = passive;
    return partialStudyText({{"The detector that these events were simulated in. Seedbed takes it as their preset."}},
                            values);
}

SimulatedSettings simulatedSettingsOf(const Study& study) {
    const std::filesystem::path folder = commonFolderOf(study[settings::inputPaths]),
                                file = folder / simulatedSettingsName;
    const std::string stamp = folder.empty() ? "" : stampOf(file);
    if (stamp.empty())
        return {};
    // The window asks at every edit.
    static std::mutex reading;
    static std::pair<std::string, SimulatedSettings> latest;
    const std::scoped_lock lock(reading);
    if (latest.first != stamp)
        latest = {stamp, readSimulatedSettings(file)};
    return latest.second;
}

} // namespace seedbed
