#pragma once

#include "compute/engine/run/summary.h"
#include "compute/engine/scheduling/run_totals.h"
#include "compute/stages/fold/result.h"

namespace seedbed {

class StoredTable;

struct Result {
    Study study;
    std::map<std::string, Table, std::less<>> tables;
    /// Those that are on disk, and not in `tables`.
    std::map<std::string, std::shared_ptr<const StoredTable>, std::less<>> stored;
    std::optional<FoldResult> fold;
    RunTotals totals;
    Summary summary;
};

/// Works out all that follows from the totals: the summary's metrics and last warnings, the fold, and those of the
/// `wanted` tables that have no rows for each event. A run and a merge of shards both end with this.
void deriveFromTotals(Result& result, std::span<const TableId> wanted, const std::optional<FoldPlan>& fold);

/// The warnings that it added. Unlike the others, those of a shard need not hold for the whole run.
std::vector<std::string> warningsOfTotals(const Result& result);

} // namespace seedbed
