#include "ui/state/run_so_far.h"

#include "compute/analysis/compare/measure.h"
#include "compute/base/core/text.h"
#include "compute/base/device/device.h"
#include "compute/pipeline/pipeline.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/track_truth/track_truth_stage.h"
#include "compute/stages/truth/truth_stage.h"

namespace seedbed::ui {
namespace {

std::shared_ptr<const FoldResult> foldSoFar(const RunRequest& request,
                                            std::shared_ptr<const Aggregates> aggregates) try {
    FoldJob job = planFoldJob(request.study, *request.data);
    if (!infoOf(job.table).perEvent)
        return nullptr;
    return std::make_shared<const FoldResult>(finishFold(std::move(job.plan), std::move(aggregates)));
} catch (const InputError&) { // a sum that overflows now may come back into range
    return nullptr;
}

} // namespace

std::string RunSoFar::eventsText() const {
    return (events < allEvents ? withCommas(events) + " of " : "") + counted(allEvents, "event");
}

Result runAndReport(RunRequest request, std::span<const Device> devices, const Progress& progress,
                    const std::function<void(RunSoFar)>& report) {
    RunSoFar soFar{.job = request.job, .origin = {request.study, request.data}, .allEvents = request.events.size()};
    request.spills = true;
    if (request.job == jobs::tracks)
        request.afterBatch = [&](Pipeline& pipeline) -> BatchCommit {
            return [&soFar, curves = trackCurvesOf(pipeline)] { addCurves(soFar.trackCurves, curves); };
        };
    else if (request.job.stages().contains(stages::truth))
        request.afterBatch = [&](Pipeline& pipeline) -> BatchCommit {
            const auto curves = efficiencyCurves(pipeline.table(tables::particles), truthCuts(request.study));
            return [&soFar, curves, fakes = seedFakesOf(pipeline)] {
                addCurves(soFar.curves, curves);
                addCurves(soFar.seedFakes, fakes);
            };
        };
    request.watch = [&](RunTotals totals, std::vector<DeviceWork> works) {
        if (request.job == jobs::fold && totals.events > soFar.events)
            soFar.fold = foldSoFar(request, std::move(totals.fold));
        soFar.events = totals.events;
        soFar.metrics = Metrics(request.job.stages(), totals.counts);
        soFar.devices = std::move(works);
        report(soFar);
    };
    return run(request, devices, progress);
}

} // namespace seedbed::ui
