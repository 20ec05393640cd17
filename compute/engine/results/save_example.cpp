#include "compute/engine/results/save_example.h"

#include "compute/base/core/files.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/partial_study.h"
#include "compute/engine/run/suited_example.h"
#include "compute/input/loading/simulated_folder.h"
#include "compute/input/simulate/example.h"
#include "compute/input/simulate/layer_rows.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/tracks/detector_settings.h"

#include <fmt/core.h>

#include <map>

namespace seedbed {
namespace {

namespace fs = std::filesystem;

/// As `tracks.layers` takes it, or `tracks.passive` a passive one.
SettingRow trackerRowOf(const ExampleLayer& layer) {
    SettingRow row = rowOfLayer(layer);
    std::erase_if(row, [&](const auto& cell) {
        const bool isId = cell.first.ends_with("_id");
        return layer.isPassive() ? isId : !isId && cell.first != "resolution" && cell.first != "material";
    });
    return row;
}

/// What an example of this description is suggested, with its field, and each layer's resolution and material.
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

std::vector<std::string> simulatedFileNames(const Study& study) {
    std::vector<std::string> names;
    for (std::int64_t event = 0; event < study[settings::exampleEvents]; ++event)
        for (const char* table : {"hits", "truth", "particles"})
            names.push_back(fmt::format("event{:09}-{}.csv", event, table));
    names.insert(names.end(), {"detectors.csv", simulatedSettingsName});
    return names;
}

void writeSimulatedList(const fs::path& folder, const std::vector<std::string>& names, Checksums listed) {
    for (const std::string& name : names)
        if (std::error_code absent; fs::is_regular_file(folder / name, absent))
            listed[name] = checksum(readFile(folder / name));
    std::string text;
    for (const auto& [name, sum] : listed)
        text += fmt::format("{}  {}\n", sum, name);
    if (!text.empty())
        writeFile(folder / simulatedListName, text);
}

void requireSimulated(const fs::path& file, const Checksums& listed) {
    std::error_code absent;
    const fs::file_status status = fs::symlink_status(file, absent);
    if (!fs::exists(status))
        return;
    const auto entry = listed.find(file.filename());
    if (entry == listed.end() || !fs::is_regular_file(status))
        throw InputError({file.string()},
                         "this file would be lost, and the folder has no record that simulate wrote it",
                         "Choose another folder, or remove the file first");
    if (entry->second != checksum(readFile(file)))
        throw InputError({file.string()}, "this file would be lost, and it has changed since simulate wrote it",
                         "Choose another folder, or remove the file first");
}

} // namespace

std::uint64_t saveExample(const Study& study, const fs::path& folder, Overwrite overwrite, const WriteGuard& guard,
                          const Progress& progress) {
    if (!exampleOf(study))
        throw InputError("The input is no built-in example", "Give example:silicon or example:tpc");
    requireResultFolder(folder, overwrite);
    const std::vector<std::string> names = simulatedFileNames(study);
    const Checksums listed = readSimulatedList(folder);
    for (const std::string& name : names) {
        guard.requireNoInput(folder / name);
        requireSimulated(folder / name, listed);
    }
    if (const auto data = listed.empty() ? findDataFileIn(folder) : std::nullopt)
        throw InputError({data->string()}, "the folder holds this file, and simulated events would be mixed with it",
                         "Choose another folder");
    std::uint64_t hits = 0;
    try {
        hits = writeExample(study, folder, progress);
        writeFile(folder / simulatedSettingsName, simulatedSettingsText(descriptionOf(study)));
    } catch (...) { // what an interrupted run wrote is its own too
        writeSimulatedList(folder, names, listed);
        throw;
    }
    writeSimulatedList(folder, names, listed);
    return hits;
}

} // namespace seedbed
