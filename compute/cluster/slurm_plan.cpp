#include "compute/cluster/slurm_plan.h"

#include "compute/cluster/shard.h"
#include "compute/core/error.h"
#include "compute/core/files.h"
#include "compute/core/shell.h"
#include "compute/core/text.h"

#include <fmt/core.h>

#include <array>

namespace seedbed {
namespace {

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
}

std::string SlurmPlan::shardJobName() const {
    return jobName("shard", folder);
}

std::string SlurmPlan::mergeJobName() const {
    return jobName("merge", folder);
}

std::string SlurmPlan::shardScript() const {
    std::vector<std::string> words{options.program, run.command, studyFile(), "--device", options.device};
    if (run.endEvent > run.firstEvent)
        words.insert(words.end(), {"--events", fmt::format("{}:{}", run.firstEvent, run.endEvent)});
    words.insert(words.end(), {"--tables", joined(run.tables, ",")});
    if (options.verify)
        words.emplace_back("--verify");
    return fmt::format("#!/bin/sh\n"
                       "exec {} \\\n"
                       "  --shard \"$SLURM_ARRAY_TASK_ID/{}\" --force --out {}/\"$SLURM_ARRAY_TASK_ID\"\n",
                       shellLine(words), run.shards, shellQuoted(shardsFolder().string()));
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

std::vector<std::string> SlurmPlan::shardCommand(std::span<const std::size_t> indices) const {
    const std::string limit = options.mostRunning > 0 ? fmt::format("%{}", options.mostRunning) : "";
    return sbatchCommand(
        {"--open-mode=append", "--output=" + slurm::outputPattern(workFolder(), "shard-%a.log", "shards.log")},
        options.shardOptions,
        {"--job-name=" + shardJobName(), "--array=" + indexRanges(indices) + limit, shardScriptFile()});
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
