#include "compute/engine/run/run.h"

#include "compute/base/core/stopwatch.h"
#include "compute/base/core/text.h"
#include "compute/engine/run/collector.h"
#include "compute/engine/run/report_format.h"
#include "compute/engine/scheduling/dispatcher.h"
#include "compute/pipeline/validate.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/truth/coverage.h"
#include "compute/stages/truth/settings.h"
#include "compute/stages/truth/targets.h"
#include "compute/stages/truth/truth_index.h"

namespace seedbed {
namespace {

constexpr std::chrono::milliseconds watchInterval{100};

Summary startSummary(const RunRequest& request, std::span<const Device> devices) {
    std::vector<Problem> problems;
    std::vector<std::string> names;
    for (const std::optional<DeviceInfo>& device : infosOf(devices)) {
        for (const Problem& problem : validate(request.study, request.job, request.data.get(), device))
            addIfNew(problems, problem);
        names.push_back(device ? device->name : referenceName);
    }
    requireValid(problems);
    if (request.data->firstLook)
        throw InputError("This is only a first look at the data", "Start again when all of it has been read");
    if (request.data->events.empty() && request.job.needsEvents)
        throw InputError("The input is a geometry without hits", "Add files of hits, or use `seedbed detector`");
    Summary summary{.job = request.job,
                    .inputs = request.data->files,
                    .device = joined(names, " + "),
                    .eventRange = request.events,
                    .origin = originOf(request.study, traitsOf(*request.data),
                                       request.job.stagesRun(request.study, *request.data).contains(stages::seeding)),
                    .skipped = request.data->skipped,
                    .warnings = request.data->warnings,
                    .timingsMs = {{"read", request.data->readMs}}};
    if (hasTruth(*request.data) && request.job.stages().contains(stages::truth)) {
        summary.truthCuts = toText(truthCuts(request.study, *request.data));
        summary.truthCoverage = truthCoverageText(*request.data);
    }
    if (std::optional<std::string> warning = overriddenPresetWarning(request.study))
        summary.warnings.push_back(std::move(*warning));
    for (const Problem& caution : problems)
        summary.warnings.push_back(toText(caution));
    if (request.verify && devices.empty())
        summary.warnings.emplace_back(selfVerificationWarning);
    return summary;
}

void commitBatches(const RunRequest& request, Dispatcher& dispatcher, const Collector& collector,
                   const Progress& progress) {
    const Stopwatch clock;
    double nextLookMs = 0;
    const auto look = [&] {
        const Stopwatch watch;
        if (request.watch)
            request.watch(collector.totals(), dispatcher.devices());
        // A look at a fold of millions of groups is slow, and must not become the run's main work.
        nextLookMs = clock.elapsedMs() + std::max<double>(watchInterval.count(), 10 * watch.elapsedMs());
    };
    for (std::size_t done = 0; done < request.events.size();) {
        if (const std::optional<Dispatcher::Finished> batch = dispatcher.next(watchInterval)) {
            batch->commit();
            done += batch->events.size();
            progress.report(done, request.events.size());
        }
        if (done == request.events.size() || clock.elapsedMs() >= nextLookMs)
            look();
    }
}

template <class Work>
Result collect(const RunRequest& request, std::span<const Device> devices, Pipeline& whole, const Progress& progress,
               const Work& work) {
    const Stopwatch watch;
    Collector collector(request, startSummary(request, devices));
    progress.report(0, request.events.size());
    work(collector);
    if (request.verify && request.data->events.empty())
        collector.verifyGeometry(devices.empty() ? nullptr : devices.data());
    for (const Device& device : devices)
        collector.summary().peakDeviceBytes += device.peakBytes();
    Result result = std::move(collector).finish(whole, progress.stop);
    result.summary.timingsMs["total"] = request.data->readMs + watch.elapsedMs();
    return result;
}

} // namespace

Result run(const RunRequest& request, std::span<const Device> devices, const Progress& progress) {
    return collect(request, devices, *Pipeline::create(nullptr), progress, [&](Collector& collector) {
        Dispatcher dispatcher(request, devices, std::bind_front(&Collector::gather, &collector), progress.stop);
        commitBatches(request, dispatcher, collector, progress);
        collector.summary().devices = dispatcher.devices();
        std::ranges::copy(dispatcher.warnings(), std::back_inserter(collector.summary().warnings));
    });
}

Result runOn(Pipeline& pipeline, Pipeline& whole, const RunRequest& request, const Device* device,
             const Progress& progress) {
    return collect(request, std::span(device, device ? 1 : 0), whole, progress, [&](Collector& collector) {
        const Stopwatch watch;
        Summary& summary = collector.summary();
        pipeline.select(request.data, request.events, request.study, progress.stop);
        pipeline.restartTimings();
        collector.gather(pipeline, summary.device)();
        summary.devices = {{summary.device, request.events.size(), 1, watch.elapsedMs()}};
        progress.report(request.events.size(), request.events.size());
    });
}

Result run(const RunRequest& request, const Device* device, const Progress& progress) {
    return run(request, std::span(device, device ? 1 : 0), progress);
}

} // namespace seedbed
