#include "compute/grid/grid_input.h"
#include "tests/bench/bench.h"
#include "tests/bench/grid_cub.h"

#include <fmt/core.h>

#include <numeric>
#include <sstream>

namespace seedbed::bench {
namespace {

using Words = std::vector<std::uint32_t>;

/// What a grid build gives: the sorted planes and the cells' starts.
struct SortedWords {
    Words words;
    Words cellStarts;
};

bool sameSort(const shared::GridInput& input, const SortedWords& one, const SortedWords& other) {
    for (std::size_t first = 0; first < one.words.size(); first += input.stride)
        if (!std::equal(&one.words[first], &one.words[first] + input.hitCount, &other.words[first]))
            return false;
    return one.cellStarts == other.cellStarts;
}

// The baseline on a CPU: a counting sort on one core, a layer at a time so that it stays in cache, with its cells
// worked out in vector registers.

#ifdef __x86_64__
#define VECTORISED                                                                                                     \
    __attribute__((target("avx2,fma"), optimize("O3", "no-trapping-math", "fp-contract=off", "no-math-errno"), flatten))
#endif
#if !defined(VECTORISED) || defined(__clang__)
#undef VECTORISED
#define VECTORISED
#endif

template <bool alongR>
VECTORISED void guessCells(shared::GridInput input, Bins bins, const std::uint32_t* from, std::size_t count,
                           std::uint32_t* __restrict cells) {
    using namespace shared;
    for (std::size_t i = 0; i < count; ++i) {
        const float x = as_float(from[input.x + i]) - input.beam.x;
        const float y = as_float(from[input.y + i]) - input.beam.y;
        const std::uint32_t bin = guessBin(bins, alongR ? radiusOf(x, y) : as_float(from[input.z + i]));
        const std::uint32_t phiBin = guessBin(input.phi, azimuthOf(x, y));
        cells[i] = std::max(bin, phiBin) == UNSURE ? UNSURE : bin * input.phi.count + phiBin;
    }
}

void countingSort(const GridJob& job, SortedWords& sorted) {
    const shared::GridInput input = job.input;
    Words places;
    for (std::size_t segment = 0; segment < input.segmentCount; ++segment) {
        const std::uint32_t first = job.segmentStarts[segment];
        const std::uint32_t* from = job.words.data() + first;
        const LayerBins& layer = job.layers[segment % input.layerCount];
        std::uint32_t* starts = &sorted.cellStarts[segment * input.cellCount];
        places.resize(job.segmentStarts[segment + 1] - first);
        (layer.alongR ? guessCells<true> : guessCells<false>)(input, layer.bins, from, places.size(), places.data());
        std::fill_n(starts, input.cellCount, 0);
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (places[i] == UNSURE)
                places[i] = shared::cellOfRow(input, from, layer, job.edges.data(), i);
            ++starts[places[i]];
        }
        std::inclusive_scan(starts, starts + input.cellCount, starts, std::plus(), first);
        for (std::size_t i = places.size(); i-- > 0;)
            places[i] = --starts[places[i]];
        for (std::size_t plane = 0; plane < job.words.size(); plane += input.stride)
            for (std::size_t i = 0; i < places.size(); ++i)
                sorted.words[plane + places[i]] = from[plane + i];
    }
    sorted.cellStarts.back() = input.hitCount;
}

void measureCountingSort(Bench& bench, const GridJob& job, const SortedWords& ours, int launches, Measurement line) {
    SortedWords theirs{Words(ours.words.size()), Words(ours.cellStarts.size())};
    line.baseline = "counting sort";
    line.baselineMs = bench.timeMs([&] { countingSort(job, theirs); }, [] {}, launches);
    line.equal = sameSort(job.input, ours, theirs);
    bench.report(line);
}

#ifdef SEEDBED_CUB
void measureCub(Bench& bench, const GridJob& job, const SortedWords& ours, int launches, Measurement line) {
    CubGrid cub(job);
    for (const CubSort sort : {CubSort::Whole, CubSort::Segmented}) {
        if (!cub.canUse(sort))
            continue;
        line.baseline = sort == CubSort::Whole ? "CUB radix sort" : "CUB segmented";
        line.baselineMs = bench.timeMs([&] { cub.launch(sort); }, CubGrid::wait, launches);
        line.equal = sameSort(job.input, ours, {cub.sortedWords(), cub.cellStarts()});
        bench.report(line);
    }
}
#endif

void measureGrid(Bench& bench, const Hits<Stream>& hits, GridJob& job, std::int64_t bins, std::int64_t phiBins) {
    Stream& stream = bench.stream();
    const Study study = Study().set(settings::gridBins, bins).set(settings::gridPhiBins, phiBins);
    const Binning<Stream> binning = uploadPlan(stream, planGrid(study, *bench.data()));
    job.input = gridInput(hits, *binning.plan);
    job.layers = binning.plan->layerBins;
    job.edges = binning.plan->edges;

    // One event is timed from the call to the end of the wait.
    const int launches = hits.segments.eventCount() == 1 ? 1 : (bench.hasCub() ? 20 : 2);
    Measurement line{.job = fmt::format("grid {} × {}, {} events", bins, phiBins, hits.segments.eventCount())};
    if (const char* all = std::getenv("SWEEP")) {
        std::istringstream in(all);
        for (std::string one; std::getline(in, one, ';');) {
            setenv("SWEEP_CLASSES", one.c_str(), 1);
            try {
                fmt::print("   {:.4f}  {}\n", bench.timeMs([&] { buildGrid(stream, hits, binning); }, launches), one);
            } catch (const std::exception& e) {
                fmt::print("{} {}\n", one, e.what());
            }
        }
        unsetenv("SWEEP_CLASSES");
    }
    line.ms = bench.timeMs([&] { buildGrid(stream, hits, binning); }, launches);
    const Grid<Stream> grid = buildGrid(stream, hits, binning);
    const SortedWords ours{stream.download(grid.hits.table.words()), stream.download(grid.cellStarts)};
    line.floorMs = bench.floorMs(2 * hits.table.words().bytes() + grid.cellStarts.bytes());
#ifdef SEEDBED_CUB
    if (bench.hasCub())
        return measureCub(bench, job, ours, launches, line);
#endif
    measureCountingSort(bench, job, ours, launches, line);
}

/// The input's events, repeated in turn.
Dataset repeatEvents(const Dataset& data, std::size_t count) {
    Dataset repeated = data;
    repeated.events.clear();
    for (std::size_t i = 0; i < count; ++i)
        repeated.events.push_back(data.events[i % data.events.size()]);
    return repeated;
}

void benchmarkGrid(Bench& bench) {
    for (const std::size_t events : {1, 100, 1000}) {
        if ((events > 1 && bench.quick()) || (events > 100 && !bench.hasCub()))
            break;
        // The last event, because that is the larger one in the public TrackML sample.
        const Dataset data = repeatEvents(*bench.data(), events + bench.data()->events.size() - 1);
        const Hits<Stream> hits = uploadHits(bench.stream(), data, {data.events.size() - events, data.events.size()});
        GridJob job{.words = bench.stream().download(hits.table.words()), .segmentStarts = hits.segments.starts};
        measureGrid(bench, hits, job, 16, 64);
        measureGrid(bench, hits, job, 64, 256);
    }
}

} // namespace

SEEDBED_BENCHMARK("grid", benchmarkGrid)

} // namespace seedbed::bench
