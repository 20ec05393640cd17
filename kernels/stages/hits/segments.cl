#include "kernels/base/core/binning.h"

// One work-item counts the kept rows before one segment's start.
kernel void shrinkSegments(global const uint* starts, uint count, global const uint* keptRows, uint keptCount,
                           global uint* newStarts) {
    const size_t i = itemIndex();
    if (i >= count)
        return;
    const uint start = starts[i];
    newStarts[i] = keptCount == 0 || keptRows[0] >= start ? 0 : findRun(keptRows, keptCount, start - 1) + 1;
}

// One work-item writes one hit's event number and layer, which are the table's first three planes.
kernel void labelHits(global const uint* starts, uint segmentCount, uint layerCount, global const ulong* eventNumbers,
                      global uint* table, ulong stride) {
    const size_t row = itemIndex();
    if (row >= starts[segmentCount])
        return;
    const uint segment = findRun(starts, segmentCount, row);
    const ulong number = eventNumbers[segment / layerCount];
    table[row] = (uint)number;
    table[stride + row] = (uint)(number >> 32);
    table[2 * stride + row] = segment % layerCount;
}
