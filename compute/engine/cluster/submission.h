#pragma once

#include "compute/base/core/progress.h"
#include "compute/engine/cluster/slurm_plan.h"
#include "compute/engine/results/result_folder.h"
#include "compute/engine/results/write_guard.h"
#include "compute/pipeline/job.h"

namespace seedbed {

/// Throws InputError if the scripts, the shards or the merged result would replace an input, or a file that no
/// submission wrote. The merge would otherwise find out only after all the shards have run.
void requireRoomForSubmission(const SlurmPlan& plan, std::span<const TableId> tables, const WriteGuard& guard);

/// What a run still needs, from its folder and Slurm's queue.
struct Backlog {
    std::vector<std::size_t> finished;
    std::vector<std::size_t> queued;
    std::vector<std::size_t> missing; ///< never run, failed, or damaged since
    std::vector<slurm::JobId> queuedArrays;
    std::vector<slurm::JobId> queuedMerges;
    bool needsMerge = true;
};

/// Changes nothing, and needs Slurm only for a folder that was submitted before. Throws InputError if the folder holds
/// something other than this run, unless that may be overwritten and has no job in the queue.
Backlog findBacklog(const SlurmPlan& plan, Overwrite overwrite, const std::stop_token& stop = {});

/// The scripts and the sbatch commands that submitRun() would use.
std::string describeSubmission(const SlurmPlan& plan, const Backlog& backlog);

struct Submission {
    Backlog backlog;
    std::vector<slurm::JobId> arrays; ///< of the missing shards
    std::optional<slurm::JobId> merge;
};

/// Writes the study, which must hold the layout, and the scripts. Then queues the missing shards and a merge.
Submission submitRun(const SlurmPlan& plan, const Study& study, Overwrite overwrite, const std::stop_token& stop = {});

/// Returns what the merge printed, once the run has left the queue. Progress counts shards. Throws an Error with the
/// merge's own message if it failed. It outlasts a controller that is away for some minutes. Stopping leaves
/// the jobs running.
std::string waitForRun(const SlurmPlan& plan, const Progress& progress = {});

} // namespace seedbed
