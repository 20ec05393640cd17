#include "compute/base/core/parallel.h"
#include "compute/base/core/text.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/seeding/triplets.h"
#include "tests/bench/acts_baseline.h"
#include "tests/bench/bench.h"

#include <fmt/core.h>

namespace seedbed::bench {
namespace {

/// ACTS searches neighbouring bins where Seedbed has a φ window, so a few seeds differ.
constexpr double leastShareOfActs = 0.975;

template <class Backend>
Grid<Backend> repeatedGrid(Backend& backend, Dataset data, std::size_t events, const Study& study) {
    holdEvents(data, std::vector(events, *data.fullest));
    return buildGrid(backend, uploadHits(backend, data, {0, events}), uploadPlan(backend, planGrid(study, data)));
}

/// Whether the seeds of a batch are those of one event of so many hits, over and over.
bool repeatsSeeds(std::vector<Seed> batch, std::vector<Seed> one, std::size_t events, std::uint32_t hitCount) {
    const auto rows = [](const Seed& seed) { return std::array{seed.bottom, seed.middle, seed.top}; };
    std::ranges::sort(batch, {}, rows);
    std::ranges::sort(one, {}, rows);
    std::vector<Seed> expected;
    for (std::uint32_t first = 0; first < events * hitCount; first += hitCount)
        for (const Seed& seed : one)
            expected.push_back({seed.bottom + first, seed.middle + first, seed.top + first, seed.length, seed.weight,
                                seed.pt, seed.d0});
    return std::ranges::equal(std::as_bytes(std::span(batch)), std::as_bytes(std::span(expected)));
}

double shareOfActs(const ActsRun& acts, const std::vector<Seed>& seeds, const Column& ids) {
    const auto shared = std::ranges::count_if(seeds, [&](const Seed& seed) {
        return acts.seeds.contains({ids.integer(seed.bottom), ids.integer(seed.middle), ids.integer(seed.top)});
    });
    const double share = acts.seeds.empty() ? 1 : static_cast<double>(shared) / acts.seeds.size();
    fmt::print("{} seeds, which include {:.2f}% of ACTS's {}\n", seeds.size(), 100 * share, acts.seeds.size());
    return share;
}

/// The input's last event, at the default cuts, alone and in a batch of copies.
void benchmarkTriplets(Bench& bench) {
    // ACTS is given no variances either.
    const TripletCuts cuts = deriveTripletCuts(Study().set(settings::varianceR, 0).set(settings::varianceZ, 0));
    const std::optional<ActsRun> acts = runActs(bench.data()->fullest->hits);
    const std::size_t batch = bench.device().info().prefersSerialLoops() ? 4 : 64;
    for (const auto& [bins, phiBins] : {std::pair(32, 128), std::pair(4, 512)}) {
        const Study study = Study().set(settings::gridBins, bins).set(settings::gridPhiBins, phiBins);
        Host host;
        const Grid<Host> hostGrid = repeatedGrid(host, *bench.data(), 1, study);
        const Stopwatch watch;
        const std::vector<Seed> expected = findTriplets(host, hostGrid, cuts).seeds;
        const double referenceMs = watch.elapsedMs();
        const bool likeActs = !acts || shareOfActs(*acts, expected, hostGrid.hits.table["hit_id"]) >= leastShareOfActs;
        for (const std::size_t events : {std::size_t{1}, batch}) {
            Stream& stream = bench.stream();
            const Grid<Stream> grid = repeatedGrid(stream, *bench.data(), events, study);
            const std::vector<Seed> seeds = stream.download(findTriplets(stream, grid, cuts).seeds);
            Measurement line{.job = fmt::format("triplets {} × {}, each of {} events", bins, phiBins, events),
                             .ms = bench.timeMs([&] { findTriplets(stream, grid, cuts); }, 1) / events,
                             .baseline = "reference",
                             .baselineMs = referenceMs,
                             .equal =
                                 likeActs && repeatsSeeds(seeds, expected, events, hostGrid.hits.segments.hitCount())};
            if (acts) {
                line.baseline = "ACTS, " + counted(events == 1 ? 1 : coreCount(), "core");
                line.baselineMs = events == 1 ? acts->oneCoreMs : acts->allCoresMs;
            }
            bench.report(line);
            if (bench.quick())
                return;
        }
    }
}

} // namespace

SEEDBED_BENCHMARK("triplets", benchmarkTriplets)

} // namespace seedbed::bench
