#include "compute/stages/misalign/recorded_description.h"

#include "compute/base/settings/row_reader.h"
#include "compute/stages/misalign/settings.h"

namespace seedbed {
namespace {

double recordedShareOf(const ExampleLayer& layer, const SettingRows& sensors) try {
    double share = 1;
    for (std::size_t i = 0; i < sensors.size(); ++i)
        if (const RowReader row(settings::inputSensors, sensors[i], i);
            !row.has("module_id") && row.picks("volume_id", layer.volumeId) && row.picks("layer_id", layer.layerId))
            share *= row.number("efficiency", settings::inputEfficiency.range).value_or(1);
    return share;
} catch (const SettingError&) {
    return 1;
}

} // namespace

Description asRecorded(Description description, const Study& study) {
    if (!findRangeProblems(study, {stages::misalign}).empty())
        return description;
    for (ExampleLayer& layer : description.layers)
        if (!layer.isPassive())
            layer.efficiency *=
                study[settings::inputEfficiency] * recordedShareOf(layer, study[settings::inputSensors]);
    return description;
}

} // namespace seedbed
