// Random draws that depend on their key and their number alone, so that no draw moves when another is added or dropped.
#pragma once

#include "kernels/base/core/elementary.h"
#include "kernels/base/core/random.h"

SHARED_BEGIN

typedef struct DrawPair {
    float first;
    float second;
} DrawPair;

/// A unit vector across the beam.
typedef struct Heading {
    float x;
    float y;
} Heading;

/// sin(angle) / angle, by its series, for angles up to π/2.
SHARED float sineRatioOf(float angle) {
    const float q = angle * angle;
    const float tail =
        -1.0f / 5040.0f + q * (1.0f / 362880.0f + q * (-1.0f / 39916800.0f + q * (1.0f / 6227020800.0f)));
    return 1.0f + q * (-1.0f / 6.0f + q * (1.0f / 120.0f + q * tail));
}

/// For angles up to π/2.
SHARED Heading headingAt(float angle) {
    const float q = angle * angle;
    const float tail = -1.0f / 720.0f + q * (1.0f / 40320.0f + q * (-1.0f / 3628800.0f + q * (1.0f / 479001600.0f)));
    const Heading heading = {1.0f + q * (-0.5f + q * (1.0f / 24.0f + q * tail)), angle * sineRatioOf(angle)};
    return heading;
}

SHARED Heading turnedBy(Heading heading, Heading by) {
    const Heading turned = {heading.x * by.x - heading.y * by.y, heading.x * by.y + heading.y * by.x};
    return turned;
}

/// At this share of a full turn, from 0 to 1.
SHARED Heading headingAtTurns(float turns) {
    const float quarters = rint(4.0f * turns);
    const Heading near = headingAt((4.0f * turns - quarters) * (PI_FLOAT / 2.0f));
    const uint quadrant = (uint)quarters;
    const float flip = (quadrant & 2) != 0 ? -1.0f : 1.0f;
    const bool isOdd = (quadrant & 1) != 0;
    const Heading heading = {flip * (isOdd ? -near.y : near.x), flip * (isOdd ? near.x : near.y)};
    return heading;
}

/// Between 0 and 1, and never on them.
SHARED DrawPair drawUniforms(ulong key, uint number) {
    const ulong bits = scramble(key + (number + 1) * RANDOM_STEP);
    const DrawPair pair = {((float)(uint)(bits >> 41) + 0.5f) * 0x1p-23f, ((float)((uint)bits >> 9) + 0.5f) * 0x1p-23f};
    return pair;
}

/// By Box and Muller's method. They reach 5.7σ.
SHARED DrawPair drawGaussians(ulong key, uint number) {
    const DrawPair even = drawUniforms(key, number);
    const float size = sqrt(-2.0f * logarithmOf(even.first));
    const Heading heading = headingAtTurns(even.second);
    const DrawPair pair = {size * heading.x, size * heading.y};
    return pair;
}

SHARED_END
