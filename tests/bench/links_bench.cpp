#include "compute/base/core/text.h"
#include "compute/base/settings/input_settings.h"
#include "compute/input/loading/load.h"
#include "compute/stages/blocks/blocks.h"
#include "compute/stages/seeding/booklet.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/truth/particles.h"
#include "compute/stages/truth/seeds_table.h"
#include "tests/bench/bench.h"

#include <fmt/core.h>

namespace seedbed::bench {
namespace {

/// The Booklet stages of one event, each kept so that the next can be timed alone.
template <class Backend>
struct BookletRun {
    BookletRun(Backend& where, const Dataset& input, const Study& settings)
        : backend(where),
          data(input),
          study(settings),
          grid(buildGrid(backend, uploadHits(backend, data, {0, 1}), uploadPlan(backend, planGrid(study, data)))) {}

    void find() { found = findSeeds(backend, grid, data, study); }
    void page() {
        sorted = sortSeeds(backend, grid.hits, found, study);
        dealBlocks(backend, sorted.residentLayerStarts, 1, blockRules(study, grid.hits.segments.layerCount));
    }
    void judge() {
        index = indexTruth(backend, data, {0, 1});
        match = matchSeeds(backend, index, ownersOfHits(backend, index, grid.hits), grid.hits.segments, sorted);
        judgeParticles(index.events, match.counts, study, {false});
    }
    Table seeds() { return download(backend, seedsTable(backend, grid, sorted, index, match, fieldOf(study))); }

    Backend& backend;
    const Dataset& data;
    const Study& study;
    Grid<Backend> grid;
    FoundSeeds<Backend> found;
    SortedSeeds<Backend> sorted;
    TruthIndex<Backend> index;
    SeedMatch<Backend> match;
};

void timeBookletStages(Bench& bench, const std::string& example, Method method) {
    Study study = Study().set(settings::bookletMethod, method);
    study.set(settings::inputPaths, {"example:" + example}).set(settings::exampleEvents, 1);
    if (bench.quick())
        study.set(settings::exampleParticles, 20);
    const auto data = loadDataset(study);
    Host host;
    BookletRun reference(host, *data, study);
    BookletRun device(bench.stream(), *data, study);
    const auto timeBoth = [&](const auto& stage) {
        return Measurement{.ms = bench.timeMs([&] { stage(device); }, 1),
                           .baseline = "plain C++",
                           .baselineMs = bench.timeMs([&] { stage(reference); }, [] {}, 1)};
    };
    std::vector<Measurement> measurements;
    if (method == Method::Links) {
        measurements.push_back(timeBoth([](auto& run) { run.find(); }));
        measurements.back().job = "links, " + counted(device.grid.hits.segments.hitCount(), "hit");
    } else {
        reference.find();
        device.find();
    }
    const std::string seeds = counted(device.found.seeds.size(), "seed");
    measurements.push_back(timeBoth([](auto& run) { run.page(); }));
    measurements.back().job = "sort and blocks, " + seeds;
    measurements.push_back(timeBoth([](auto& run) { run.judge(); }));
    measurements.back().job = "truth, " + seeds;

    const bool equal = !firstDifference(device.seeds(), reference.seeds());
    for (Measurement& measurement : measurements) {
        measurement.job = fmt::format("example:{}, {}", example, measurement.job);
        measurement.equal = equal;
        bench.report(measurement);
    }
}

void linksBenchmark(Bench& bench) {
    timeBookletStages(bench, "tpc", Method::Links);
    timeBookletStages(bench, "silicon", Method::Triplets);
}

} // namespace

SEEDBED_BENCHMARK("links", linksBenchmark)

} // namespace seedbed::bench
