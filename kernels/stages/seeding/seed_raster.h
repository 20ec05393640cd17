// The arithmetic of drawing seeds. A picture's tallies are a plane of pixels for each kind of seed.
#pragma once

#include "kernels/base/core/elementary.h"
#include "kernels/stages/seeding/seed.h"

SHARED_BEGIN

#define SEED_KINDS 3
#define PIXEL_FRACTION_BITS 16

typedef struct SeedRaster {
    Beam beam;
    float left;
    float top;
    float pixelsAcross; ///< for each mm
    float pixelsDown;
    uint width;
    uint height;
    uint isRZ;
} SeedRaster;
SHARED_SIZE(SeedRaster, 36);

/// A pixel that n lines cross has the opacity `faintest` + `gain` log n.
typedef struct SeedShading {
    uint colours[SEED_KINDS];
    float faintest;
    float gain;
} SeedShading;
SHARED_SIZE(SeedShading, 20);

typedef struct PixelPoint {
    float across;
    float down;
} PixelPoint;

/// The part of a line that is in the picture, in fixed point. It has a step for each pixel along its longer side.
typedef struct PixelLine {
    long across;
    long down;
    long stepAcross;
    long stepDown;
    long pixels;
} PixelLine;

/// A stretch of a line, as shares of its length. It is empty unless `enter` is at most `leave`.
typedef struct LineStretch {
    float enter;
    float leave;
} LineStretch;

SHARED PixelPoint pixelPointOf(SeedRaster raster, GLOBAL const float* x, GLOBAL const float* y, GLOBAL const float* z,
                               uint row) {
    const float across = raster.isRZ ? z[row] : x[row];
    const float up = raster.isRZ ? radiusOf(x[row] - raster.beam.x, y[row] - raster.beam.y) : y[row];
    const PixelPoint point = {(across - raster.left) * raster.pixelsAcross, (raster.top - up) * raster.pixelsDown};
    return point;
}

/// Cuts the stretch to where one coordinate lies from 0 to `size`.
SHARED LineStretch clipStretch(LineStretch stretch, float from, float to, float size) {
    const float span = to - from;
    if (!isfinite(span) || max(from, to) < 0.0f || min(from, to) > size) {
        stretch.leave = -1.0f;
    } else if (span != 0.0f) {
        stretch.enter = max(stretch.enter, (span > 0.0f ? -from : size - from) / span);
        stretch.leave = min(stretch.leave, (span > 0.0f ? size - from : -from) / span);
    }
    return stretch;
}

SHARED long fixedPointAt(float share, float from, float to, float size) {
    return (long)(min(max(from + share * (to - from), 0.0f), size) * (float)(1 << PIXEL_FRACTION_BITS));
}

SHARED PixelLine pixelLineOf(SeedRaster raster, PixelPoint from, PixelPoint to) {
    const float justUnder = 1.0f - 0x1p-20f;
    const float width = (float)raster.width * justUnder;
    const float height = (float)raster.height * justUnder;
    const LineStretch whole = {0.0f, 1.0f};
    const LineStretch seen = clipStretch(clipStretch(whole, from.across, to.across, width), from.down, to.down, height);
    PixelLine line = {0, 0, 0, 0, 0};
    if (seen.enter > seen.leave)
        return line;
    line.across = fixedPointAt(seen.enter, from.across, to.across, width);
    line.down = fixedPointAt(seen.enter, from.down, to.down, height);
    const long across = fixedPointAt(seen.leave, from.across, to.across, width) - line.across;
    const long down = fixedPointAt(seen.leave, from.down, to.down, height) - line.down;
    const long steps = (max(max(across, -across), max(down, -down)) >> PIXEL_FRACTION_BITS) + 1;
    line.stepAcross = across / steps;
    line.stepDown = down / steps;
    line.pixels = steps + 1;
    return line;
}

SHARED long pixelOnLine(SeedRaster raster, PixelLine line, long step) {
    return ((line.down + step * line.stepDown) >> PIXEL_FRACTION_BITS) * raster.width +
           ((line.across + step * line.stepAcross) >> PIXEL_FRACTION_BITS);
}

/// Half 0 of a seed runs from its bottom hit to its middle one, and half 1 on to its top.
SHARED PixelLine halfOfSeed(SeedRaster raster, GLOBAL const float* x, GLOBAL const float* y, GLOBAL const float* z,
                            Seed seed, uint which) {
    return pixelLineOf(raster, pixelPointOf(raster, x, y, z, which == 0 ? seed.bottom : seed.middle),
                       pixelPointOf(raster, x, y, z, which == 0 ? seed.middle : seed.top));
}

/// Adds a seed to tallies that no one else is changing.
SHARED void tallySeedAlone(SeedRaster raster, GLOBAL const float* x, GLOBAL const float* y, GLOBAL const float* z,
                           Seed seed, GLOBAL uint* plane) {
    for (uint which = 0; which < 2; ++which) {
        const PixelLine line = halfOfSeed(raster, x, y, z, seed, which);
        for (long step = 0; step < line.pixels; ++step)
            ++plane[pixelOnLine(raster, line, step)];
    }
}

/// The lines that cross one pixel.
typedef struct Crossings {
    uint ofKind[SEED_KINDS];
    uint total;
} Crossings;

/// Adds up several sets of tallies that stand one after the other.
SHARED Crossings crossingsAt(GLOBAL const uint* tallies, ulong pixelCount, uint sets, ulong pixel) {
    Crossings crossings = {{0, 0, 0}, 0};
    for (ulong set = 0; set < sets; ++set) {
        UNROLL
        for (uint kind = 0; kind < SEED_KINDS; ++kind) {
            const uint count = tallies[(set * SEED_KINDS + kind) * pixelCount + pixel];
            crossings.ofKind[kind] += count;
            crossings.total += count;
        }
    }
    return crossings;
}

SHARED uint colourOfCrossings(SeedShading shading, Crossings crossings) {
    if (crossings.total == 0)
        return 0;
    const float total = (float)crossings.total;
    const float opacityEach = (shading.faintest + shading.gain * logarithmOf(total)) / total;
    uint colour = 0;
    UNROLL
    for (uint shift = 0; shift < 32; shift += 8) {
        float sum = 0.0f;
        UNROLL
        for (uint kind = 0; kind < SEED_KINDS; ++kind)
            sum += (float)crossings.ofKind[kind] * (float)(shading.colours[kind] >> shift & 0xff);
        colour |= min(255u, (uint)(opacityEach * sum)) << shift;
    }
    return colour;
}

SHARED_END
