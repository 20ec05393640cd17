// What is known of the pipeline's tables before anything runs.
#pragma once

#include "compute/input/dataset/dataset.h"
#include "compute/pipeline/job.h"
#include "compute/stages/fold/plan.h"

namespace seedbed {

/// The tables that Fold can take from this data, each under its own name.
std::vector<TableId> foldableTables(const Dataset& data);

/// The columns of any table but `fold`.
Schema schemaOf(TableId table, const Study& study, const Dataset& data);

/// The table that `fold.table` names, if this data has it.
std::optional<TableId> findFoldedTable(const Study& study, const Dataset& data);

/// A fold, and the table that it runs on.
struct FoldJob {
    TableId table = TableId::Hits;
    FoldPlan plan;
};

/// The Fold settings must be valid. A fold of `events` finds seeds only if it reads their counts.
FoldJob planFoldJob(const Study& study, const Dataset& data);

/// Whether the job needs the stages after Grid. For Job::Fold, the Fold settings must be valid.
bool findsSeeds(Job job, const Study& study, const Dataset& data);

} // namespace seedbed
