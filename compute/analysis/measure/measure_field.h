#pragma once

#include "compute/analysis/measure/layer_variances.h"

namespace seedbed {

/// The central field in which the sample's stated momenta give its tracks' bend. Nothing if too few are stated, or if
/// the model has no field.
std::optional<MeasuredValue> measureCentralField(const TrackSample& sample, const TrackerModel& model);

struct Coil {
    double halfLength = 0;
    double radius = 0;
};

/// The solenoid in which the tracks have the least χ², or nothing if a uniform field does about as well. It needs no
/// momenta, since it goes by how each track's bend changes on its way.
std::optional<Coil> measureCoil(const TrackSample& sample, const TrackerModel& model, const Study& study,
                                DetectorExtent extent);

} // namespace seedbed
