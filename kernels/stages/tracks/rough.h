// A logarithm and an exponential for odds, windows and Highland's factor, none of which is known to a part in 1,000.
// A track waits for five in each layer, and these have neither a division nor a special case.
#pragma once

#include "kernels/base/core/elementary.h"
#include "kernels/stages/tracks/track_state.h"

SHARED_BEGIN

/// Within 2 × 10⁻⁴, for a normal number above 0. It gives −88 for 0 and 89 for infinity, and for NaN a
/// number that differs between devices.
SHARED float roughLogarithmOf(float x) {
    const int exponent = (int)(as_uint(x) - as_uint(0.707106781f)) >> 23;
    const float f = as_float(as_uint(x) - ((uint)exponent << 23)) - 1.0f; // from √½ − 1 to √2 − 1
    return (float)exponent * LN2_FLOAT + f + f * f * (-0.5023f + f * (0.3516f - f * 0.223f));
}

/// Within 2 parts in 10⁴, from −80 to 80. Beyond those it stays level.
SHARED float roughExponentialOf(float x) {
    const float octaves = atMost(atLeast(x, -80.0f), 80.0f) * 1.44269502f;
    const float whole = floor(octaves);
    const float f = octaves - whole;
    return (1.0f + f * (0.6958f + f * (0.2251f + f * 0.0791f))) * powerOfTwo((int)whole);
}

SHARED_END
