// Quantities of two results in the same bins.
#pragma once

#include "compute/base/core/statistics.h"
#include "compute/stages/truth/curves.h"

#include <map>

namespace seedbed {

/// A share or a mean, with its interval at 68%.
struct Estimate {
    double value = 0;
    Interval interval;
    std::uint64_t particles = 0; ///< that it is taken over

    bool operator==(const Estimate&) const = default;
};

struct ProfileBin {
    double low = 0;
    double high = 0;
    std::optional<Estimate> reference; ///< nothing where that result has no particle
    std::optional<Estimate> current;
};

/// The bins that either result occupies, rising.
using Profile = std::vector<ProfileBin>;

/// Of one result, by the edges of their bins.
using Estimates = std::map<std::pair<double, double>, Estimate>;

/// The two must have been binned under the same truth cuts.
Profile linedUp(const Estimates& reference, const Estimates& current);

Estimates shareEstimates(std::span<const CurvePoint> curve);

// These take a `particles` table, and bin it in η as efficiencyCurve() does.

/// The share with enough layers, of the particles that pass the other cuts.
std::vector<CurvePoint> acceptanceCurve(const Table& particles, const TruthCuts& cuts);
/// The mean number of layers that those same particles hit.
Estimates meanLayers(const Table& particles, const TruthCuts& cuts);
/// The share of targets that were lost for this reason. The table holds targets alone.
std::vector<CurvePoint> lossCurve(const Table& targets, const TruthCuts& cuts, std::string_view reason);

Table targetsOf(const Table& particles);
/// How many of these targets were lost for each reason.
std::map<std::string, std::uint64_t> countLosses(const Table& targets);

} // namespace seedbed
