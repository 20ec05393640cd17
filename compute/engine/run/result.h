#pragma once

#include "compute/base/settings/study.h"
#include "compute/engine/run/run_totals.h"
#include "compute/stages/fold/result.h"

namespace seedbed {

class StoredTable;

struct Result {
    Study study;
    std::map<TableId, Table> tables;
    std::map<TableId, std::shared_ptr<const StoredTable>> stored; ///< those that are on disk, and not in `tables`
    std::optional<FoldResult> fold;                               ///< of Job::Fold
    /// These two describe the detector, and are here whether or not `tables` has them.
    Table layers;
    Table modules; ///< without columns unless the job reads it
    RunTotals totals;
    Summary summary;
};

/// Works out all that follows from the totals: the summary's figures and last warnings, each module's hits, the fold,
/// and those of the `wanted` tables that have no rows for each event. A run and a merge of shards both end with this.
void deriveFromTotals(Result& result, std::span<const TableId> wanted, const std::optional<FoldPlan>& fold);

/// The warnings that it added. Unlike the others, those of a shard need not hold for the whole run.
std::vector<std::string> warningsOfTotals(const Result& result);

} // namespace seedbed
