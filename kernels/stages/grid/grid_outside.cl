#include "kernels/stages/grid/grid_input.h"

// One work-item flags one hit as inside the user's range or not. `totals` counts those below, then those above.
kernel void flagHitsInside(GridInput input, global const uint* from, global const uint* segmentStarts,
                           global const LayerBins* layers, global const float* edges, global uint* inside,
                           global uint* totals) {
    local uint counts[2];
    if (get_local_id(0) == 0)
        counts[0] = counts[1] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    const size_t row = itemIndex();
    if (row < input.hitCount) {
        const LayerBins layer = layers[findRun(segmentStarts, input.segmentCount, row) % input.layerCount];
        const float value = alongAxis(layer, as_float(from[input.x + row]) - input.beam.x,
                                      as_float(from[input.y + row]) - input.beam.y, as_float(from[input.z + row]));
        const bool outside = value < layer.keepFrom || value >= layer.keepBelow;
        inside[row] = !outside;
        if (outside)
            atomic_inc(counts + (value >= layer.keepBelow));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        atomic_add(totals, counts[0]);
        atomic_add(totals + 1, counts[1]);
    }
}
