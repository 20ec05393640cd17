#include "compute/stages/grid/radial_bands.h"

#include "kernels/base/core/polar.h"

#include <numbers>
#include <numeric>

namespace seedbed {
namespace {

constexpr std::uint32_t bandCount = 32;
constexpr const char* formerRowColumn = "former row";

GridPlan planBands(const GridPlan& former, std::span<const float> z) {
    GridPlan plan{.beam = former.beam, .bins = former.bins};
    plan.phi = appendBins(plan.edges, former.phi.count, -std::numbers::pi, std::numbers::pi);
    float reach = 1;
    for (const float value : z)
        reach = std::max(reach, std::abs(value));
    const LayerBins bins{.bins = appendBins(plan.edges, plan.bins, -reach, reach),
                         .alongR = 0,
                         .keepFrom = -INFINITY,
                         .keepBelow = INFINITY};
    for (std::uint32_t band = 0; band < bandCount; ++band) {
        plan.layers.push_back({.layerId = band, .axis = Axis::Z, .min = -reach, .max = reach});
        plan.layerBins.push_back(bins);
    }
    return plan;
}

} // namespace

template <class Backend>
BandedGrid<Backend> inRadialBands(Backend& backend, const Grid<Backend>& grid) {
    Table table = download(backend, grid.hits.table);
    const auto x = table["x"].values<float>(), y = table["y"].values<float>();
    const Beam beam = grid.plan().beam;
    std::vector<float> radii(x.size());
    for (std::size_t row = 0; row < x.size(); ++row)
        radii[row] = shared::radiusOf(x[row] - beam.x, y[row] - beam.y);

    const Segments& former = grid.hits.segments;
    Segments bands{former.eventNumbers, bandCount};
    std::vector<std::uint32_t> order(radii.size());
    std::iota(order.begin(), order.end(), 0);
    for (std::uint32_t event = 0; event < former.eventCount(); ++event) {
        const std::uint32_t first = former.eventStart(event), count = former.eventStart(event + 1) - first;
        std::ranges::stable_sort(std::span(order).subspan(first, count), {},
                                 [&](std::uint32_t row) { return radii[row]; });
        for (std::uint64_t band = 1; band <= bandCount; ++band)
            bands.starts.push_back(first + count * band / bandCount);
    }
    table = table.gather(order);
    table.set(formerRowColumn, std::move(order));

    const Binning<Backend> binning = uploadPlan(backend, planBands(grid.plan(), table["z"].values<float>()));
    Grid<Backend> banded = buildGrid(backend, makeHits(backend, upload(backend, table), std::move(bands)), binning);
    const Table sorted = download(backend, banded.hits.table);
    const auto rows = sorted[formerRowColumn].values<std::uint32_t>();
    return {std::move(banded), {rows.begin(), rows.end()}};
}

template BandedGrid<Host> inRadialBands(Host&, const Grid<Host>&);
template BandedGrid<Stream> inRadialBands(Stream&, const Grid<Stream>&);

} // namespace seedbed
