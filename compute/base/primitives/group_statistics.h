// Columns with a row for each group of some Aggregates. Whole numbers come out in 64 bits. A statistic that has too
// few values is missing, but a sum of none is 0.
#pragma once

#include "compute/base/primitives/aggregate.h"

namespace seedbed {

/// `field` is that of the key's column.
Column keyColumn(const GroupCounts& groups, std::size_t key, const Field& field);

/// The values of one group that are neither NaN nor missing.
inline std::uint64_t valueCount(const GroupCounts& groups, const Totals& totals, std::size_t group) {
    return groups.counts[group] - totals.nonFinite[group].skipped;
}

/// Needs sums. Those of reals are Double; +∞ and −∞ together give NaN. Nothing if a whole sum needs over 64 bits.
std::optional<Column> sumColumn(const Totals& totals);
/// Each sum with all before it, as exact as one.
std::optional<Column> runningSumColumn(const Totals& totals);

/// Needs sums.
double meanOf(const GroupCounts& groups, const Totals& totals, std::size_t group);
/// The standard deviation with the divisor n − 1. Needs sums and squares.
double deviationOf(const GroupCounts& groups, const Totals& totals, std::size_t group);

/// Both need extremes.
Column minColumn(const Totals& totals);
Column maxColumn(const Totals& totals);

/// The least value that has at least `share` of the group's values at or below it. Needs the distribution.
Column quantileColumn(const GroupCounts& groups, const Totals& totals, double share);

} // namespace seedbed
