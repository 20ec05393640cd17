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

} // namespace seedbed
