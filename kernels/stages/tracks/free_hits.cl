#include "kernels/base/core/portable.h"

// `ranks` counts the free hits before each row. One work-item moves the start of one cell, of one segment, and lists
// one row, as far as there are any of those left.
kernel void shrinkGrid(global const uint* restrict ranks, uint rowCount, global const uint* restrict cellStarts,
                       ulong cellCount, global const uint* restrict segmentStarts, uint segmentCount,
                       global uint* restrict freeCellStarts, global uint* restrict freeSegmentStarts,
                       global uint* restrict rows) {
    const size_t i = itemIndex();
    if (i <= cellCount)
        freeCellStarts[i] = ranks[cellStarts[i]];
    if (i <= segmentCount)
        freeSegmentStarts[i] = ranks[segmentStarts[i]];
    if (i < rowCount && ranks[i + 1] != ranks[i])
        rows[ranks[i]] = i;
}

kernel void listAllRows(uint count, global uint* restrict rows) {
    const uint row = itemIndex();
    if (row < count)
        rows[row] = row;
}
