// A hit in the form that following and fitting take: one cache line with all that they ask of it.
#pragma once

#include "kernels/stages/tracks/track_layer.h"

SHARED_BEGIN

#define NO_HIT 0xffffffffu

/// Its errors are along three axes: u runs around the beam, z along it, and w away from it, square to both.
typedef struct __attribute__((aligned(16))) TrackHit {
    float phi;
    float along; ///< this and the next are as in TrackLayer
    float depth;
    uint layer;
    float x;
    float y;
    float z;
    float density; ///< of the hits around it, for each mm² of its layer
    float wx;      ///< with the next, the direction of w. u is that, turned to the left
    float wy;
    float varianceU;
    float varianceW;
    float varianceZ;
    uint isOnDisc;
    ulong id;
} TrackHit;
SHARED_SIZE(TrackHit, 64);

/// Where a track is level with a hit. A steep one moves so little across the beam that only z can tell.
SHARED Destination levelWith(GLOBAL const TrackHit* hit, TrackPoint point) {
    return hit->isOnDisc && fabs(point.cotTheta) > 1.0f ? destinationOf(ToZ, hit->z, 0.0f)
                                                        : destinationOf(ToClosest, hit->x, hit->y);
}

SHARED_END
