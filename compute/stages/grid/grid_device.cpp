#include "compute/base/primitives/compact.h"
#include "compute/base/primitives/scan.h"
#include "compute/base/primitives/sort.h"
#include "compute/stages/grid/grid.h"
#include "compute/stages/grid/grid_input.h"
#include "compute/stages/grid/strategy.h"
#include "compute/stages/grid/tables.h"

#include <fmt/core.h>

#include <bit>

namespace seedbed {
namespace {

/// Launches a kernel that bins hits, giving it the five arguments that they all begin with.
template <class... Arguments>
void launchOnHits(Stream& stream, const Kernel& kernel, Shape shape, const Hits<Stream>& hits,
                  const Binning<Stream>& binning, const Arguments&... more) {
    stream.launch(kernel, shape, gridInput(hits, *binning.plan), hits.table.words(), hits.starts, binning.layerBins,
                  binning.edges, more...);
}

Kernel localKernel(WorkTile size) {
    return {"stages/grid/grid_local.cl", "sortLayerLocally",
            fmt::format("-DGROUP_SIZE={} -DITEMS={}{}", size.groupSize, size.itemsPerWorkItem,
                        registerOption(size.registers))};
}

// Each of these fills grid.cellStarts, and returns the sorted table.

DeviceTable sortLocally(Stream& stream, const Grid<Stream>& grid) {
    const Hits<Stream>& hits = grid.hits;
    const auto sizeOf = [&](std::uint32_t segment) { return hits.segments.sizeOf(segment); };
    const std::span<const WorkTile> classes = tuningFor(stream.info()).grid.sizeClasses;
    DeviceTable sorted(stream, hits.table.schema(), hits.table.rowCount());
    for (std::uint32_t first = 0, end = 0; first < hits.segments.count(); first = end) {
        const std::uint32_t largest = sizeOf(hits.largestFirst[first]);
        const auto size = std::ranges::lower_bound(classes, largest, {}, hitCapacity);
        // If every layer that is left can have a compute unit to itself, a further launch would only add its delay.
        end = hits.segments.count();
        if (size != classes.begin() && end - first > stream.info().computeUnits)
            end = std::ranges::lower_bound(hits.largestFirst, hitCapacity(*std::prev(size)), std::greater(), sizeOf) -
                  hits.largestFirst.begin();
        launchOnHits(stream, localKernel(*size), Shape::groups(end - first, size->groupSize), hits, grid.binning,
                     hits.launchOrder, first, sorted.words(), grid.cellStarts,
                     LocalMemory{4 * localWords({grid.plan().cellsPerLayer(), largest})});
    }
    return sorted;
}

DeviceTable sortWithLocalCounters(Stream& stream, const Grid<Stream>& grid) {
    const auto perHit = [&] { return stream.allocate<std::uint32_t>(grid.hits.segments.hitCount()); };
    const std::uint32_t groupSize = tuningFor(stream.info()).grid.mixedGroupSize;
    const Buffer<std::uint32_t> order = perHit();
    launchOnHits(stream, {"stages/grid/grid_mixed.cl", "orderLayer", fmt::format("-DGROUP_SIZE={}", groupSize)},
                 Shape::groups(grid.hits.segments.count(), groupSize), grid.hits, grid.binning, grid.hits.launchOrder,
                 perHit(), perHit(), order, grid.cellStarts, LocalMemory{std::size_t{4} * grid.plan().cellsPerLayer()});
    return gather(stream, grid.hits.table, order);
}

DeviceTable sortGlobally(Stream& stream, const Grid<Stream>& grid) {
    const auto keys = stream.allocate<std::uint32_t>(grid.hits.segments.hitCount());
    stream.fill(grid.cellStarts, 0);
    launchOnHits(stream, {"stages/grid/grid_global.cl", "countHitsInCells"}, Shape::items(keys.size()), grid.hits,
                 grid.binning, keys, grid.cellStarts);
    exclusiveScan(stream, grid.cellStarts, grid.cellStarts);
    return gather(stream, grid.hits.table,
                  sortPairs(stream, keys, {}, std::bit_width(grid.cellStarts.size() - 1)).values);
}

DeviceTable sortSerially(Stream& stream, const Grid<Stream>& grid) {
    DeviceTable sorted(stream, grid.hits.table.schema(), grid.hits.table.rowCount());
    launchOnHits(stream, {"stages/grid/grid_serial.cl", "sortLayerSerially"},
                 Shape::groups(grid.hits.segments.count(), 1), grid.hits, grid.binning,
                 stream.allocate<std::uint32_t>(sorted.rowCount()), sorted.words(), grid.cellStarts);
    return sorted;
}

void applyUserRanges(Stream& stream, Grid<Stream>& grid) {
    const auto isLimited = [](const LayerBins& layer) {
        return std::isfinite(layer.keepFrom) || std::isfinite(layer.keepBelow);
    };
    if (std::ranges::none_of(grid.plan().layerBins, isLimited))
        return;
    const auto inside = stream.allocate<std::uint32_t>(grid.hits.segments.hitCount());
    const auto totals = stream.zeros<std::uint32_t>(2);
    launchOnHits(stream, {"stages/grid/grid_outside.cl", "flagHitsInside"}, Shape::items(inside.size()), grid.hits,
                 grid.binning, inside, totals);
    const std::vector<std::uint32_t> counts = stream.download(totals);
    grid.outside = {counts[0], counts[1]};
    if (grid.plan().outside == Outside::Drop && grid.outside != OutsideCounts())
        grid.hits = keepHits(stream, grid.hits, inside);
}

} // namespace

Grid<Stream> buildGrid(Stream& stream, const Hits<Stream>& hits, const Binning<Stream>& binning) {
    Grid<Stream> grid{.binning = binning, .hits = hits};
    const std::uint32_t cells = grid.plan().cellsPerLayer();
    if (hits.segments.count() == 0) {
        grid.cellStarts = stream.zeros<std::uint32_t>(1);
        return grid;
    }
    applyUserRanges(stream, grid);
    grid.cellStarts = stream.allocate<std::uint32_t>(std::size_t{hits.segments.count()} * cells + 1);

    const GridLoad load{cells, grid.hits.segments.sizeOf(grid.hits.largestFirst.front())};
    grid.strategy = grid.plan().strategy == Strategy::Auto ? chooseStrategy(load, stream.info()) : grid.plan().strategy;
    if (!fits(grid.strategy, load, stream.info()))
        throw std::logic_error("a grid strategy that does not fit got past validation");
    if (grid.strategy == Strategy::Local)
        grid.hits.table = sortLocally(stream, grid);
    else if (grid.strategy == Strategy::Mixed)
        grid.hits.table = sortWithLocalCounters(stream, grid);
    else
        grid.hits.table = stream.info().prefersSerialLoops() ? sortSerially(stream, grid) : sortGlobally(stream, grid);
    return grid;
}

DeviceTable hitsTable(Stream& stream, const Grid<Stream>& grid) {
    DeviceTable table = labelInto(stream, grid.hits, hitsSchema(grid.hits.table.schema()));
    launchOnHits(stream, {"stages/grid/grid_tables.cl", "labelCells"}, Shape::items(table.rowCount()), grid.hits,
                 grid.binning, table.words());
    return table;
}

DeviceTable cellsTable(Stream& stream, const Grid<Stream>& grid, const DeviceTable& hits) {
    const auto flags = stream.allocate<std::uint32_t>(hits.rowCount());
    stream.launch({"stages/grid/grid_tables.cl", "flagFirstHitsOfCells"}, Shape::items(flags.size()), hits.words(),
                  hits.rowCount(), hits.stride(), flags);
    const Buffer<std::uint32_t> firstHits = compact(stream, flags);
    DeviceTable cells(stream, cellsSchema(), firstHits.size());
    stream.launch({"stages/grid/grid_tables.cl", "describeCells"}, Shape::items(cells.rowCount()),
                  gridInput(grid.hits, grid.plan()), hits.words(), grid.hits.starts, grid.cellStarts, firstHits,
                  cells.rowCount(), cells.words(), cells.stride());
    return cells;
}

} // namespace seedbed
