// What each track says of the variances that it was fitted with.
#pragma once

#include "compute/analysis/measure/track_sample.h"

namespace seedbed {

/// Each layer has these three variances. Number `layer * VarianceKinds + kind` is one of them.
enum VarianceKind : std::uint8_t { AroundVariance, AlongVariance, ScatteringVariance, VarianceKinds };

/// The slope of the log-likelihood in the log of one variance is half of `seen` − `expected`.
struct VarianceScore {
    std::size_t variance = 0;
    double seen = 0;     ///< the share of the χ² that it takes
    double expected = 0; ///< its share of the degrees of freedom
};

using TrackScores = std::vector<VarianceScore>;

/// It leaves out the tracks whose χ² lies far beyond the others', as after a hard collision or with a wrong hit.
std::vector<TrackScores> scoreTracks(const TrackSample& sample, const TrackerModel& model);

} // namespace seedbed
