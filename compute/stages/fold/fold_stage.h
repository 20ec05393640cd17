#pragma once

#include "compute/pipeline/pipeline.h"
#include "compute/stages/fold/result.h"
#include "compute/stages/select/joined_columns.h"

namespace seedbed {

namespace jobs {
inline const Job fold{.name = "fold", .help = "Filter, group and aggregate any table", .needsEvents = false};
} // namespace jobs

namespace tables {
inline constexpr TableId fold{stages::fold, "fold"};
} // namespace tables

/// The table that `fold.table` names, if this data has it.
std::optional<TableId> findFoldedTable(const Study& study, const Dataset& data);

/// A fold, and the table that it runs on.
struct FoldJob {
    TableId table;
    FoldPlan plan;
    std::vector<JoinedColumn> joined; ///< those that the plan reads
};

/// The Fold settings must be valid. It takes the earliest form of the table that has the columns which it reads, so a
/// fold of `events` finds seeds only if it reads their counts.
FoldJob planFoldJob(const Study& study, const Dataset& data);

/// The batch's share of a fold, which merges exactly with other batches'.
std::shared_ptr<const Aggregates> foldPartOf(Pipeline& pipeline);
/// The fold of the batch alone.
FoldResult foldOf(Pipeline& pipeline);
/// The batch's rows of the folded table that belong to a group. The fold may be that of more events.
Table rowsOfGroup(Pipeline& pipeline, const FoldResult& fold, std::size_t group);

} // namespace seedbed
