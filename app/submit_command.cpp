#include "app/commands.h"
#include "app/console.h"
#include "app/options.h"
#include "app/outputs.h"
#include "compute/base/core/files.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/engine/cluster/shard.h"
#include "compute/engine/cluster/submission.h"
#include "compute/engine/results/result_folder.h"
#include "compute/engine/run/report_format.h"
#include "compute/pipeline/job.h"
#include "compute/pipeline/validate.h"

namespace seedbed::app {
namespace {

namespace fs = std::filesystem;

SlurmOptions slurmOptionsFrom(const Options& options, const SubmitOptions& own) {
    SlurmOptions chosen{.program = fs::read_symlink("/proc/self/exe"),
                        .device = options.device,
                        .verify = options.verify,
                        .mostRunning = own.maxRunning,
                        .shardOptions = own.sbatch,
                        .mergeOptions = own.sbatch,
                        .largestArray = slurm::largestArray()};
    std::ranges::copy(own.shardSbatch, std::back_inserter(chosen.shardOptions));
    std::ranges::copy(own.mergeSbatch, std::back_inserter(chosen.mergeOptions));
    requireSoundOptions(chosen);
    return chosen;
}

std::string submissionText(const SlurmPlan& plan, const Submission& sent) {
    const Backlog& backlog = sent.backlog;
    const auto line = [](std::string_view label, std::span<const std::size_t> shards, const std::string& more = {}) {
        return shards.empty() ? "" : labelled(label, indexRanges(shards) + more);
    };
    const std::string merge = sent.merge                     ? "job " + *sent.merge
                              : backlog.needsMerge           ? "to submit"
                              : backlog.queuedMerges.empty() ? "finished"
                                                             : "already queued, as job " + backlog.queuedMerges.front();
    return labelled("shards", fmt::format("{}, over {}", withCommas(plan.run.shards),
                                          counted(plan.run.endEvent - plan.run.firstEvent, "event"))) +
           line("finished", backlog.finished) + line("already queued", backlog.queued) +
           (sent.arrays.empty() ? line("to submit", backlog.missing)
                                : line("submitted", backlog.missing,
                                       (sent.arrays.size() > 1 ? ", as jobs " : ", as job ") + joined(sent.arrays))) +
           labelled("merge", merge) + labelled("result", plan.folder.string());
}

std::string submissionJson(const SlurmPlan& plan, const Submission& sent, const Dataset& data) {
    const auto numberOf = [](const std::optional<slurm::JobId>& id) { return id ? Json(std::stoull(*id)) : Json(); };
    const std::vector<slurm::JobId>& merges = sent.backlog.queuedMerges;
    Json arrays = Json::array();
    std::ranges::transform(sent.arrays, std::back_inserter(arrays), numberOf);
    Json json = jsonHead("submit", data.files);
    json.update({{"shards", plan.run.shards},
                 {"digest", plan.run.digest()},
                 {"finished", sent.backlog.finished},
                 {"queued", sent.backlog.queued},
                 {"submitted", sent.backlog.missing},
                 {"array_job", arrays.empty() ? Json() : arrays.front()},
                 {"array_jobs", arrays},
                 {"merge_job", numberOf(sent.backlog.needsMerge || merges.empty() ? sent.merge : merges.front())},
                 {"warnings", data.warnings}});
    return jsonText(json);
}

} // namespace

void submitJob(const Options& options, const Job& job, const SubmitOptions& own) {
    Study study = studyFrom(options);
    const std::vector<TableId> tables = job.tablesNamed(options.tables);
    const Overwrite overwrite = overwriteFrom(options);
    SlurmPlan plan{.folder = fullPathOf(options.out), .options = slurmOptionsFrom(options, own)};
    requireRoomForSubmission(plan, tables, guardOf(options, study));
    // The nodes' devices are not this machine's, so their limits are for each shard to check.
    requireValid(validate(study, job, nullptr, std::nullopt));
    const std::shared_ptr<const Dataset> data = loadInput(study);
    requireValid(validate(study, job, data.get(), std::nullopt));
    printWarnings(data->warnings);
    plan.run = identifyRun({job, study, data, eventsFrom(options, data->events.size()), tables}, own.shards);

    if (own.dryRun) {
        const Backlog backlog = findBacklog(plan, overwrite, interruption());
        return printResult(describeSubmission(plan, backlog) + submissionText(plan, {backlog}));
    }
    if (!data->layout.empty())
        study.set(settings::inputLayout, data->layout);
    const Submission sent = submitRun(plan, study, overwrite, interruption());
    if (!options.json)
        printResult(submissionText(plan, sent));
    if (own.wait) {
        const std::string mergeOutput = waitForRun(plan, consoleProgress("ended", "shard"));
        printResult(options.json ? readFile(plan.folder / summaryFileName) : "\n" + mergeOutput);
    } else if (options.json) {
        printResult(submissionJson(plan, sent, *data));
    }
}

} // namespace seedbed::app
