#pragma once

#include "kernels/stages/seeding/seed.h"
#include "kernels/stages/tracks/found_track.h"
#include "kernels/stages/tracks/track_hit.h"

SHARED_BEGIN

/// Of the tracks that the passes have kept so far.
typedef struct ClaimTotals {
    uint tracks;
    uint hits;
    uint candidates;        ///< of the last pass
    uint lastRoundWithBids; ///< on a device
} ClaimTotals;
SHARED_SIZE(ClaimTotals, 16);

#define NO_BID 0xffffffffu

/// Whether one seed's candidate comes before another's. The seeds may stand in any order, so their ids break a tie.
SHARED bool outbids(GLOBAL const FoundTrack* candidates, GLOBAL const Seed* seeds, GLOBAL const TrackHit* hits,
                    uint one, uint other) {
    if (candidates[one].quality != candidates[other].quality)
        return candidates[one].quality > candidates[other].quality;
    const Seed own = seeds[one];
    const Seed others = seeds[other];
    if (own.middle != others.middle)
        return hits[own.middle].id < hits[others.middle].id;
    if (own.bottom != others.bottom)
        return hits[own.bottom].id < hits[others.bottom].id;
    return own.top != others.top ? hits[own.top].id < hits[others.top].id : one < other;
}

SHARED_END
