// The arithmetic of drawing tracks. Each stroke has a plane of pixels, which adds up how much of them its lines cover.
#pragma once

#include "kernels/stages/track_picture/track_curve.h"

SHARED_BEGIN

#define NO_STROKE 0xffffffffu
/// Cover is counted in whole numbers, so that it adds up to the same in any order.
#define FULL_COVER 64

/// A way to draw lines.
typedef struct Stroke {
    uint colour;   ///< opaque
    float opacity; ///< of a lone line. More lines on a pixel come closer to 1
    float width;   ///< in pixels
} Stroke;
SHARED_SIZE(Stroke, 12);

SHARED void addCover(GLOBAL uint* pixel, float share) {
    const uint cover = (uint)(share * (float)FULL_COVER + 0.5f); // NOLINT(*-roundings): never negative
#ifdef __OPENCL_VERSION__
    atomic_add(pixel, cover);
#else
    *pixel += cover;
#endif
}

/// The first pixel whose middle is not before a coordinate, from 0 to `size`. NaN gives 0.
SHARED int firstPixelFrom(float coordinate, int size) {
    return (int)-floor(0.5f - atMost(atLeast(coordinate, 0.0f), (float)size));
}

/// A smooth line. It takes the pixels whose middles lie between its ends along its longer side, so that lines which
/// follow one another neither overlap nor leave a gap.
SHARED void coverLine(TrackRaster raster, RasterPoint from, RasterPoint to, float width, GLOBAL uint* plane) {
    const bool isSteep = fabs(to.down - from.down) > fabs(to.across - from.across);
    const float start = isSteep ? from.down : from.across;
    const float end = isSteep ? to.down : to.across;
    const float side = isSteep ? from.across : from.down;
    const float slope = ((isSteep ? to.across : to.down) - side) / (end - start);
    if (!isfinite(slope))
        return;
    const int length = isSteep ? raster.height : raster.width;
    const float breadth = (float)(isSteep ? raster.width : raster.height);
    const float halfWidth = 0.5f * width * sqrt(1.0f + squared(slope));
    const int last = firstPixelFrom(max(start, end), length);
    for (int step = firstPixelFrom(min(start, end), length); step < last; ++step) {
        const float middle = side + slope * ((float)step + 0.5f - start);
        const float low = atMost(atLeast(middle - halfWidth, 0.0f), breadth);
        const float high = atMost(middle + halfWidth, breadth);
        for (int beside = (int)low; (float)beside < high; ++beside)
            addCover(plane + (isSteep ? step * raster.width + beside : beside * raster.width + step),
                     min(high, (float)(beside + 1)) - max(low, (float)beside));
    }
}

SHARED void coverArc(TrackRaster raster, TrackArc arc, float width, GLOBAL uint* plane) {
    const int pieces = piecesInArc(raster, arc);
    RasterPoint from = rasterPointOf(raster, arc.from);
    for (int piece = 1; piece <= pieces; ++piece) {
        const RasterPoint to = endOfPiece(raster, arc, piece, pieces);
        coverLine(raster, from, to, width, plane);
        from = to;
    }
}

/// A square as wide as a line.
SHARED void coverDot(TrackRaster raster, Point3 place, float width, GLOBAL uint* plane) {
    const RasterPoint middle = rasterPointOf(raster, place);
    const RasterPoint from = {middle.across - 0.5f * width, middle.down};
    const RasterPoint to = {middle.across + 0.5f * width, middle.down};
    coverLine(raster, from, to, width, plane);
}

/// Later strokes lie over earlier ones. The colour is premultiplied.
SHARED uint colourOfCover(GLOBAL const Stroke* strokes, uint strokeCount, GLOBAL const uint* covers, ulong pixelCount,
                          ulong pixel) {
    float channels[4] = {0.0f, 0.0f, 0.0f, 0.0f};
    for (uint i = 0; i < strokeCount; ++i) {
        const uint cover = covers[i * pixelCount + pixel];
        if (cover == 0)
            continue;
        const float lines = (float)cover / (float)FULL_COVER;
        const float opacity = strokes[i].opacity * lines / (1.0f + strokes[i].opacity * atLeast(lines - 1.0f, 0.0f));
        UNROLL
        for (uint channel = 0; channel < 4; ++channel)
            channels[channel] += opacity * ((float)(strokes[i].colour >> 8 * channel & 0xff) - channels[channel]);
    }
    uint colour = 0;
    UNROLL
    for (uint channel = 0; channel < 4; ++channel)
        colour |= (uint)(channels[channel] + 0.5f) << 8 * channel; // NOLINT(*-roundings): never negative
    return colour;
}

SHARED_END
