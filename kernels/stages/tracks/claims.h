#pragma once

#include "kernels/base/core/numbers.h"
#include "kernels/stages/tracks/found_track.h"

SHARED_BEGIN

/// Of the tracks that the passes have kept so far.
typedef struct ClaimTotals {
    uint tracks;
    uint hits;
    uint lastRoundWithBids; ///< on a device
} ClaimTotals;
SHARED_SIZE(ClaimTotals, 12);

/// Sorts the best candidate first, and seeds that did not become one last.
SHARED uint precedenceOf(GLOBAL const FoundTrack* candidate) {
    return candidate->hitCount == 0 ? 0xffffffffu : ~(uint)rankOf(NumberReal, as_uint(candidate->quality));
}

/// Sorts tracks by event, pass and seed.
SHARED ulong orderKeyOf(GLOBAL const FoundTrack* track, uint passCount, uint seedBits) {
    return ((ulong)track->event * passCount + track->pass) << seedBits | track->seed;
}

SHARED_END
