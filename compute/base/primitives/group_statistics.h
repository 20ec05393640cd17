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

/// Both need sums.
double sumOf(const Totals& totals, std::size_t group);
double meanOf(const GroupCounts& groups, const Totals& totals, std::size_t group);
/// The standard deviation with the divisor n − 1. Needs sums and squares.
double deviationOf(const GroupCounts& groups, const Totals& totals, std::size_t group);

/// Both need extremes.
Column minColumn(const Totals& totals);
Column maxColumn(const Totals& totals);

/// The least value that has at least `share` of the group's values at or below it. Needs the distribution.
Column quantileColumn(const GroupCounts& groups, const Totals& totals, double share);

/// One group's values in rising order, without the missing ones. Needs the distribution, which must outlive it.
class SortedValues {
public:
    SortedValues(const GroupCounts& groups, const Totals& totals, std::size_t group);

    std::uint64_t size() const { return m_size; }
    /// By quantileColumn()'s rule. Both are NaN without values.
    double quantile(double share) const;
    /// Halfway between the two middle values of an even number.
    double median() const;

private:
    /// The first value at which `isEnough` holds for the number of values so far.
    double firstWhere(const std::function<bool(std::uint64_t)>& isEnough) const;

    const Totals& m_totals;
    std::uint64_t m_size;
    std::size_t m_firstEntry = 0;
};

} // namespace seedbed
