#include "compute/engine/cluster/submission.h"

#include "compute/base/core/text.h"
#include "compute/base/settings/study_file.h"
#include "compute/engine/cluster/shard_record.h"

#include <fmt/core.h>

#include <set>
#include <thread>

namespace seedbed {
namespace {

namespace fs = std::filesystem;

using namespace std::chrono_literals;

std::vector<slurm::JobId> idsOf(std::span<const slurm::QueuedJob> jobs) {
    std::set<slurm::JobId> ids;
    for (const slurm::QueuedJob& job : jobs)
        ids.insert(job.id);
    return {ids.begin(), ids.end()};
}

bool isWholeShard(const SlurmPlan& plan, std::size_t index, const std::stop_token& stop) try {
    const ShardRecord record = openShard(plan.shardFolder(index));
    if (record.run != plan.run || record.index != index)
        return false;
    for (const auto& [name, seal] : record.files)
        readSealed(plan.shardFolder(index), record, name, stop);
    return true;
} catch (const InputError&) {
    return false;
}

/// Nothing if the merge has not ended, or was killed.
std::optional<int> mergeStatus(const SlurmPlan& plan) {
    std::error_code absent;
    const std::string text = fs::exists(plan.mergeStatusFile(), absent) ? readFile(plan.mergeStatusFile()) : "";
    return text.empty() ? std::nullopt : std::optional(std::atoi(text.c_str()));
}

/// Whether the folder was last submitted with this very run. Throws InputError if it holds anything else.
bool continuesRun(const SlurmPlan& plan, Overwrite overwrite) {
    std::error_code absent;
    if (!fs::exists(plan.runFile(), absent)) {
        requireResultFolder(plan.folder, overwrite);
        return false;
    }
    try {
        const RunIdentity earlier = readShardRecord(plan.runFile()).run;
        if (earlier == plan.run)
            return true;
        throw InputError({plan.folder.string()},
                         fmt::format("a different study was submitted here, and this one differs from it in {}",
                                     describeDifference(plan.run, earlier)),
                         "Choose another folder, or add --force to start again");
    } catch (const InputError&) {
        if (overwrite == Overwrite::No)
            throw;
        return false;
    }
}

Backlog takeStock(const SlurmPlan& plan, Overwrite overwrite, bool askSlurm, const std::stop_token& stop) {
    const bool continues = continuesRun(plan, overwrite);
    // The queue comes before the folders, or a shard that ends in between would be seen in neither.
    const auto tasks = askSlurm ? slurm::queuedJobs(plan.shardJobName()) : std::vector<slurm::QueuedJob>();
    const auto merges = askSlurm ? slurm::queuedJobs(plan.mergeJobName()) : std::vector<slurm::QueuedJob>();
    if (!continues && !(tasks.empty() && merges.empty()))
        throw InputError({plan.folder.string()}, "the jobs of a different study are still queued for this folder",
                         fmt::format("Wait for them, or run `scancel --name={}; scancel --name={}`",
                                     plan.mergeJobName(), plan.shardJobName()));
    Backlog backlog{.queuedArrays = idsOf(tasks), .queuedMerges = idsOf(merges)};
    std::set<std::optional<std::size_t>> queued;
    for (const slurm::QueuedJob& job : tasks)
        queued.insert(shardOf(job));
    for (std::size_t index = 0; index < plan.run.shards; ++index) {
        if (queued.contains(index))
            backlog.queued.push_back(index);
        else
            (isWholeShard(plan, index, stop) ? backlog.finished : backlog.missing).push_back(index);
    }
    const bool merged = continues && tasks.empty() && mergeStatus(plan) == 0 && isResultFolder(plan.folder);
    backlog.needsMerge = !backlog.missing.empty() || (merges.empty() && !merged);
    return backlog;
}

/// An earlier study's shards must not stand in for new ones that fail, nor be left over if it had more.
void retireStaleShards(const SlurmPlan& plan, const Backlog& backlog) {
    for (const std::size_t index : backlog.missing)
        if (const fs::path record = plan.shardFolder(index) / shardRecordName; fs::exists(record))
            fs::remove(record);
    for (const fs::directory_entry& entry : std::vector(fs::directory_iterator(plan.shardsFolder()), {})) {
        const std::string name = entry.path().filename();
        if (name.find_first_not_of("0123456789") == std::string::npos &&
            std::strtoull(name.c_str(), nullptr, 10) >= plan.run.shards && fs::exists(entry.path() / shardRecordName))
            fs::remove_all(entry);
    }
}

void writeWorkFiles(const SlurmPlan& plan, const Study& study) {
    fs::create_directories(plan.workFolder());
    fs::create_directories(plan.shardsFolder());
    writeFile(plan.runFile(), toJson(ShardRecord{.run = plan.run}));
    writeFile(plan.studyFile(), studyFileText(study, plan.workFolder()));
    writeFile(plan.mergeScriptFile(), plan.mergeScript());
}

std::vector<slurm::JobId> submitArrays(const SlurmPlan& plan, std::span<const std::size_t> shards) {
    std::vector<slurm::JobId> ids;
    std::optional<slurm::JobId> previous;
    for (const ShardArray& array : plan.arraysFor(shards)) {
        writeFile(plan.shardScriptFile(array), plan.shardScript(array));
        try {
            previous = ids.emplace_back(slurm::submit(plan.shardCommand(array, previous)));
        } catch (const Error& error) {
            if (!previous)
                throw;
            throw Error(Failure::Run, fmt::format("{} The shards before {} go on. If the queue is full, submit again "
                                                  "when it has room, to add the rest and the merge.",
                                                  error.what(), array.firstShard));
        }
    }
    return ids;
}

/// Nothing once the merge has left the queue.
std::optional<std::size_t> queuedShardCount(const SlurmPlan& plan) {
    if (slurm::queuedJobs(plan.mergeJobName()).empty())
        return std::nullopt;
    return std::min(slurm::queuedJobs(plan.shardJobName()).size(), plan.run.shards);
}

void waitForMerge(const SlurmPlan& plan, const Progress& progress) {
    // With the pauses that is over ten minutes, in which a controller can restart.
    constexpr int mostFailuresInARow = 60;
    int failures = 0;
    // Slurm's controller serves everyone, so a long run asks it seldom.
    for (std::chrono::milliseconds pause = 250ms;; pause = std::min<std::chrono::milliseconds>(pause * 9 / 8, 30s)) {
        try {
            const std::optional<std::size_t> left = queuedShardCount(plan);
            if (!left)
                return;
            failures = 0;
            progress.report(plan.run.shards - *left, plan.run.shards);
        } catch (const Error& error) {
            if (mergeStatus(plan))
                return;
            if (++failures == mostFailuresInARow)
                throw Error(Failure::Run,
                            fmt::format("{} The jobs go on, and the same command waits for them again.", error.what()));
        }
        std::this_thread::sleep_for(pause);
    }
}

} // namespace

void requireRoomForSubmission(const SlurmPlan& plan, std::span<const TableId> tables, const WriteGuard& guard) {
    requireRoomForResult(plan.folder, tables, guard);
    guard.requireNoInput(plan.workFolder());
    guard.requireNoInput(plan.shardsFolder());
    std::error_code absent;
    if (exists(plan.runFile(), absent))
        return;
    for (const std::filesystem::path& folder : {plan.workFolder(), plan.shardsFolder()})
        if (exists(folder, absent) && !is_empty(folder, absent))
            throw InputError({folder.string()}, "no submission wrote this, and this one would replace files in it",
                             "Move it away, or choose another folder");
}

Backlog findBacklog(const SlurmPlan& plan, Overwrite overwrite, const std::stop_token& stop) {
    std::error_code absent;
    return takeStock(plan, overwrite, fs::exists(plan.runFile(), absent), stop);
}

std::string describeSubmission(const SlurmPlan& plan, const Backlog& backlog) {
    std::string text;
    std::vector<slurm::JobId> after = backlog.queuedArrays;
    std::optional<slurm::JobId> previous;
    for (const ShardArray& array : plan.arraysFor(backlog.missing)) {
        text += fmt::format("$ {}\n{}\n", shellLine(plan.shardCommand(array, previous)), plan.shardScript(array));
        previous = after.emplace_back(previous ? fmt::format("ARRAY_ID_FROM_{}", array.firstShard) : "ARRAY_ID");
    }
    if (backlog.needsMerge)
        text += fmt::format("$ {}\n{}\n", shellLine(plan.mergeCommand(after)), plan.mergeScript());
    return text;
}

Submission submitRun(const SlurmPlan& plan, const Study& study, Overwrite overwrite, const std::stop_token& stop) try {
    fs::create_directories(plan.folder);
    // Keeps two submissions to one folder from both queueing a shard, where the file system has locks.
    const OpenFile folder = OpenFile::forReading(plan.folder);
    folder.waitForLock();
    Submission sent{.backlog = takeStock(plan, overwrite, true, stop)};
    const Backlog& backlog = sent.backlog;
    if (!backlog.needsMerge)
        return sent;
    // A merge that is already queued would not wait for the new shards.
    std::ranges::for_each(backlog.queuedMerges, slurm::cancel);
    fs::remove(plan.mergeStatusFile());
    writeWorkFiles(plan, study);
    retireStaleShards(plan, backlog);
    sent.arrays = submitArrays(plan, backlog.missing);
    std::vector<slurm::JobId> after = backlog.queuedArrays;
    after.insert(after.end(), sent.arrays.begin(), sent.arrays.end());
    try {
        sent.merge = slurm::submit(plan.mergeCommand(after));
    } catch (const Error& error) {
        throw Error(
            Failure::Run,
            fmt::format("{} The merge is not queued, but the shards go on. Submit again to add it.", error.what()));
    }
    return sent;
} catch (const fs::filesystem_error& error) {
    throw Error(Failure::Run, fmt::format("{}: cannot be written ({}). Check the path and its permissions.",
                                          error.path1().string(), error.code().message()));
}

std::string waitForRun(const SlurmPlan& plan, const Progress& progress) {
    waitForMerge(plan, progress);
    progress.report(plan.run.shards, plan.run.shards);
    const std::optional<int> status = mergeStatus(plan);
    std::error_code absent;
    const std::string log = fs::exists(plan.mergeLog(), absent) ? readFile(plan.mergeLog()) : "";
    if (status == 0)
        return log;
    throw Error(status == static_cast<int>(Failure::Verification) ? Failure::Verification : Failure::Run,
                fmt::format("{}The logs are in {}. The same command again runs only what is missing.",
                            status ? "The merge failed:\n" + log : "The merge was cancelled or killed. ",
                            plan.workFolder().string()));
}

} // namespace seedbed
