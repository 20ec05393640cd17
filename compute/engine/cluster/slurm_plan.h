// The files, scripts and commands of a run on Slurm. Nothing here touches the disk or the queue.
#pragma once

#include "compute/base/core/files.h"
#include "compute/engine/cluster/identity.h"
#include "compute/engine/cluster/slurm.h"

#include <filesystem>

namespace seedbed {

/// How the shards are computed. It may change between one submission of a run and the next.
struct SlurmOptions {
    std::filesystem::path program; ///< `seedbed`, at a path that the nodes share
    std::string device = "auto";
    bool verify = false;
    std::size_t mostRunning = 0;           ///< shards at a time; 0 leaves that to Slurm
    std::vector<std::string> shardOptions; ///< for sbatch, each in one word
    std::vector<std::string> mergeOptions;
    std::size_t largestArray = SIZE_MAX; ///< that the cluster takes
};

/// Throws InputError for a word that is no option, or for an option that the plan must set itself, be it
/// given here or in the environment.
void requireSoundOptions(const SlurmOptions& options);

/// One job array. Slurm bounds an array's indices, so each counts from a shard of its own.
struct ShardArray {
    std::size_t firstShard = 0;
    std::vector<std::size_t> tasks;
};

/// The shard that a task of a run's array works on.
std::optional<std::size_t> shardOf(const slurm::QueuedJob& job);

struct SlurmPlan {
    std::filesystem::path folder; ///< of the merged result; canonical
    RunIdentity run;
    SlurmOptions options;

    std::filesystem::path shardsFolder() const { return folder / "shards"; }
    std::filesystem::path shardFolder(std::size_t index) const { return shardsFolder() / std::to_string(index); }
    std::filesystem::path workFolder() const { return folder / "slurm"; }
    /// JSON, under a name that is not taken for hits when the result lies in the input's folder.
    std::filesystem::path runFile() const { return workFolder() / "run.record"; }
    std::filesystem::path studyFile() const { return workFolder() / studyFileName; }
    /// Its name tells the queue's reader where an array counts from.
    std::filesystem::path shardScriptFile(const ShardArray& array) const;
    std::filesystem::path mergeScriptFile() const { return workFolder() / "merge.sh"; }
    std::filesystem::path mergeLog() const { return workFolder() / "merge.log"; }
    /// Holds the exit status of the last merge, once that has ended.
    std::filesystem::path mergeStatusFile() const { return workFolder() / "merge.status"; }

    /// The jobs' names follow from the folder, so the queue itself says what is under way for it.
    std::string shardJobName() const;
    std::string mergeJobName() const;

    /// The shards must be in rising order.
    std::vector<ShardArray> arraysFor(std::span<const std::size_t> shards) const;
    std::string shardScript(const ShardArray& array) const;
    std::string mergeScript() const;
    /// `previous` is the array before it in this submission, if any.
    std::vector<std::string> shardCommand(const ShardArray& array, const std::optional<slurm::JobId>& previous) const;
    std::vector<std::string> mergeCommand(std::span<const slurm::JobId> after) const;
};

} // namespace seedbed
