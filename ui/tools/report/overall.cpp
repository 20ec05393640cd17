#include "ui/tools/report/overall.h"

#include "compute/analysis/explain/run_explain.h"
#include "compute/base/device/device.h"
#include "compute/pipeline/pipeline.h"
#include "compute/stages/truth/truth_index.h"

#include <algorithm>

namespace seedbed::ui {
namespace {

/// The first or the second half of the whole.
Progress halfOf(const Progress& whole, std::size_t half) {
    return {whole.stop,
            [&whole, half](std::size_t done, std::size_t total) { whole.report(half * total + done, 2 * total); }};
}

Result requireVerified(Result result) {
    if (result.summary.verified == false)
        throw Error(Failure::Verification, result.summary.difference);
    return result;
}

} // namespace

OverallResults runOverall(const ReportRequest& request, std::span<const Device> devices, const Progress& progress) {
    const PreviewInput& input = request.input;
    OverallResults overall;
    RunRequest job{
        .job = Job::Fold, .study = input.study, .data = input.data, .events = request.events, .verify = request.verify};
    Result folded = requireVerified(run(job, devices, halfOf(progress, 0)));
    overall.fold = std::make_shared<const FoldResult>(std::move(folded.fold).value());

    job.job = Job::Booklet;
    job.afterBatch = [&](Pipeline& pipeline, EventRange /*events*/, BatchTables& /*tables*/) -> BatchCommit {
        const auto curves = efficiencyCurves(pipeline.table(TableId::Particles), truthCuts(input.study));
        return [&overall, curves] { addCurves(overall.performance.curves, curves); };
    };
    const Progress rest = halfOf(progress, 1);
    overall.summary =
        requireVerified(hasTruth(*input.data) ? runExplain(job, {}, devices, rest) : run(job, devices, rest)).summary;
    overall.performance.figures = overall.summary.booklet.value();
    for (const std::string& warning : folded.summary.warnings)
        if (std::ranges::count(overall.summary.warnings, warning) == 0)
            overall.summary.warnings.push_back(warning);
    return overall;
}

} // namespace seedbed::ui
