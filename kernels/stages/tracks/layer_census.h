// Turns hits into TrackHits, after a census of each layer of each event.
#pragma once

#include "kernels/base/core/numbers.h"
#include "kernels/stages/tracks/rough.h"
#include "kernels/stages/tracks/track_hit.h"

SHARED_BEGIN

/// A layer's hits are counted in so many bands along it.
#define CENSUS_BANDS 32
/// A density is taken over as many bands as hold this many hits.
#define FEWEST_NEIGHBOURS 16
/// Flat modules lean against a barrel's circle, by about 0.16 rad, which turns this share of u's variance into w's.
#define LEAN_SQUARED 0.025f

typedef struct LayerCensus {
    uint hits[CENSUS_BANDS];
    float hitsPerUnit[CENSUS_BANDS]; ///< of bandCoordinate and of φ, over each band and its neighbours
    uint varianceAround; ///< this and the next are the bits of the largest among its hits, which order as floats do
    uint varianceAlong;
    float firstEdge; ///< this and the next are in bandCoordinate
    float bandsPerUnit;
} LayerCensus;
SHARED_SIZE(LayerCensus, 272);

/// A hit as the input gives it. A variance that it lacks is NaN.
typedef struct InputHit {
    float x;
    float y;
    float z;
    float varianceAround;
    float varianceR;
    float varianceZ;
} InputHit;

/// Where a kernel finds those among a table's words.
typedef struct InputHitColumns {
    ulong x;
    ulong y;
    ulong z;
    Planes varianceAround;
    Planes varianceR;
    Planes varianceZ;
    Planes ids;
} InputHitColumns;
SHARED_SIZE(InputHitColumns, 152);

SHARED float varianceOr(float variance, float otherwise) {
    return variance > 0.0f && variance < INFINITY ? variance : otherwise;
}

/// Lacks its φ, layer, density and id.
SHARED TrackHit placedHit(InputHit input, GLOBAL const TrackLayer* layer) {
    const float r = radiusOf(input.x, input.y);
    const bool isDisc = layer->isDisc;
    const float around = varianceOr(input.varianceAround, squared(layer->sigmaAround));
    const float along = varianceOr(isDisc ? input.varianceR : input.varianceZ, squared(layer->sigmaAlong));
    const float across = varianceOr(isDisc ? input.varianceZ : input.varianceR, 0.0f);
    const TrackHit hit = {.along = isDisc ? r : input.z,
                          .depth = isDisc ? input.z : r,
                          .x = input.x,
                          .y = input.y,
                          .z = input.z,
                          .wx = r > 0.0f ? input.x / r : 1.0f,
                          .wy = r > 0.0f ? input.y / r : 0.0f,
                          .varianceU = around,
                          .varianceW = isDisc ? along : atLeast(across, LEAN_SQUARED * around),
                          .varianceZ = isDisc ? across : along,
                          .isOnDisc = layer->isDisc};
    return hit;
}

SHARED float varianceAlongLayer(TrackHit hit) {
    return hit.isOnDisc ? hit.varianceW : hit.varianceZ;
}

/// What bands are even in: z in a barrel, and log(1 + r) in a disc, whose hits thin out as 1/r².
SHARED float bandCoordinate(GLOBAL const TrackLayer* layer, float along) {
    return layer->isDisc ? roughLogarithmOf(1.0f + along) : along;
}

SHARED float bandsPerUnitOf(GLOBAL const TrackLayer* layer) {
    const float end = bandCoordinate(layer, atLeast(layer->to, layer->from + 1.0f));
    return CENSUS_BANDS / atLeast(end - bandCoordinate(layer, layer->from), 1e-6f);
}

SHARED int bandAt(float coordinate, float firstEdge, float bandsPerUnit) {
    return (int)atMost(atLeast((coordinate - firstEdge) * bandsPerUnit, 0.0f), CENSUS_BANDS - 1);
}

/// The band in which a hit is counted.
SHARED int bandOf(GLOBAL const TrackLayer* layer, float along) {
    return bandAt(bandCoordinate(layer, along), bandCoordinate(layer, layer->from), bandsPerUnitOf(layer));
}

/// Once all hits are counted, and for each band.
SHARED void completeBand(GLOBAL LayerCensus* census, GLOBAL const TrackLayer* layer, int band) {
    uint hits = census->hits[band];
    int bands = 1;
    for (int apart = 1; apart == 1 || (hits < FEWEST_NEIGHBOURS && apart < CENSUS_BANDS); ++apart) {
        const bool hasBelow = band - apart >= 0;
        const bool hasAbove = band + apart < CENSUS_BANDS;
        hits += (hasBelow ? census->hits[band - apart] : 0) + (hasAbove ? census->hits[band + apart] : 0);
        bands += (int)hasBelow + (int)hasAbove;
    }
    const float phiWidth = 2.0f * atMost(layer->phiHalfWidth, PI_FLOAT);
    census->hitsPerUnit[band] = (float)(hits + 2) * bandsPerUnitOf(layer) / ((float)bands * phiWidth);
    if (band == 0) {
        census->firstEdge = bandCoordinate(layer, layer->from);
        census->bandsPerUnit = bandsPerUnitOf(layer);
    }
}

/// In hits for each mm².
SHARED float densityAt(GLOBAL const LayerCensus* census, GLOBAL const TrackLayer* layer, float along, float r) {
    const int band = bandAt(bandCoordinate(layer, along), census->firstEdge, census->bandsPerUnit);
    return census->hitsPerUnit[band] / (atLeast(r, 1.0f) * (layer->isDisc ? 1.0f + along : 1.0f));
}

SHARED TrackHit trackHitOf(InputHit input, ulong id, uint layerNumber, GLOBAL const TrackLayer* layer,
                           GLOBAL const LayerCensus* census) {
    TrackHit hit = placedHit(input, layer);
    hit.phi = azimuthOf(hit.x, hit.y);
    hit.layer = layerNumber;
    hit.density = densityAt(census, layer, hit.along, hit.isOnDisc ? hit.along : hit.depth);
    hit.id = id;
    return hit;
}

SHARED_END
