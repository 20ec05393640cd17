#include "compute/stages/grid/grid_input.h"
#include "tests/bench/bench.h"
#include "tests/bench/grid_baselines.h"

#include <fmt/core.h>

namespace seedbed::bench {
namespace {

bool sameSort(const shared::GridInput& input, const SortedWords& one, const SortedWords& other) {
    for (std::size_t first = 0; first < one.words.size(); first += input.stride)
        if (!std::equal(&one.words[first], &one.words[first] + input.hitCount, &other.words[first]))
            return false;
    return one.cellStarts == other.cellStarts;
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
    for (const CubSort sort : {CubSort::Integer, CubSort::Segmented}) {
        if (!cub.canUse(sort))
            continue;
        line.baseline = sort == CubSort::Integer ? "CUB radix sort" : "CUB segmented";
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
    std::vector<Event> events;
    while (events.size() < count)
        events.push_back(*data.event(events.size() % data.events.size()));
    holdEvents(repeated, std::move(events));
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
