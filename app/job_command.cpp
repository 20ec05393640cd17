
#include "app/commands.h"
#include "app/console.h"
#include "app/options.h"
#include "app/outputs.h"
#include "app/with_devices.h"
#include "compute/analysis/compare/compare.h"
#include "compute/engine/cluster/merge.h"
#include "compute/engine/cluster/stored_shard.h"
#include "compute/engine/results/stored_result.h"
#include "compute/pipeline/job.h"
#include "compute/pipeline/validate.h"
#include "compute/stages/fold/histograms.h"

namespace seedbed::app {
namespace {

/// The histograms come last, so that a fold which cannot be one still keeps its result.
void conclude(const Options& options, const Result& result, const Summary& summary) {
    if (result.fold && options.out.empty() && !options.json)
        printResult(alignedText(result.fold->table) + "\n");
    printResult(options.json ? toJson(summary) : toText(summary));
    if (summary.verified == false)
        throw Error(Failure::Verification, summary.difference);
    if (options.uhi.empty())
        return;
    if (!result.fold)
        throw InputError("--uhi writes a fold, and these are not the shards of one", "Leave it out");
    const std::vector<Histogram> histograms = histogramsOf(*result.fold);
    Destination(options.uhi, OutputKind::Histograms, WriteGuard(result.study, summary.inputs))
        .write([&](const ByteSink& write) { printUhi(histograms, write); });
}

} // namespace

void runJob(const Options& options, const Job& job) {
    runJobWith(options, job, [](const auto&... arguments) { return run(arguments...); });
}

void runJobWith(const Options& options, const Job& job, const JobRunner& runner) {
    // Whatever can be refused without the data is refused before reading it.
    RunRequest request{
        .job = job, .study = studyFrom(options), .tables = job.tablesNamed(options.tables), .verify = options.verify};
    const Shard shard = options.shard ? parseShard(*options.shard) : Shard();
    const Overwrite overwrite = overwriteFrom(options);
    if (options.out.empty() && !options.tables.empty())
        throw InputError("--tables chooses what --out writes, and there is no --out", "Add --out DIR");
    if (options.out.empty())
        request.tables.clear();
    requireRoomForOutputs(options, request.study, request.tables);
    const std::vector<DeviceInfo> chosen = chooseDevices(options.device);
    requireValid(validate(request.study, job, nullptr, bestOf(chosen)));

    request.data = loadInput(request.study);
    const EventRange events = eventsFrom(options, request.data->events.size());
    request.events = shard.eventsOf(events);
    std::optional<StagedResult> staged;
    if (!options.out.empty()) {
        request.folder = staged.emplace(options.out, overwrite, request.data->files).path();
        staged->requireRoomFor(request.study, request.tables);
    }
    Result result;
    const SelfTests tests = selfTestsFor(job, request.study, *request.data);
    withDevices(options, tests, request.study, job.name, [&](auto devices, auto warnings) {
        result = runner(request, devices, consoleProgress("done", "event"));
        std::ranges::copy(warnings, std::back_inserter(result.summary.warnings));
    });
    printWarnings(result.summary.warnings);

    conclude(options, result,
             !staged         ? result.summary
             : options.shard ? saveShard(result, request, shard, events, *staged, interruption())
                             : saveResult(result, *staged));
}

void mergeResults(const Options& options) {
    const std::vector<std::filesystem::path> folders(options.inputs.begin(), options.inputs.end());
    requireRoomForFiles(options, {}); // only the shards know their input
    const Result result = mergeShards(folders, options.out, overwriteFrom(options), consoleProgress("merged", "file"));
    printWarnings(result.summary.warnings);
    conclude(options, result, result.summary);
}

void compareResults(const Options& options) {
    const Outcome reference = readOutcome(options.inputs.at(0));
    std::vector<Comparison> comparisons;
    for (const std::string& folder : std::span(options.inputs).subspan(1))
        comparisons.push_back(compare(reference, readOutcome(folder)));
    printResult(options.json ? toJson(comparisons) : toText(comparisons));
}

} // namespace seedbed::app
