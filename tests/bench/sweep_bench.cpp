#include "compute/analysis/sweep/sweep.h"
#include "compute/base/core/stopwatch.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/engine/run/run.h"
#include "tests/bench/bench.h"

#include <fmt/core.h>

namespace seedbed::bench {
namespace {

/// The first event under two settings, beside a run from the start for each point, with the input already read.
void timeSweep(Bench& bench, const char* key, const char* span, const char* otherKey, const char* otherSpan) {
    const int steps = bench.quick() ? 2 : 20;
    const std::array axes{parseAxis(key, fmt::format("{}:{}", span, steps)),
                          parseAxis(otherKey, fmt::format("{}:{}", otherSpan, steps))};
    const Study study = Study().set(settings::inputPaths, bench.inputs());
    const SweepRequest request{study, planCombinations(axes), bench.data(), {0, 1}};
    runSweep({study, planRandom(axes, 1, 1), request.data, request.events}, &bench.device()); // compiles the kernels

    const Sweep sweep = runSweep(request, &bench.device());
    Measurement measurement{.job = fmt::format("{} x {}, {}", key, otherKey, counted(sweep.points.size(), "point")),
                            .ms = sweep.ms,
                            .baseline = "separate runs",
                            .equal = true};
    const Stopwatch watch;
    for (std::size_t i = 0; i < sweep.points.size(); ++i) {
        const Result alone =
            run({products::seeds.job, request.plan.studyAt(i, study), request.data, request.events}, &bench.device());
        const Metrics swept = sweep.points[i].swept.score.value_or(Score()).metrics;
        for (const seedbed::Measurement& measured : alone.summary.metrics.all())
            measurement.equal &= measured.metric->shown == Shown::InSummary || swept[measured.metric->key] == measured;
    }
    measurement.baselineMs = watch.elapsedMs();
    bench.report(measurement);
}

void sweepBenchmark(Bench& bench) {
    timeSweep(bench, "booklet.min_pt", "0.4:1.35", "booklet.impact_max", "0.5:10");
    timeSweep(bench, "grid.phi_bins", "64:368", "booklet.sigma_scattering", "1:10.5");
}

} // namespace

SEEDBED_BENCHMARK("sweep", sweepBenchmark)

} // namespace seedbed::bench
