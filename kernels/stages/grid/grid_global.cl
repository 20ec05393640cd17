// The first step of the `global` strategy. A device-wide prefix sum and a radix sort do the rest.
#include "kernels/stages/grid/grid_input.h"

// One work-item numbers one hit's cell across the batch, and counts it.
kernel void countHitsInCells(GridInput input, global const uint* from, global const uint* segmentStarts,
                             global const LayerBins* layers, global const float* edges, global uint* keys,
                             global uint* counts) {
    const size_t row = itemIndex();
    if (row >= input.hitCount)
        return;
    const uint segment = findRun(segmentStarts, input.segmentCount, row);
    const uint key = segment * input.cellCount + cellOfRow(input, from, layers[segment % input.layerCount], edges, row);
    keys[row] = key;
    atomic_inc(counts + key);
}
