// The `hits` and `cells` tables. Both begin with four planes: the event number's two, the layer and the cell.
#include "kernels/stages/grid/grid_input.h"

// One work-item writes one hit's cell, given its layer.
kernel void labelCells(GridInput input, global const uint* from, global const uint* segmentStarts,
                       global const LayerBins* layers, global const float* edges, global uint* hits) {
    const size_t row = itemIndex();
    if (row < input.hitCount)
        hits[3 * input.stride + row] = cellOfRow(input, from, layers[hits[2 * input.stride + row]], edges, row);
}

kernel void flagFirstHitsOfCells(global const uint* hits, uint hitCount, ulong stride, global uint* flags) {
    const size_t row = itemIndex();
    if (row >= hitCount)
        return;
    const size_t before = row == 0 ? 0 : row - 1;
    uint change = row == 0;
    for (uint plane = 0; plane < 4; ++plane)
        change |= hits[plane * stride + row] ^ hits[plane * stride + before];
    flags[row] = change != 0;
}

// One work-item describes one occupied cell, given its first hit.
kernel void describeCells(GridInput input, global const uint* hits, global const uint* segmentStarts,
                          global const uint* cellStarts, global const uint* firstHits, uint count, global uint* cells,
                          ulong stride) {
    const size_t i = itemIndex();
    if (i >= count)
        return;
    const uint row = firstHits[i];
    for (uint plane = 0; plane < 4; ++plane)
        cells[plane * stride + i] = hits[plane * input.stride + row];
    const uint cell = hits[3 * input.stride + row];
    const uint segment = findRun(segmentStarts, input.segmentCount, row);
    cellStarts += (ulong)segment * input.cellCount + cell;
    cells[4 * stride + i] = cell / input.phi.count;
    cells[5 * stride + i] = cell % input.phi.count;
    cells[6 * stride + i] = cellStarts[0] - segmentStarts[segment - segment % input.layerCount];
    cells[7 * stride + i] = cellStarts[1] - cellStarts[0];
}
