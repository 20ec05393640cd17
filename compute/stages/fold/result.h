#pragma once

#include "compute/base/core/statistics.h"
#include "compute/base/primitives/aggregate.h"
#include "compute/stages/fold/plan.h"

namespace seedbed {

/// A finished fold. Group g is row g of `table`, and has `aggregates->groups.counts[g]` rows.
struct FoldResult {
    FoldPlan plan;                                ///< its automatic keys have their bins
    std::shared_ptr<const Aggregates> aggregates; ///< never null; shared, since a copy can take longer than the fold
    /// The `fold` table: the keys, `start`, the values, then any running totals. A `bin(…)` key is Int32 and is
    /// followed by its edges. A group whose key is NaN or missing comes last, with that key missing.
    Table table;
    /// The aggregates as the batches merged them, before any automatic bins were chosen. These are what is stored.
    std::shared_ptr<const Aggregates> gathered;
    std::vector<std::vector<std::optional<Interval>>> formulaBars; ///< for each value; empty unless it is a formula

    std::size_t groupCount() const { return aggregates->groups.size(); }
    /// The rows that passed `fold.where`.
    std::uint64_t rowCount() const;
    /// The NaN or missing values that one of `plan.values` skipped, over all groups.
    std::uint64_t skipped(std::size_t value) const;
    /// Says how many values were skipped, and how many rows lack a key.
    std::vector<std::string> warnings() const;

    /// The ends of a one-sigma error bar. Nothing for a statistic that has none, or for too few values.
    std::optional<Interval> errorBar(std::size_t value, std::size_t group) const;
};

/// Without keys there is always one group, even of no rows. Throws InputError if a sum of whole numbers needs more
/// than 64 bits.
FoldResult finishFold(FoldPlan plan, std::shared_ptr<const Aggregates> aggregates);
FoldResult finishFold(FoldPlan plan, Aggregates aggregates);

} // namespace seedbed
