#include "compute/base/core/stopwatch.h"
#include "compute/base/core/text.h"
#include "compute/engine/run/suited_study.h"
#include "compute/stages/fit/fit.h"
#include "compute/stages/tracks/tracks.h"
#include "tests/bench/acts_baseline.h"
#include "tests/bench/bench.h"

#include <fmt/core.h>

namespace seedbed::bench {
namespace {

/// Copies of one event, from their grid to their fitted tracks.
template <class Backend>
struct TrackingRun {
    TrackingRun(Backend& where, Dataset input, std::size_t events, const Study& study)
        : backend(where), data(std::move(input)), passes(planPasses(study)) {
        tracker = uploadTracker(backend, modelTracker(study, data));
        holdEvents(data, std::vector(events, *data.fullest));
        grid = buildGrid(backend, uploadHits(backend, data, {0, events}), uploadPlan(backend, planGrid(study, data)));
    }

    void find() { found = findTracks(backend, grid, data, tracker, passes); }
    void fit() { fitted = fitTracks(backend, found, makeTrackHits(backend, grid, tracker).hits, tracker); }
    void findAndFit() {
        find();
        fit();
    }

    Backend& backend;
    Dataset data;
    std::vector<Pass> passes;
    Tracker<Backend> tracker;
    Grid<Backend> grid;
    FoundTracks<Backend> found;
    FittedTracks<Backend> fitted;
};

template <class T>
bool isRepeated(const std::vector<T>& batch, const std::vector<T>& one, std::size_t events) {
    std::vector<T> expected;
    for (std::size_t event = 0; event < events; ++event)
        expected.insert(expected.end(), one.begin(), one.end());
    return std::ranges::equal(std::as_bytes(std::span(batch)), std::as_bytes(std::span(expected)));
}

void printPasses(Bench& bench, TrackingRun<Stream>& run) {
    for (int number = 1; const PassYield& pass : run.found.passes)
        fmt::print("pass {}: {} gave {} in {:.2f} ms, and those {} in {:.2f} ms\n", number++,
                   counted(pass.freeHits, "free hit"), counted(pass.seeds, "seed"), pass.seedingMs,
                   counted(pass.tracks, "track"), pass.followingMs);
    fmt::print("the fit took {:.2f} ms\n", bench.timeMs([&] { run.fit(); }, 1));
}

/// All passes and the fit, with the settings that suit the input, on its fullest event alone and in a batch of copies.
void benchmarkTracks(Bench& bench) {
    Study study = suitedTo({}, traitsOf(*bench.data()));
    if (bench.quick())
        study.setText("tracks.passes", "{min_pt = 5}");
    const std::optional<ActsRun> acts = runActs(bench.data()->fullest->hits);
    Host host;
    TrackingRun reference(host, *bench.data(), 1, study);
    const Stopwatch watch;
    reference.findAndFit();
    const double referenceMs = watch.elapsedMs();

    const std::size_t batch = bench.device().info().prefersSerialLoops() ? 2 : 32;
    for (const std::size_t events : {std::size_t{1}, batch}) {
        Stream& stream = bench.stream();
        TrackingRun run(stream, *bench.data(), events, study);
        const double ms = bench.timeMs([&] { run.findAndFit(); }, 1);
        if (events == 1)
            printPasses(bench, run);
        bench.report({.job = fmt::format("tracks, each of {}", counted(events, "event")),
                      .ms = ms / events,
                      .baseline = acts ? "ACTS's seeds alone, 1 core" : "reference",
                      .baselineMs = acts ? acts->oneCoreMs : referenceMs,
                      .equal = isRepeated(stream.download(run.fitted.tracks), reference.fitted.tracks, events) &&
                               isRepeated(stream.download(run.fitted.residuals), reference.fitted.residuals, events)});
    }
}

} // namespace

SEEDBED_BENCHMARK("tracks", benchmarkTracks)

} // namespace seedbed::bench
