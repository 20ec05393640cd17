#include "compute/stages/fold/averages.h"

#include "compute/base/primitives/group_statistics.h"

#include <cmath>

namespace seedbed {
namespace {

/// The mean of a group's unit vectors.
struct Resultant {
    double x = 0;
    double y = 0;

    double squaredLength() const { return x * x + y * y; }
    /// Angles that balance, such as 0 and π, leave only the rounding of their floats.
    bool hasDirection() const { return squaredLength() > 1e-12; }
};

Resultant resultantOf(const Aggregates& aggregates, const FoldValue& value, std::size_t group) {
    return {meanOf(aggregates.groups, aggregates.totals[value.operand], group),
            meanOf(aggregates.groups, aggregates.totals[value.operand + 1], group)};
}

} // namespace

double meanOf(const Aggregates& aggregates, const FoldValue& value, std::size_t group) {
    if (!value.onCircle)
        return meanOf(aggregates.groups, aggregates.totals[value.operand], group);
    const Resultant mean = resultantOf(aggregates, value, group);
    return mean.hasDirection() ? std::atan2(mean.y, mean.x) : NAN;
}

double deviationOf(const Aggregates& aggregates, const FoldValue& value, std::size_t group) {
    const auto& [groups, totals] = aggregates;
    const double first = deviationOf(groups, totals[value.operand], group);
    if (!value.onCircle || std::isnan(first))
        return first;
    const Resultant mean = resultantOf(aggregates, value, group);
    if (!mean.hasDirection())
        return NAN;
    // √(−ln R²), for a resultant of length R. Where R is near 1, the variance of the vectors gives 1 − R² in full.
    const auto count = static_cast<double>(valueCount(groups, totals[value.operand], group));
    const double second = deviationOf(groups, totals[value.operand + 1], group);
    const double variance = (first * first + second * second) * (count - 1) / count;
    const double logarithm = variance < 0.5 ? std::log1p(-variance) : std::log(mean.squaredLength());
    return std::sqrt(-logarithm * count / (count - 1));
}

} // namespace seedbed
