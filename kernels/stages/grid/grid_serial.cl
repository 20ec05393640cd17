// The `global` strategy as a CPU likes it: one work-item makes a counting sort of one layer of one event.
#include "kernels/stages/grid/grid_input.h"

// Free of branches, so that it vectorises. `alongR` is a constant at each call.
SHARED void guessCells(GridInput input, global const uint* from, Bins bins, bool alongR, size_t count,
                       global uint* cells) {
    for (size_t i = 0; i < count; ++i) {
        const float x = as_float(from[input.x + i]) - input.beam.x;
        const float y = as_float(from[input.y + i]) - input.beam.y;
        const uint bin = guessBin(bins, alongR ? radiusOf(x, y) : as_float(from[input.z + i]));
        const uint phiBin = guessBin(input.phi, azimuthOf(x, y));
        cells[i] = (bin == UNSURE) | (phiBin == UNSURE) ? UNSURE : bin * input.phi.count + phiBin;
    }
}

kernel __attribute__((reqd_work_group_size(1, 1, 1))) void
sortLayerSerially(GridInput input, global const uint* restrict from, global const uint* restrict segmentStarts,
                  global const LayerBins* restrict layers, global const float* restrict edges,
                  global uint* restrict places, global uint* restrict to, global uint* restrict cellStarts) {
    const uint segment = groupIndex();
    const uint first = segmentStarts[segment];
    const size_t count = segmentStarts[segment + 1] - first;
    const LayerBins layer = layers[segment % input.layerCount];
    from += first;
    places += first;
    cellStarts += (ulong)segment * input.cellCount;

    if (layer.alongR)
        guessCells(input, from, layer.bins, true, count, places);
    else
        guessCells(input, from, layer.bins, false, count, places);
    for (size_t cell = 0; cell < input.cellCount; ++cell)
        cellStarts[cell] = 0;
    for (size_t i = 0; i < count; ++i) {
        if (places[i] == UNSURE)
            places[i] = cellOfRow(input, from, layer, edges, i);
        ++cellStarts[places[i]];
    }

    // Filling each cell from its end, last hit first, keeps the input's order and leaves the starts behind.
    uint end = first;
    for (size_t cell = 0; cell < input.cellCount; ++cell)
        cellStarts[cell] = end += cellStarts[cell];
    if (segment + 1 == input.segmentCount)
        cellStarts[input.cellCount] = end;
    for (size_t i = count; i-- > 0;)
        places[i] = --cellStarts[places[i]];

    for (uint plane = 0; plane < input.planeCount; ++plane, from += input.stride, to += input.stride)
        for (size_t i = 0; i < count; ++i)
            to[places[i]] = from[i];
}
