#pragma once

#include "compute/analysis/measure/track_sample.h"

namespace seedbed {

/// In mm.
struct MeasuredBeam {
    double x = 0; ///< with the next, from `input.beam`
    double y = 0;
    double positionError = 0;
    double sigmaAcross = 0;
    double sigmaZ = 0; ///< about z = 0, where the tracker takes the spot to be
};

/// From the stated vertices, or else from the fitted perigees, less their errors. Tracks that start elsewhere are left
/// out. Nothing if no track could be fitted.
std::optional<MeasuredBeam> measureBeam(const TrackSample& sample, const TrackerModel& model);

} // namespace seedbed
