// One statistic of one group, from the aggregates.
#pragma once

#include "compute/base/core/statistics.h"
#include "compute/stages/fold/plan.h"

namespace seedbed {

/// A group's mean of what a value takes, weighted or on the circle if the value says so. NaN if it has none.
double meanOf(const Aggregates& aggregates, const FoldValue& value, std::size_t group);
/// The same for the standard deviation.
double deviationOf(const Aggregates& aggregates, const FoldValue& value, std::size_t group);
/// Half the width of the interval that holds the central 68.27% of the values.
double coreWidthOf(const Aggregates& aggregates, const FoldValue& value, std::size_t group);

/// One sigma of a weighted count, sum or mean. NaN for too few values.
double weightedErrorOf(const Aggregates& aggregates, const FoldValue& value, std::size_t group);
/// The ends of a one-sigma error bar, as docs/fold.md lists them. The value is no formula.
std::optional<Interval> errorBarOf(const Aggregates& aggregates, const FoldValue& value, std::size_t group);

} // namespace seedbed
