#pragma once

#include "compute/grid/hits.h"
#include "compute/grid/plan.h"

namespace seedbed {

/// A plan, with its arrays where kernels can read them.
template <class On>
struct Binning {
    std::shared_ptr<const GridPlan> plan;
    typename On::template Array<LayerBins> layerBins;
    typename On::template Array<float> edges;
};

template <class On>
Binning<On> uploadPlan(On& on, GridPlan plan) {
    const auto kept = std::make_shared<const GridPlan>(std::move(plan));
    return {kept, on.upload(kept->layerBins), on.upload(kept->edges)};
}

/// The hits outside the ranges that the user set.
struct OutsideCounts {
    std::uint64_t below = 0;
    std::uint64_t above = 0;

    bool operator==(const OutsideCounts&) const = default;
};

template <class On>
struct Grid {
    Binning<On> binning;
    Hits<On> hits; ///< ordered by event, layer, cell, then as they came
    /// The first row of cell c of segment s is at `s * cellsPerLayer + c`. The number of hits follows the last.
    typename On::template Array<std::uint32_t> cellStarts;
    OutsideCounts outside;
    Strategy strategy = Strategy::Global; ///< the one that ran; the reference counts as global

    const GridPlan& plan() const { return *binning.plan; }
};

/// Sorts every layer of every event into its cells. The device version returns before the device has finished.
Grid<Host> buildGrid(Host& host, const Hits<Host>& hits, const Binning<Host>& binning);
Grid<Stream> buildGrid(Stream& stream, const Hits<Stream>& hits, const Binning<Stream>& binning);

} // namespace seedbed
