#include "compute/booklet/triplets.h"
#include "tests/bench/bench.h"

#include <fmt/core.h>
#include <unistd.h>

#include <fstream>
#include <set>

namespace seedbed::bench {
namespace {

using SeedIds = std::set<std::array<std::uint64_t, 3>>;

/// ACTS searches neighbouring bins where Seedbed has a φ window, so a few seeds differ.
constexpr double leastShareOfActs = 0.975;

struct ActsRun {
    double ms = 0;
    SeedIds seeds;
};

/// Runs $SEEDBED_ACTS_SEEDS, if that is set. It reads a CSV of `hit_id,x,y,z`, prints one of `bottom,middle,top,…`,
/// and reports "H hits, S seeds, T ms" on stderr.
std::optional<ActsRun> runActs(const Table& hits) {
    if (!std::getenv("SEEDBED_ACTS_SEEDS"))
        return {};
    const auto path = std::filesystem::temp_directory_path() / fmt::format("seedbed-acts-{}.csv", getpid());
    {
        std::ofstream file(path);
        for (std::size_t row = 0; row < hits.rowCount(); ++row)
            file << hits["hit_id"].toText(row) << ',' << hits["x"].toText(row) << ',' << hits["y"].toText(row) << ','
                 << hits["z"].toText(row) << '\n';
    }
    setenv("SEEDBED_ACTS_HITS", path.c_str(), 1); // so that the shell takes neither path for code
    // The report is held back until the end, or it would cut into a line of seeds.
    std::FILE* output = popen(
        R"(exec 3>&1; report=$("$SEEDBED_ACTS_SEEDS" "$SEEDBED_ACTS_HITS" repeat=3 2>&1 >&3); echo "$report")", "r");
    ActsRun run;
    for (std::array<char, 256> line{}; output && std::fgets(line.data(), line.size(), output);) {
        unsigned long long bottom = 0, middle = 0, top = 0;
        if (std::sscanf(line.data(), "%llu,%llu,%llu", &bottom, &middle, &top) == 3)
            run.seeds.insert({bottom, middle, top});
        else
            std::sscanf(line.data(), "%*u hits, %*u seeds, %lf ms", &run.ms);
    }
    if (output)
        pclose(output);
    std::filesystem::remove(path);
    if (run.ms == 0)
        throw InputError("$SEEDBED_ACTS_SEEDS reported no time", "Point it at the program that runs ACTS, or unset it");
    return run;
}

template <class On>
Grid<On> repeatedGrid(On& on, Dataset data, std::size_t events, const Study& study) {
    holdEvents(data, std::vector(events, *data.fullest));
    return buildGrid(on, uploadHits(on, data, {0, events}), uploadPlan(on, planGrid(study, data)));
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
        return acts.seeds.contains({ids.whole(seed.bottom), ids.whole(seed.middle), ids.whole(seed.top)});
    });
    const double share = acts.seeds.empty() ? 1 : static_cast<double>(shared) / acts.seeds.size();
    fmt::print("{} seeds, which include {:.2f}% of ACTS's {}\n", seeds.size(), 100 * share, acts.seeds.size());
    return share;
}

/// The input's last event, at the default cuts, alone and in a batch of copies.
void benchmarkTriplets(Bench& bench) {
    const TripletCuts cuts = deriveTripletCuts({});
    const std::optional<ActsRun> acts = runActs(bench.data()->fullest->hits);
    const std::size_t batch = bench.device().info().prefersSerialLoops() ? 4 : 64;
    for (const auto& [bins, phiBins] : {std::pair(32, 128), std::pair(4, 512)}) {
        const Study study = Study().set(settings::gridBins, bins).set(settings::gridPhiBins, phiBins);
        Host host;
        const Grid<Host> hostGrid = repeatedGrid(host, *bench.data(), 1, study);
        const Stopwatch watch;
        const std::vector<Seed> expected = findTriplets(host, hostGrid, cuts).seeds;
        const double baselineMs = acts ? acts->ms : watch.elapsedMs();
        const bool likeActs = !acts || shareOfActs(*acts, expected, hostGrid.hits.table["hit_id"]) >= leastShareOfActs;
        for (const std::size_t events : {std::size_t{1}, batch}) {
            Stream& stream = bench.stream();
            const Grid<Stream> grid = repeatedGrid(stream, *bench.data(), events, study);
            const std::vector<Seed> seeds = stream.download(findTriplets(stream, grid, cuts).seeds);
            bench.report(
                {.job = fmt::format("triplets {} × {}, each of {} events", bins, phiBins, events),
                 .ms = bench.timeMs([&] { findTriplets(stream, grid, cuts); }, 1) / events,
                 .baseline = acts ? "ACTS, one core" : "reference",
                 .baselineMs = baselineMs,
                 .equal = likeActs && repeatsSeeds(seeds, expected, events, hostGrid.hits.segments.hitCount())});
            if (bench.quick())
                return;
        }
    }
}

} // namespace

SEEDBED_BENCHMARK("triplets", benchmarkTriplets)

} // namespace seedbed::bench
