#include "ui/tools/report/overall.h"

#include "compute/analysis/explain/run_explain.h"
#include "compute/base/device/device.h"
#include "compute/pipeline/pipeline.h"
#include "compute/stages/truth/truth_index.h"
#include "compute/stages/truth/truth_stage.h"

namespace seedbed::ui {

OverallResults runOverall(const ReportRequest& request, std::span<const Device> devices, const Progress& progress) {
    const PreviewInput& input = request.input;
    OverallResults overall;
    RunRequest job{.job = reportJob(),
                   .study = input.study,
                   .data = input.data,
                   .events = request.events,
                   .verify = request.verify};
    job.afterBatch = [&](Pipeline& pipeline) -> BatchCommit {
        const auto curves = efficiencyCurves(pipeline.table(tables::particles), truthCuts(input.study));
        return [&overall, curves] { addCurves(overall.performance.curves, curves); };
    };
    Result result = hasTruth(*input.data) ? runExplain(job, {}, devices, progress) : run(job, devices, progress);
    if (result.summary.verified == false)
        throw Error(Failure::Verification, result.summary.difference);
    overall.performance.metrics = result.summary.metrics;
    overall.summary = std::move(result.summary);
    overall.fold = std::make_shared<const FoldResult>(std::move(result.fold).value());
    return overall;
}

} // namespace seedbed::ui
