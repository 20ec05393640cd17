#pragma once

#include "compute/base/core/parallel.h"
#include "compute/base/primitives/exact_sums.h"
#include "compute/base/primitives/group.h"

namespace seedbed {

/// Aggregates are held in memory, at up to a few hundred bytes a group.
constexpr std::uint64_t mostGroups = 1 << 24;

/// Throws InputError above `most`, which is lower than that where `run.memory` has no room for more.
void requireFewGroups(std::uint64_t count, std::uint64_t most = mostGroups);

/// Calls `task` for each group, on all cores if there are enough to repay waking them.
template <class Task>
void forEachGroup(std::size_t count, const Task& task) {
    constexpr std::size_t groupsInRun = 8192;
    parallelForRuns(count, groupsInRun, [&](std::size_t first, std::size_t end) {
        for (std::size_t group = first; group < end; ++group)
            task(group);
    });
}

/// What to gather about a column's values in each group.
struct Needs {
    bool sums = false;
    bool squares = false;
    bool extremes = false;
    bool distribution = false; ///< a count for each distinct value
};

template <class Backend>
struct Measure {
    ColumnOf<Backend> column; ///< whole numbers, flags or reals
    Needs needs;
};

/// The groups that have rows, in rising order.
struct GroupCounts {
    std::size_t keyCount = 0;
    std::vector<KeyValue> keys; ///< group by group
    std::vector<std::uint64_t> counts;

    std::size_t size() const { return counts.size(); }
    std::span<const KeyValue> keysOf(std::size_t group) const {
        return std::span(keys).subspan(group * keyCount, keyCount);
    }
    bool operator==(const GroupCounts&) const = default;
};

/// The values of a group that no fixed-point sum can hold.
struct NonFiniteCounts {
    std::uint64_t skipped = 0; ///< NaN or missing
    std::uint64_t plusInfinity = 0;
    std::uint64_t minusInfinity = 0;

    NonFiniteCounts& operator+=(const NonFiniteCounts& more) {
        skipped += more.skipped;
        plusInfinity += more.plusInfinity;
        minusInfinity += more.minusInfinity;
        return *this;
    }
};

/// Ranks, as in KeyValue. With no values, the least is above the greatest.
struct Extremes {
    std::uint64_t least = ~std::uint64_t{0};
    std::uint64_t greatest = 0;
};

/// What was gathered about one column, group by group. What was not needed is empty.
struct Totals {
    ColumnType type = ColumnType::Real;
    Needs needs;
    std::vector<NonFiniteCounts> nonFinite;
    ExactSums sums;
    ExactSums squares;
    std::vector<Extremes> extremes;
    GroupCounts distribution; ///< with the value as one more key
};

/// Nothing in it is rounded, so the aggregates of a table's parts merge into those of the whole, in any order.
/// group_statistics.h turns them into columns.
struct Aggregates {
    GroupCounts groups;
    std::vector<Totals> totals; ///< one for each measure
};

/// Groups the rows and gathers the measures. A device sorts only if the keys span far more values than there are rows.
/// All three throw InputError for more than `most` groups, or as many entries in a distribution.
Aggregates aggregate(Host& host, const KeyedRows<Host>& rows, std::span<const Measure<Host>> measures,
                     std::uint64_t most = mostGroups);
Aggregates aggregate(Stream& stream, const KeyedRows<Stream>& rows, std::span<const Measure<Stream>> measures,
                     std::uint64_t most = mostGroups);
/// Both have the same keys and measures, or one has no groups.
Aggregates merge(const Aggregates& one, const Aggregates& other, std::uint64_t most = mostGroups);
/// Replaces each value of one key, and joins the groups that then have the same keys.
Aggregates regroup(const Aggregates& aggregates, std::size_t key, const std::function<KeyValue(KeyValue)>& replace);

} // namespace seedbed
