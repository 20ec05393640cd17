// r and φ. Devices' own atan2 differ from each other by several ulp, so it is written out here.
#pragma once

#include "kernels/base/core/portable.h"

SHARED_BEGIN

#define PI_FLOAT 3.14159274f
#define PI_REST (-8.74227766e-8f) // π − PI_FLOAT

/// The beam's position across the detector, from which r and φ are measured.
typedef struct Beam {
    float x;
    float y;
} Beam;
SHARED_SIZE(Beam, 8);

SHARED float radiusOf(float x, float y) {
    return sqrt(fma(x, x, y * y));
}

/// atan(t) for t in [0, 1], by a minimax polynomial in t².
SHARED float atanOfFraction(float t) {
    const float s = t * t;
    float p = -0.00178214419f;
    p = fma(p, s, 0.0108662713f);
    p = fma(p, s, -0.0310935341f);
    p = fma(p, s, 0.0578788705f);
    p = fma(p, s, -0.0839920789f);
    p = fma(p, s, 0.109508611f);
    p = fma(p, s, -0.142640144f);
    p = fma(p, s, 0.199985296f);
    p = fma(p, s, -0.333332986f);
    return t == 1.0f ? PI_FLOAT / 4 : fma(p * s, t, t); // a diagonal is often a bin's edge
}

/// atan2(y, x) within 2 ulp, in [−π, π], for finite x and y. It has no branches, so CPU devices vectorise it.
SHARED float azimuthOf(float x, float y) {
    const float ax = fabs(x);
    const float ay = fabs(y);
    const bool steep = ay > ax;
    const bool left = as_uint(x) >> 31 != 0;
    const float longer = steep ? ay : ax;
    const float angle = atanOfFraction((steep ? ax : ay) / (longer == 0.0f ? 1.0f : longer));
    const float halfTurns = steep ? 0.5f : (left ? 1.0f : 0.0f);
    return copysign(fma(halfTurns, PI_FLOAT, fma(halfTurns, PI_REST, steep != left ? -angle : angle)), y);
}

SHARED_END
