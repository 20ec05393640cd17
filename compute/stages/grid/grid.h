#pragma once

#include "compute/stages/grid/plan.h"
#include "compute/stages/hits/hits.h"

namespace seedbed {

/// A plan, with its arrays where kernels can read them.
template <class Backend>
struct Binning {
    std::shared_ptr<const GridPlan> plan;
    typename Backend::template Array<LayerBins> layerBins;
    typename Backend::template Array<float> edges;
};

template <class Backend>
Binning<Backend> uploadPlan(Backend& backend, GridPlan plan) {
    const auto kept = std::make_shared<const GridPlan>(std::move(plan));
    return {kept, backend.upload(kept->layerBins), backend.upload(kept->edges)};
}

/// The hits outside the ranges that the user set.
struct OutsideCounts {
    std::uint64_t below = 0;
    std::uint64_t above = 0;

    bool operator==(const OutsideCounts&) const = default;
};

template <class Backend>
struct Grid {
    Binning<Backend> binning;
    Hits<Backend> hits; ///< ordered by event, layer, cell, then as they came
    /// The first row of cell c of segment s is at `s * cellsPerLayer + c`. The number of hits follows the last.
    typename Backend::template Array<std::uint32_t> cellStarts;
    OutsideCounts outside;
    Strategy strategy = Strategy::Global; ///< the one that ran; the reference counts as global

    const GridPlan& plan() const { return *binning.plan; }
};

/// Sorts every layer of every event into its cells. The device version returns before the device has finished.
Grid<Host> buildGrid(Host& host, const Hits<Host>& hits, const Binning<Host>& binning);
Grid<Stream> buildGrid(Stream& stream, const Hits<Stream>& hits, const Binning<Stream>& binning);

} // namespace seedbed
