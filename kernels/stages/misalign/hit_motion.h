// What misalignment and smearing do to a hit.
#pragma once

#include "kernels/base/core/elementary.h"
#include "kernels/base/core/random.h"
#include "kernels/input/geometry/surface.h"

SHARED_BEGIN

/// Gaussian widths in mm.
typedef struct Smear {
    float around;
    float along;
} Smear;
SHARED_SIZE(Smear, 8);

/// Adding a zero would turn −0 into +0.
SHARED Vector3 displaced(Vector3 point, Vector3 by) {
    const Vector3 moved = {by.x == 0.0f ? point.x : point.x + by.x, by.y == 0.0f ? point.y : point.y + by.y,
                           by.z == 0.0f ? point.z : point.z + by.z};
    return moved;
}

/// A motion maps a point to its displacement, which keeps small moves exact far from the origin.
SHARED Vector3 moveBy(Transform motion, Vector3 point) {
    return displaced(point, toGlobal(motion, point));
}

/// Draws by Box and Muller's method, from the event and the hit's id alone.
SHARED Vector3 smearHit(Smear smear, Beam beam, bool alongR, ulong eventNumber, ulong hitId, Vector3 point) {
    const ulong bits = mixKey(mixKey(0, eventNumber), hitId);
    const float size = sqrt(-2.0f * logarithmOf(((float)(uint)(bits >> 41) + 0.5f) * 0x1p-23f));
    const float angle = (float)(uint)(bits & 0xffffff) * (0x1p-23f * PI_FLOAT);
    const float around = smear.around * size * cosineOf(angle);
    const float along = smear.along * size * sineOf(angle);
    const float r = radiusOf(point.x - beam.x, point.y - beam.y);
    const float outX = r > 0.0f ? (point.x - beam.x) / r : 1.0f;
    const float outY = r > 0.0f ? (point.y - beam.y) / r : 0.0f;
    const float outwards = alongR ? along : 0.0f;
    const Vector3 by = {outwards * outX - around * outY, outwards * outY + around * outX, alongR ? 0.0f : along};
    return displaced(point, by);
}

SHARED_END
