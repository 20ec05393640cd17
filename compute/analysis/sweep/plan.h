#pragma once

#include "compute/analysis/sweep/axis.h"
#include "compute/base/settings/study.h"

namespace seedbed {

/// The points of a sweep.
struct SweepPlan {
    std::vector<std::string> keys;
    std::vector<std::vector<Value>> points; ///< each has a value for each key
    std::vector<std::string> warnings;

    Study studyAt(std::size_t point, Study base) const;
    std::vector<Value> valuesIn(const Study& study) const;
    /// "key = value, key = value".
    std::string describe(std::size_t point) const;
    /// The points in the order that reruns the earliest stages least.
    std::vector<std::size_t> runOrder() const;
};

// Each of these throws InputError.

/// Every combination, with the last axis changing fastest.
SweepPlan planCombinations(std::span<const SweepAxis> axes);
/// Different points, drawn from anywhere in each span and from the values of each list.
SweepPlan planRandom(std::span<const SweepAxis> axes, std::size_t count, std::uint64_t seed);

} // namespace seedbed
