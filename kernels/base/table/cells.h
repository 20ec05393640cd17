// For kernels that write a DeviceTable row by row.
#pragma once

#include "kernels/base/core/portable.h"

/// Writes a value in its one or two planes, and returns the same row of the next plane.
SHARED global uint* put(global uint* cell, ulong stride, ulong value, bool isWide) {
    cell[0] = (uint)value;
    if (isWide)
        cell[stride] = (uint)(value >> 32);
    return cell + (isWide ? 2 : 1) * stride;
}
