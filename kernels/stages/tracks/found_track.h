#pragma once

#include "kernels/stages/tracks/track_state.h"

SHARED_BEGIN

#define NO_TRACK 0xffffffffu

/// A track as following leaves it. Its hits stand in one list with all the others', in the order of flight.
typedef struct FoundTrack {
    TrackPoint start; ///< filtered inward, at its first hit
    uint event;       ///< its place in the batch
    uint pass;        ///< from 0
    uint seedMiddle;  ///< the middle hit of its seed, as a row of that pass's grid
    uint firstHit;    ///< in the list
    uint hitCount;
    uint layerCount; ///< that it has hits in
    uint holes;      ///< the layers between its first and last hit in which it should have one, and has none
    float quality;   ///< the log of the odds that it is a particle, and no chance line-up of hits
} FoundTrack;
SHARED_SIZE(FoundTrack, 64);

/// The track that an entry of the list of hits belongs to. The hit would not tell, since outside tracks share hits.
SHARED uint trackOfEntry(GLOBAL const FoundTrack* tracks, uint trackCount, uint entry) {
    uint first = 0;
    for (uint end = trackCount; end - first > 1;) {
        const uint middle = first + (end - first) / 2;
        if (tracks[middle].firstHit <= entry)
            first = middle;
        else
            end = middle;
    }
    return first;
}

SHARED_END
