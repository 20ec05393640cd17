#include "ui/state/run_so_far.h"

#include "compute/base/core/text.h"
#include "compute/base/device/device.h"
#include "compute/pipeline/pipeline.h"
#include "compute/pipeline/schemas.h"

namespace seedbed::ui {
namespace {

std::shared_ptr<const FoldResult> foldSoFar(const RunRequest& request,
                                            std::shared_ptr<const Aggregates> aggregates) try {
    FoldJob job = planFoldJob(request.study, *request.data);
    if (!isPerEvent(job.table))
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
    if (request.job == Job::Booklet)
        request.afterBatch = [&](Pipeline& pipeline, EventRange /*events*/, BatchTables& /*tables*/) -> BatchCommit {
            const auto curves = efficiencyCurves(pipeline.table(TableId::Particles), truthCuts(request.study));
            return [&soFar, curves] { addCurves(soFar.curves, curves); };
        };
    request.watch = [&](RunTotals totals, std::vector<DeviceWork> works) {
        if (request.job == Job::Fold && totals.events > soFar.events)
            soFar.fold = foldSoFar(request, std::move(totals.fold));
        soFar.events = totals.events;
        soFar.booklet = totals.booklet;
        soFar.devices = std::move(works);
        report(soFar);
    };
    return run(request, devices, progress);
}

} // namespace seedbed::ui
