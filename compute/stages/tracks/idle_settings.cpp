#include "compute/stages/tracks/idle_settings.h"

#include "compute/base/settings/row_reader.h"
#include "compute/stages/outside/settings.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/tracks/cell_name.h"
#include "compute/stages/tracks/passes.h"
#include "compute/stages/tracks/settings.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// The fit reads these too.
bool isAssumedMomentum(const SettingInfo& info) {
    return &info == &settings::assumedPt || &info == &settings::assumedMostP;
}

bool rowsCoverAllLayers(std::string_view cell, const Study& study, const Dataset& data) {
    const SettingRows rows = study[settings::trackLayers];
    const auto isCovered = [&](const Layer& layer) {
        for (std::size_t i = 0; i < rows.size(); ++i)
            if (const RowReader row(settings::trackLayers, rows[i], i);
                row.has(cell) && row.picks("volume_id", layer.volumeId) && row.picks("layer_id", layer.layerId))
                return true;
        return false;
    };
    for (std::size_t i = 0; i < data.layout.size(); ++i)
        if (data.layerHits[i] > 0 && !isCovered(data.layout[i]))
            return false;
    return !rows.empty();
}

/// Empty if the setting acts.
std::string whyIdle(const SettingInfo& info, const Study& study, const Dataset* data) {
    using namespace settings;
    const std::string_view cell = cellNameOf(info);
    if ((&info == &layerMaterial || &info == &hitResolution) && data && rowsCoverAllLayers(cell, study, *data))
        return fmt::format("every layer has its own {0} in tracks.layers. Change it there, or add a last row with only "
                           "{0}, which holds for all layers",
                           cell);
    if (&info == &fieldMapFile && fieldOf(study) == 0)
        return "booklet.field is 0. Give the field at the origin there";
    if (&info == &fieldMapFile && study[fieldShape] != FieldShape::Map)
        return "field.shape is not map. Set that, or empty this";
    if ((&info == &solenoidHalfLength || &info == &solenoidRadius) && study[fieldShape] == FieldShape::Uniform)
        return "field.shape is uniform. Set that to solenoid";
    if (!isAssumedMomentum(info) && everyPassOverrides(info, study) && outsideKeyBypassing(info, study, true).empty())
        return fmt::format("every row of tracks.passes has its own {}. Change it there", cell);
    return {};
}

} // namespace

std::string_view outsideKeyBypassing(const SettingInfo& info, const Study& study, bool ofTracks) {
    const bool isSeedingCut = info.stage == stages::seeding && &info != &settings::field;
    const bool findsTracks =
        isSeedingCut || &info == &settings::trackPasses || (passCanOverride(info) && !isAssumedMomentum(info));
    if (ofTracks && findsTracks && hasOutsideTracks(study))
        return settings::inputTracks.key;
    return isSeedingCut && hasOutsideSeeds(study) ? settings::inputSeeds.key : std::string_view();
}

void requireNotBypassed(std::string_view key, const SettingInfo& info, const Study& study, bool ofTracks) {
    if (const std::string_view outside = outsideKeyBypassing(info, study, ofTracks); !outside.empty())
        throw InputError(fmt::format("{} changes nothing, since the {} come from {}", key,
                                     outside.substr(outside.find('.') + 1), outside),
                         fmt::format("Vary another setting, or empty {}", outside));
}

std::vector<Problem> findIdleSettings(const Study& study, const Dataset* data) {
    std::vector<Problem> problems;
    for (const auto& [key, value] : study.given())
        if (const SettingInfo& info = findSetting(key); !info.isFamily() && value != study.usualValue(key))
            if (const std::string why = whyIdle(info, study, data); !why.empty())
                problems.push_back({key, fmt::format("This changes no track, since {}.", why), Severity::Caution});
    return problems;
}

} // namespace seedbed
