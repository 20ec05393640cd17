#pragma once

#include "kernels/base/core/numbers.h"
#include "kernels/stages/tracks/found_track.h"

SHARED_BEGIN

/// Of the tracks that the passes have kept so far.
typedef struct ClaimTotals {
    uint tracks;
    uint hits;
    uint candidates;        ///< of the last pass
    uint lastRoundWithBids; ///< on a device
} ClaimTotals;
SHARED_SIZE(ClaimTotals, 16);

/// The best candidate has the lowest.
SHARED uint precedenceOf(GLOBAL const FoundTrack* candidate) {
    return ~(uint)rankOf(NumberReal, as_uint(candidate->quality));
}

#define NO_BID 0xffffffffu

/// Sorts tracks by event, pass and seed.
SHARED ulong orderKeyOf(GLOBAL const FoundTrack* track, uint passCount, uint seedBits) {
    return ((ulong)track->event * passCount + track->pass) << seedBits | track->seed;
}

SHARED_END
