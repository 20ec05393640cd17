// The key that `bin(…)` gives a value.
#pragma once

#include "kernels/base/core/binning.h"

SHARED_BEGIN

/// −1 below the bins, and their count at or above their end. NaN gets one more still, so that it sorts last.
SHARED int keyBinOf(Bins bins, GLOBAL const float* edges, float value) {
    const uint guess = guessBin(bins, value);
    if (guess != UNSURE)
        return (int)guess;
    if (isnan(value))
        return (int)bins.count + 1;
    if (value < edges[bins.firstEdge])
        return -1;
    return (int)(value >= edges[bins.firstEdge + bins.count] ? bins.count : searchBin(bins, edges, value));
}

SHARED_END
