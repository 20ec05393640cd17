#pragma once

#include "kernels/stages/tracks/found_track.h"

#include <vector>

namespace seedbed {

using shared::FoundTrack;

/// What one pass did with a batch of events.
struct PassYield {
    std::uint64_t freeHits = 0; ///< that it started with
    std::uint64_t seeds = 0;
    std::uint64_t candidates = 0;
    std::uint64_t tracks = 0;
    std::uint64_t eventsLeftOut = 0; ///< for `max_free_hits`
    double seedingMs = 0;            ///< with the gathering of the free hits, and without compiling
    double followingMs = 0;          ///< with the settling of conflicts
};

template <class Backend>
struct FoundTracks {
    typename Backend::template Array<FoundTrack> tracks;    ///< by event, pass and the id of the first hit
    typename Backend::template Array<std::uint32_t> hits;   ///< rows of the grid, track after track
    typename Backend::template Array<std::uint32_t> owners; ///< for each row of the grid, its first track or NO_TRACK
    std::vector<std::uint32_t> eventStarts;                 ///< each event's first track, then the number of tracks
    std::vector<PassYield> passes;
};

} // namespace seedbed
