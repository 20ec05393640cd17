#include "compute/base/core/error.h"
#include "compute/base/primitives/compact.h"
#include "compute/base/primitives/numbers.h"
#include "compute/stages/seeding/links.h"
#include "kernels/stages/seeding/link_search.h"

namespace seedbed {
namespace {

using shared::LinkChoice;

shared::LinkSearch linkSearch(const Grid<Stream>& grid, const LinkPlan& plan) {
    const DeviceTable& table = grid.hits.table;
    return {.x = table.offset("x"),
            .y = table.offset("y"),
            .z = table.offset("z"),
            .ids = primitives::planesOf(columnOf(table, "hit_id")),
            .segmentCount = grid.hits.segments.count(),
            .layerCount = grid.hits.segments.layerCount,
            .cellCount = grid.plan().cellsPerLayer(),
            .phi = grid.plan().phi,
            .beam = grid.plan().beam,
            .cuts = plan.cuts};
}

/// No launch runs for long, however crowded the windows: hits go in slices, and a slice's crowded hits take as many
/// rounds as the busiest needs.
Buffer<LinkChoice> chooseLinks(Stream& stream, const Grid<Stream>& grid, const LinkPlan& plan,
                               const MiddleCounts<Stream>& middles, const std::stop_token& stop) {
    constexpr std::uint64_t smallestSlice = 4096; // fewer hits leave much of a GPU idle
    const LinkTuning tuning = plan.tuning.value_or(tuningFor(stream.info()).links);
    const std::uint32_t hitCount = grid.hits.segments.hitCount();
    const std::uint64_t largestLayer = grid.hits.segments.sizeOf(grid.hits.largestFirst.front());
    const std::uint64_t stepsPerTile = std::uint64_t{tuning.tileSide} * (2 + tuning.tileSide / tuning.pairsPerStep);
    const std::uint64_t hitsPerLaunch = tuning.stepsPerLaunch / std::max(largestLayer, stepsPerTile);
    const std::uint32_t slice = std::min<std::uint64_t>(hitCount, std::max(hitsPerLaunch, smallestSlice));

    const shared::LinkSearch search = linkSearch(grid, plan);
    const auto alongR = stream.upload(plan.alongR);
    const auto launch = [&](std::string_view kernel, Shape shape, const auto&... arguments) {
        throwIfStopped(stop);
        stream.launch({"stages/seeding/links.cl", kernel}, shape, search, grid.hits.table.words(), grid.hits.starts,
                      grid.binning.layerBins, grid.binning.edges, grid.cellStarts, alongR, arguments...);
    };
    auto choices = stream.allocate<LinkChoice>(hitCount);
    const auto crowded = stream.allocate<std::uint32_t>(slice);
    const auto chooseCrowded = [&](std::uint64_t count) {
        const std::uint32_t tilesPerRound =
            divideUp(tuning.stepsPerLaunch, std::max(count, smallestSlice) * stepsPerTile);
        const auto unfinished = stream.zeros<std::uint32_t>(1);
        for (std::uint32_t round = 0; round == 0 || stream.download(unfinished).front() == round; ++round)
            launch("chooseCrowdedLinks", Shape::groups(count, tuning.groupSize), crowded, tuning.tileSide,
                   tilesPerRound, round, choices, unfinished, LocalMemory{tuning.tileSide * sizeof(shared::LinkVector)},
                   LocalMemory{tuning.tileSide * sizeof(std::uint32_t)},
                   LocalMemory{tuning.groupSize * sizeof(LinkChoice)});
    };
    for (std::uint32_t first = 0; first < hitCount; first += slice) {
        const std::uint32_t end = std::min(hitCount, first + slice);
        const auto crowdedCount = stream.zeros<std::uint32_t>(1);
        launch("chooseLinks", Shape::items(end - first), first, end, tuning.mostStepsAlone, choices, middles.isMiddle,
               middles.bottomPairs, middles.topPairs, crowded, crowdedCount);
        if (const std::uint32_t count = stream.download(crowdedCount).front(); count > 0)
            chooseCrowded(count);
    }
    return choices;
}

} // namespace

FoundSeeds<Stream> findLinks(Stream& stream, const Grid<Stream>& grid, const LinkPlan& plan,
                             const std::stop_token& stop) {
    const Segments& segments = grid.hits.segments;
    const std::uint32_t hitCount = segments.hitCount();
    FoundSeeds<Stream> found{
        .pairs = std::vector<std::uint64_t>(segments.eventCount()),
        .triplets = std::vector<std::uint64_t>(segments.eventCount()),
        .middles = {stream.allocate<std::uint32_t>(hitCount), stream.allocate<std::uint32_t>(hitCount),
                    stream.allocate<std::uint32_t>(hitCount), stream.allocate<std::uint64_t>(hitCount)},
        .nextInChain = stream.allocate<std::uint32_t>(hitCount)};
    if (hitCount == 0)
        return found;
    const auto choices = chooseLinks(stream, grid, plan, found.middles, stop);

    const auto isStart = stream.allocate<std::uint32_t>(hitCount);
    const auto totals = stream.allocate<std::uint64_t>(2 * segments.count());
    const std::size_t group = stream.info().prefersSerialLoops() ? 1 : stream.workGroup();
    stream.launch({"stages/seeding/link_chains.cl", "markStartHits"}, Shape::groups(segments.count(), group),
                  grid.hits.starts, choices, found.middles.bottomPairs, found.middles.topPairs, found.middles.triplets,
                  isStart, found.nextInChain, totals, LocalMemory{group * sizeof(std::uint64_t)});
    const auto startHits = compact(stream, isStart);
    found.seeds = stream.allocate<Seed>(startHits.size());
    stream.launch({"stages/seeding/link_chains.cl", "followChains"}, Shape::items(startHits.size()), startHits,
                  static_cast<std::uint32_t>(startHits.size()), choices, found.seeds);

    const std::vector<std::uint64_t> bySegment = stream.download(totals);
    for (std::size_t segment = 0; segment < segments.count(); ++segment) {
        found.pairs[segment / segments.layerCount] += bySegment[2 * segment];
        found.triplets[segment / segments.layerCount] += bySegment[2 * segment + 1];
    }
    return found;
}

} // namespace seedbed
