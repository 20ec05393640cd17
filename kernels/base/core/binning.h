// Which bin a value is in. The edges decide; arithmetic only saves looking them up.
#pragma once

#include "kernels/base/core/polar.h"

SHARED_BEGIN

/// Equal bins. Edge i is `edges[firstEdge + i]`, for i from 0 to `count`.
typedef struct Bins {
    float low;
    float scale;  ///< bins for each unit
    float margin; ///< a position this far inside a bin, in bins, is surely in it despite all rounding
    uint count;
    uint firstEdge;
} Bins;
SHARED_SIZE(Bins, 20);

/// How one layer is binned along its axis.
typedef struct LayerBins {
    Bins bins;
    uint alongR;
    float keepFrom;  ///< hits under this are `below`; −∞ unless the user set it
    float keepBelow; ///< hits at or over this are `above`; +∞ unless the user set it
} LayerBins;
SHARED_SIZE(LayerBins, 32);

#define UNSURE 0xffffffffu

/// The bin, or UNSURE for a value near an edge or outside. It has no branches, so CPU devices vectorise it.
SHARED uint guessBin(Bins bins, float value) {
    const float position = (value - bins.low) * bins.scale;
    const bool inside = (position > 0.0f) & (position < (float)bins.count);
    const int bin = (int)(inside ? position : 0.0f);
    return inside & (fabs(position - (float)bin - 0.5f) < 0.5f - bins.margin) ? (uint)bin : UNSURE;
}

/// The bin of the last edge that is not above the value. Values outside go to the first or the last bin.
SHARED uint searchBin(Bins bins, GLOBAL const float* edges, float value) {
    uint bin = 0;
    for (uint end = bins.count; end - bin > 1;) {
        const uint middle = bin + (end - bin) / 2;
        if (edges[bins.firstEdge + middle] <= value)
            bin = middle;
        else
            end = middle;
    }
    return bin;
}

SHARED uint findBin(Bins bins, GLOBAL const float* edges, float value) {
    const uint guess = guessBin(bins, value);
    return guess != UNSURE ? guess : searchBin(bins, edges, value);
}

/// φ wraps, so +π is in bin 0.
SHARED uint findPhiBin(Bins bins, GLOBAL const float* edges, float phi) {
    return findBin(bins, edges, phi >= PI_FLOAT ? -PI_FLOAT : phi);
}

/// A hit's coordinate along a layer's axis. x and y are measured from the beam, here and below.
SHARED float alongAxis(LayerBins layer, float x, float y, float z) {
    return layer.alongR ? radiusOf(x, y) : z;
}

SHARED uint findCell(LayerBins layer, Bins phi, GLOBAL const float* edges, float x, float y, float z) {
    return findBin(layer.bins, edges, alongAxis(layer, x, y, z)) * phi.count + findPhiBin(phi, edges, azimuthOf(x, y));
}

/// The run that holds `position`, where run i of `count` goes from starts[i] up to starts[i + 1] and may be empty.
SHARED uint findRun(GLOBAL const uint* starts, uint count, uint position) {
    uint run = 0;
    for (uint end = count; end - run > 1;) {
        const uint middle = run + (end - run) / 2;
        if (starts[middle] <= position)
            run = middle;
        else
            end = middle;
    }
    return run;
}

SHARED_END
