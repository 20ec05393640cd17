// The arithmetic of the event displays and the cell maps.
#pragma once

#include "kernels/base/core/polar.h"

SHARED_BEGIN

/// A pixel's tally counts the hits on it in its low bits, and marks the chosen ones in these.
#define TALLY_LAYER 0x40000000u
#define TALLY_CELL 0x80000000u

typedef struct HitRaster {
    Beam beam;
    float left;
    float top;
    float pixelsAcross; ///< for each mm
    float pixelsDown;
    int width;
    int height;
    int dotSize;
    uint isRZ;
    uint layerFirst; ///< the chosen layer's rows, and the chosen cell's
    uint layerEnd;
    uint cellFirst;
    uint cellEnd;
    uint hitColour;
    uint layerColour;
    uint cellColour;
} HitRaster;
SHARED_SIZE(HitRaster, 68);

/// The pixels that a hit covers, cut to the picture, and the mark it leaves on them.
typedef struct Spot {
    int left;
    int right;
    int top;
    int bottom;
    uint mark;
} Spot;

SHARED Spot spotOf(HitRaster raster, uint row, float x, float y, float z) {
    const float across = ((raster.isRZ ? z : x) - raster.left) * raster.pixelsAcross;
    const float down =
        (raster.top - (raster.isRZ ? radiusOf(x - raster.beam.x, y - raster.beam.y) : y)) * raster.pixelsDown;
    Spot spot = {0, 0, 0, 0, 0};
    if (!(across >= 0.0f && across < (float)raster.width && down >= 0.0f && down < (float)raster.height))
        return spot;
    const bool inCell = row >= raster.cellFirst && row < raster.cellEnd;
    const int size = inCell ? 5 * raster.dotSize : raster.dotSize;
    spot.left = max((int)across - size / 2, 0);
    spot.right = min((int)across - size / 2 + size, raster.width);
    spot.top = max((int)down - size / 2, 0);
    spot.bottom = min((int)down - size / 2 + size, raster.height);
    spot.mark = inCell ? TALLY_CELL : (row >= raster.layerFirst && row < raster.layerEnd ? TALLY_LAYER : 0);
    return spot;
}

SHARED uint colourOfTally(HitRaster raster, uint tally) {
    const uint hits = min(tally & ~(TALLY_LAYER | TALLY_CELL), 8u);
    const uint opacity = hits == 0 ? 0 : 96 + 20 * hits; // of 256
    const uint faded = ((raster.hitColour & 0xff00ff) * opacity >> 8 & 0xff00ff) |
                       ((raster.hitColour >> 8 & 0xff00ff) * opacity & 0xff00ff00);
    return tally & TALLY_CELL ? raster.cellColour : (tally & TALLY_LAYER ? raster.layerColour : faded);
}

/// The bins that a pixel covers on one axis.
typedef struct BinRun {
    uint first;
    uint end;
} BinRun;
SHARED_SIZE(BinRun, 8);

SHARED uint fullestCellIn(GLOBAL const uint* cellStarts, uint phiCount, BinRun bins, BinRun phiBins) {
    uint fullest = 0;
    for (uint bin = bins.first; bin < bins.end; ++bin)
        for (uint cell = bin * phiCount + phiBins.first; cell < bin * phiCount + phiBins.end; ++cell)
            fullest = max(fullest, cellStarts[cell + 1] - cellStarts[cell]);
    return fullest;
}

SHARED_END
