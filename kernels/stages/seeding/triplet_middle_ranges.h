// The limits on a middle hit that depend on its z, or on its event.
#pragma once

#include "kernels/stages/seeding/triplet_pair_cuts.h"

SHARED_BEGIN

/// How far a middle hit must be from the innermost and the outermost hit of its event; −∞ for no limit.
typedef struct MiddleMargins {
    float inner;
    float outer;
} MiddleMargins;
SHARED_SIZE(MiddleMargins, 8);

/// The largest margins that a hit at r meets. As in ACTS, the event's radii are first rounded down to an even mm.
SHARED MiddleMargins marginsAt(float r, Interval eventRadii) {
    const MiddleMargins margins = {r - 2.0f * floor(0.5f * eventRadii.low), 2.0f * floor(0.5f * eventRadii.high) - r};
    return margins;
}

SHARED bool meetsMargins(MiddleMargins least, float r, Interval eventRadii) {
    const MiddleMargins margins = marginsAt(r, eventRadii);
    return margins.inner >= least.inner && margins.outer >= least.outer;
}

/// Without ranges, every hit is.
SHARED bool isInMiddleRanges(GLOBAL const Region* ranges, uint count, float r, float z) {
    for (uint i = 0; i < count; ++i)
        if (isWithin(r, ranges[i].r) && isWithin(z, ranges[i].z))
            return true;
    return count == 0;
}

SHARED_END
