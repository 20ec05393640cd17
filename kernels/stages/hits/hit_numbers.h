// Reads a column that the hits may lack, of any type, as floats.
#pragma once

#include "kernels/base/core/elementary.h"
#include "kernels/base/core/numbers.h"

/// The type of the Planes of a column that the hits lack.
#define NO_SUCH_COLUMN 0xffu

#ifdef __OPENCL_VERSION__

/// NaN if there is no such column.
SHARED float numberAt(global const uint* words, Planes column, uint row) {
    if (column.type == NO_SUCH_COLUMN)
        return NAN;
    const uint low = words[column.low + row];
    const ulong wide = upsample(words[column.high + row], low);
    switch (column.type) {
    case NumberReal:
        return as_float(low);
    case NumberDouble:
        return narrowedDouble(wide);
    case NumberInt32:
        return (float)as_int(low);
    case NumberUInt32:
        return (float)low;
    case NumberInt64:
        return (float)as_long(wide);
    default:
        return (float)wide;
    }
}

#endif
