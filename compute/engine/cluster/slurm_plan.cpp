#include "compute/engine/cluster/slurm_plan.h"

#include "compute/base/core/error.h"
#include "compute/base/core/text.h"
#include "compute/engine/cluster/shard.h"

#include <fmt/core.h>

#include <array>
#include <cstdlib>

namespace seedbed {
namespace {

constexpr std::string_view laterScriptPrefix = "shards-from-";

void requireSoundOption(std::string_view option) {
    if (!option.starts_with('-') || option == "-" || option == "--")
        throw InputError(fmt::format("'{}' is no option of sbatch", option),
                         "Give each option with its value in one word, as in --sbatch=--time=30");
    constexpr std::array<std::string_view, 11> reserved{
        "--array", "-a", "--job-name", "-J", "--wait", "-W", "--clusters", "-M", "--wrap", "--test-only", "--cluster"};
    const std::string_view name = option.substr(0, option.starts_with("--") ? option.find('=') : 2);
    if (std::ranges::count(reserved, name) > 0)
        throw InputError(
            fmt::format("sbatch's {} cannot be passed on, since submit names and follows its own jobs", name),
            "Leave it out; see --shards, --max-running, --wait and --dry-run");
}

std::string jobName(std::string_view kind, const std::filesystem::path& folder) {
    return fmt::format("seedbed-{}-{:.12}", kind, checksum(folder.string()));
}

/// Of two options with one name sbatch takes the later, so the user's stand between `defaults` and `fixed`.
std::vector<std::string> sbatchCommand(const std::vector<std::string>& defaults, const std::vector<std::string>& users,
                                       const std::vector<std::string>& fixed) {
    std::vector<std::string> command{"sbatch", "--parsable"};
    for (const auto* words : {&defaults, &users, &fixed})
        command.insert(command.end(), words->begin(), words->end());
    return command;
}

} // namespace

void requireSoundOptions(const SlurmOptions& options) {
    std::ranges::for_each(options.shardOptions, requireSoundOption);
    std::ranges::for_each(options.mergeOptions, requireSoundOption);
    if (const char* cluster = std::getenv("SBATCH_CLUSTERS"); cluster && *cluster)
        throw InputError("SBATCH_CLUSTERS would send the jobs to a cluster where submit does not look for them",
                         "Unset it, and name the one cluster in SLURM_CLUSTERS, which all of Slurm's commands follow");
    if (options.largestArray == 0)
        throw InputError("This cluster allows no job arrays, since its MaxArraySize is 0",
                         "Run each --shard as a job of its own, and then `seedbed merge`");
}

std::optional<std::size_t> shardOf(const slurm::QueuedJob& job) {
    if (!job.task)
        return std::nullopt;
    const std::string name = std::filesystem::path(job.script).filename();
    const bool isLater = name.starts_with(laterScriptPrefix);
    return *job.task + (isLater ? std::strtoull(&name[laterScriptPrefix.size()], nullptr, 10) : 0);
}

std::filesystem::path SlurmPlan::shardScriptFile(const ShardArray& array) const {
    return workFolder() /
           (array.firstShard == 0 ? "shard.sh" : fmt::format("{}{}.sh", laterScriptPrefix, array.firstShard));
}

std::vector<ShardArray> SlurmPlan::arraysFor(std::span<const std::size_t> shards) const {
    std::vector<ShardArray> arrays;
    for (const std::size_t shard : shards) {
        const std::size_t task = shard % options.largestArray;
        if (arrays.empty() || arrays.back().firstShard != shard - task)
            arrays.push_back({shard - task});
        arrays.back().tasks.push_back(task);
    }
    return arrays;
}

std::string SlurmPlan::shardJobName() const {
    return jobName("shard", folder);
}

std::string SlurmPlan::mergeJobName() const {
    return jobName("merge", folder);
}

std::string SlurmPlan::shardScript(const ShardArray& array) const {
    std::vector<std::string> words{options.program, run.command, studyFile(), "--device", options.device};
    if (run.endEvent > run.firstEvent)
        words.insert(words.end(), {"--events", fmt::format("{}:{}", run.firstEvent, run.endEvent)});
    words.insert(words.end(), {"--tables", joined(run.tables, ",")});
    if (options.verify)
        words.emplace_back("--verify");
    const std::string shard =
        array.firstShard == 0 ? "$SLURM_ARRAY_TASK_ID" : fmt::format("$(({} + SLURM_ARRAY_TASK_ID))", array.firstShard);
    return fmt::format("#!/bin/sh\n"
                       "exec {0} \\\n"
                       "  --shard \"{1}/{2}\" --force --out {3}/\"{1}\"\n",
                       shellLine(words), shard, run.shards, shellQuoted(shardsFolder().string()));
}

std::string SlurmPlan::mergeScript() const {
    return fmt::format(
        "#!/bin/sh\n"
        "{} >{} 2>&1\n"
        "status=$?\n"
        "echo $status >{}\n"
        "exit $status\n",
        shellLine(std::vector<std::string>{options.program, "merge", shardsFolder(), "--force", "--out", folder}),
        shellQuoted(mergeLog().string()), shellQuoted(mergeStatusFile().string()));
}

std::vector<std::string> SlurmPlan::shardCommand(const ShardArray& array,
                                                 const std::optional<slurm::JobId>& previous) const {
    const std::string limit = options.mostRunning > 0 ? fmt::format("%{}", options.mostRunning) : "";
    std::vector<std::string> fixed{"--job-name=" + shardJobName(), "--array=" + indexRanges(array.tasks) + limit,
                                   shardScriptFile(array)};
    // Slurm holds each array to the limit by itself, so they take turns.
    if (previous && options.mostRunning > 0)
        fixed.insert(fixed.begin(), "--dependency=afterany:" + *previous);
    const std::string log = array.firstShard == 0 ? "shard-%a.log" : fmt::format("shard-{}+%a.log", array.firstShard);
    return sbatchCommand({"--open-mode=append", "--output=" + slurm::outputPattern(workFolder(), log, "shards.log")},
                         options.shardOptions, fixed);
}

std::vector<std::string> SlurmPlan::mergeCommand(std::span<const slurm::JobId> after) const {
    std::vector<std::string> fixed{"--job-name=" + mergeJobName(), mergeScriptFile()};
    // With afterok, one failed shard would leave the merge pending for ever. This way it runs, and names that shard.
    if (!after.empty())
        fixed.insert(fixed.begin(), "--dependency=afterany:" + joined(after, ":"));
    return sbatchCommand(
        {"--open-mode=append", "--output=" + slurm::outputPattern(workFolder(), "merge.log", "merge.log")},
        options.mergeOptions, fixed);
}

} // namespace seedbed
