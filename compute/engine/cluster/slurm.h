// Slurm's commands. What they print on stderr reaches the user as it is, and each throws an Error if it fails.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace seedbed::slurm {

using JobId = std::string;

/// A job that is waiting or running, or one task of an array.
struct QueuedJob {
    JobId id; ///< for a task, its array's
    std::optional<std::size_t> task;
    std::string script;
};

/// This user's jobs of that name. A busy controller fails now and then, so it is asked a few times.
std::vector<QueuedJob> queuedJobs(const std::string& name);

/// The most tasks that an array of indices from 0 can have; 0 if the cluster allows no arrays. Slurm's default where it
/// cannot be asked.
std::size_t largestArray();

/// Runs a whole `sbatch --parsable` command.
JobId submit(std::span<const std::string> command);

void cancel(const JobId& job);

/// An `--output` pattern for the file `name` in `folder`, whose own characters are all taken as they are. `name` may
/// hold Slurm's symbols. Slurm fills in none where a path has a backslash, and then `plainName` is used.
std::string outputPattern(const std::string& folder, std::string_view name, std::string_view plainName);

} // namespace seedbed::slurm
