#include "ui/tools/report/overall.h"

#include "compute/analysis/compare/measure.h"
#include "compute/analysis/explain/run_explain.h"
#include "compute/base/device/device.h"
#include "compute/pipeline/pipeline.h"
#include "compute/stages/outside/settings.h"
#include "compute/stages/tracks/following_stage.h"
#include "compute/stages/truth/truth_index.h"
#include "compute/stages/truth/truth_stage.h"

namespace seedbed::ui {

bool reportsSeeds(const ReportRequest& request) {
    return !request.withTracks || !hasTracksWithoutSeeds(request.input.study);
}

OverallResults runOverall(const ReportRequest& request, std::span<const Device> devices, const Progress& progress) {
    const PreviewInput& input = request.input;
    OverallResults overall;
    TrackCurves ofTracks;
    RunRequest job{.job = reportJob(request.withTracks),
                   .study = input.study,
                   .data = input.data,
                   .events = request.events,
                   .verify = request.verify};
    const bool hasSeeds = reportsSeeds(request);
    job.afterBatch = [&](Pipeline& pipeline) -> BatchCommit {
        const auto curves = hasSeeds ? efficiencyCurves(pipeline.table(tables::particles), truthCuts(input.study))
                                     : decltype(overall.performance.curves)();
        return [&, curves, more = request.withTracks ? trackCurvesOf(pipeline) : TrackCurves()] {
            addCurves(overall.performance.curves, curves);
            addCurves(ofTracks, more);
        };
    };
    Result result = hasSeeds && hasTruth(*input.data) && !hasOutsideSeeds(input.study)
                        ? runExplain(job, {}, devices, progress)
                        : run(job, devices, progress);
    if (result.summary.verified == false)
        throw Error(Failure::Verification, result.summary.difference);
    std::vector<Measurement> ofSeeds = result.summary.metrics.all();
    const std::vector<const Metric*> tracking = metricsOf(jobs::tracks.ownStages());
    const auto later = std::ranges::stable_partition(
        ofSeeds, [&](const Measurement& measured) { return std::ranges::count(tracking, measured.metric) == 0; });
    overall.tracks = {Metrics({later.begin(), later.end()}), std::move(ofTracks)};
    ofSeeds.erase(later.begin(), later.end());
    overall.performance.metrics = Metrics(std::move(ofSeeds));
    overall.summary = std::move(result.summary);
    overall.fold = std::make_shared<const FoldResult>(std::move(result.fold).value());
    return overall;
}

} // namespace seedbed::ui
