#pragma once

#include "compute/cluster/slurm_plan.h"
#include "compute/pipeline/job.h"
#include "compute/stored/write_guard.h"

namespace seedbed {

/// Throws InputError if the scripts, the shards or the merged result would replace an input, or a file that no
/// submission wrote. The merge would otherwise find out only after all the shards have run.
void requireRoomForSubmission(const SlurmPlan& plan, std::span<const TableId> tables, const WriteGuard& guard);

} // namespace seedbed
