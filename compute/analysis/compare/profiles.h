// Quantities of two results in the same bins.
#pragma once

#include "compute/base/core/statistics.h"
#include "compute/stages/truth/curves.h"

namespace seedbed {

/// A share or a mean, with its interval at 68%.
struct Estimate {
    double value = 0;
    Interval interval;
    std::uint64_t particles = 0; ///< that it is taken over
};

struct ProfileBin {
    double low = 0;
    double high = 0;
    std::optional<Estimate> reference; ///< nothing where that result has no particle
    std::optional<Estimate> current;
};

/// The bins that either result occupies, rising.
using Profile = std::vector<ProfileBin>;

/// Lines up two curves that were binned under the same truth cuts.
Profile pairedRates(std::span<const CurvePoint> reference, std::span<const CurvePoint> current);

// These take `particles` tables, and bin them in η as efficiencyCurve() does.

/// The share with enough layers, of the particles that pass the other cuts.
Profile acceptanceProfile(const Table& reference, const Table& current, const TruthCuts& cuts);
/// The mean number of layers that those same particles hit.
Profile layersProfile(const Table& reference, const Table& current, const TruthCuts& cuts);
/// The share of targets that were lost for this reason. The tables hold targets alone.
Profile lossProfile(const Table& reference, const Table& current, const TruthCuts& cuts, std::string_view reason);

} // namespace seedbed
