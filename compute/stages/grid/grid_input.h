#pragma once

#include "compute/stages/grid/grid.h"
#include "kernels/stages/grid/grid_input.h"

namespace seedbed {

inline shared::GridInput gridInput(const Hits<Stream>& hits, const GridPlan& plan) {
    return {.x = hits.table.offset("x"),
            .y = hits.table.offset("y"),
            .z = hits.table.offset("z"),
            .stride = hits.table.stride(),
            .planeCount = hits.table.planeCount(),
            .hitCount = hits.segments.hitCount(),
            .segmentCount = hits.segments.count(),
            .layerCount = hits.segments.layerCount,
            .cellCount = plan.cellsPerLayer(),
            .phi = plan.phi,
            .beam = plan.beam};
}

/// Launches a kernel that bins hits, giving it the five arguments that they all begin with.
template <class... Arguments>
void launchOnHits(Stream& stream, const Kernel& kernel, Shape shape, const Hits<Stream>& hits,
                  const Binning<Stream>& binning, const Arguments&... more) {
    stream.launch(kernel, shape, gridInput(hits, *binning.plan), hits.table.words(), hits.starts, binning.layerBins,
                  binning.edges, more...);
}

} // namespace seedbed
