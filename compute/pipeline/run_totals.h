#pragma once

#include "compute/detector/modules.h"
#include "compute/pipeline/summary.h"
#include "compute/primitives/aggregate.h"

namespace seedbed {

/// What some events add up to. Nothing in it is rounded, so batches and shards merge into the same whole in any order.
struct RunTotals {
    std::uint64_t events = 0;
    GridFigures grid;
    std::optional<BookletFigures> booklet;
    Aggregates fold;      ///< of a table that has rows for each event
    ModuleCounts modules; ///< without modules unless the job reads the `modules` table

    RunTotals& operator+=(const RunTotals& more);
};

/// Adds up many totals. Parts of like size are merged first, so that a fold whose groups keep growing, as one by
/// event does, takes n log n time and not n².
class TotalsSum {
public:
    void add(RunTotals part);
    RunTotals value() const;

private:
    std::vector<RunTotals> m_parts; ///< each has over twice the groups of the next
};

} // namespace seedbed
