#include "kernels/base/core/portable.h"

// One work-item copies one row, from every plane.
kernel void gatherRows(global const uint* restrict rows, uint count, global const uint* restrict from, ulong fromStride,
                       uint planeCount, global uint* restrict to, ulong toStride) {
    const size_t i = itemIndex();
    if (i >= count)
        return;
    const uint row = rows[i];
    for (uint plane = 0; plane < planeCount; ++plane)
        to[plane * toStride + i] = from[plane * fromStride + row];
}
