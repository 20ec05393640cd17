#pragma once

#include "compute/base/primitives/aggregate.h"
#include "compute/stages/fold/plan.h"

namespace seedbed {

/// A group's mean of what a value takes, on the circle if the value says so. NaN if it has none.
double meanOf(const Aggregates& aggregates, const FoldValue& value, std::size_t group);
/// The same for the standard deviation.
double deviationOf(const Aggregates& aggregates, const FoldValue& value, std::size_t group);

} // namespace seedbed
