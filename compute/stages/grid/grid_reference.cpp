#include "compute/stages/grid/grid.h"

#include <numeric>

namespace seedbed {
namespace {

/// Calls `visit(row, segment, layer's bins, x, y, z)` for each hit, with x and y measured from the beam.
template <class Visit>
void forEachHit(const Hits<Host>& hits, const GridPlan& plan, const Visit& visit) {
    const auto x = hits.table["x"].values<float>();
    const auto y = hits.table["y"].values<float>();
    const auto z = hits.table["z"].values<float>();
    for (std::uint32_t segment = 0; segment < hits.segments.count(); ++segment)
        for (std::uint32_t row = hits.starts[segment]; row < hits.starts[segment + 1]; ++row)
            visit(row, segment, plan.layerBins[segment % hits.segments.layerCount], x[row] - plan.beam.x,
                  y[row] - plan.beam.y, z[row]);
}

std::vector<std::uint32_t> flagInside(const Hits<Host>& hits, const GridPlan& plan, OutsideCounts& outside) {
    std::vector<std::uint32_t> inside(hits.segments.hitCount());
    forEachHit(hits, plan, [&](std::uint32_t row, std::uint32_t, const LayerBins& layer, float x, float y, float z) {
        const float value = shared::alongAxis(layer, x, y, z);
        if (value < layer.keepFrom)
            ++outside.below;
        else if (value >= layer.keepBelow)
            ++outside.above;
        else
            inside[row] = 1;
    });
    return inside;
}

} // namespace

Grid<Host> buildGrid(Host& host, const Hits<Host>& hits, const Binning<Host>& binning) {
    const GridPlan& plan = *binning.plan;
    Grid<Host> grid{.binning = binning};
    const std::vector<std::uint32_t> inside = flagInside(hits, plan, grid.outside);
    grid.hits = plan.outside == Outside::Drop ? keepHits(host, hits, inside) : hits;

    // Only the edges are consulted, so a comparison with a device also checks its short cut.
    std::vector<std::size_t> cells(grid.hits.segments.hitCount());
    std::vector<std::uint32_t> counts(std::size_t{hits.segments.count()} * plan.cellsPerLayer() + 1);
    forEachHit(grid.hits, plan,
               [&](std::uint32_t row, std::size_t segment, const LayerBins& layer, float x, float y, float z) {
                   const float phi = shared::azimuthOf(x, y);
                   const std::uint32_t bin =
                       shared::searchBin(layer.bins, plan.edges.data(), shared::alongAxis(layer, x, y, z));
                   const std::uint32_t phiBin =
                       phi >= PI_FLOAT ? 0 : shared::searchBin(plan.phi, plan.edges.data(), phi);
                   cells[row] = segment * plan.cellsPerLayer() + bin * plan.phi.count + phiBin;
                   ++counts[cells[row]];
               });

    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    std::vector<std::uint32_t> order(cells.size());
    for (std::uint32_t row = cells.size(); row-- > 0;)
        order[--counts[cells[row]]] = row;
    grid.cellStarts = std::move(counts);
    grid.hits.table = grid.hits.table.gather(order);
    return grid;
}

} // namespace seedbed
