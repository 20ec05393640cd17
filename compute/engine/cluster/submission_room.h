#pragma once

#include "compute/engine/cluster/slurm_plan.h"
#include "compute/engine/results/write_guard.h"
#include "compute/pipeline/job.h"

namespace seedbed {

/// Throws InputError if the scripts, the shards or the merged result would replace an input, or a file that no
/// submission wrote. The merge would otherwise find out only after all the shards have run.
void requireRoomForSubmission(const SlurmPlan& plan, std::span<const TableId> tables, const WriteGuard& guard);

} // namespace seedbed
