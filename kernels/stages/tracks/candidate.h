// What following and the settling of conflicts tell each other, and the host.
#pragma once

#include "kernels/base/core/numbers.h"
#include "kernels/stages/tracks/follow_seed.h"
#include "kernels/stages/tracks/found_track.h"

SHARED_BEGIN

/// The shape of the grid that a pass searches.
typedef struct PassGrid {
    Bins phiBins;
    uint layerCount;
    uint cellsPerLayer;
    uint segmentCount;
} PassGrid;
SHARED_SIZE(PassGrid, 32);

/// The event of a seed.
SHARED uint eventOfSeed(PassGrid grid, GLOBAL const uint* segmentStarts, Seed seed) {
    return findRun(segmentStarts, grid.segmentCount, seed.bottom) / grid.layerCount;
}

SHARED EventHits eventHitsOf(PassGrid grid, uint event, GLOBAL const uint* segmentStarts, GLOBAL const uint* cellStarts,
                             GLOBAL const LayerBins* layerBins, GLOBAL const TrackHit* hits,
                             GLOBAL const LayerCensus* census) {
    const ulong segment = (ulong)event * grid.layerCount;
    const EventHits view = {hits,
                            cellStarts + segment * grid.cellsPerLayer,
                            census + segment,
                            layerBins,
                            grid.phiBins,
                            segmentStarts[segment + grid.layerCount] - segmentStarts[segment]};
    return view;
}

/// Each seed has one, which has no hits unless the seed became a candidate. Its `firstHit` is yet to be set.
SHARED FoundTrack candidateOf(FollowedSeed followed, uint event, uint seedMiddle) {
    const TrackSoFar track = followed.track;
    const FoundTrack none = {.event = event, .seedMiddle = seedMiddle};
    const FoundTrack candidate = {.start = track.atLastHit,
                                  .event = event,
                                  .seedMiddle = seedMiddle,
                                  .hitCount = track.hitCount,
                                  .layerCount = track.layerCount,
                                  .holes = track.holes,
                                  .quality = track.quality};
    return followed.outcome == BecameCandidate ? candidate : none;
}

/// Where a seed's way out ended. Seeds that end on one hit are twins: nearly always, one particle gave them all.
typedef struct Ending {
    uint hit;  ///< NO_HIT if the way out ruled the seed out
    uint rank; ///< only the twins of the highest rank go in
} Ending;
SHARED_SIZE(Ending, 8);

/// Of the seed that followOutward has just followed.
SHARED Ending endingOf(const Follower* follower, FollowedSeed outward) {
    const Ending ending = {outward.outcome == BecameCandidate ? follower->trackHits[0] : NO_HIT,
                           follower->rules.dropsTwins ? (uint)rankOf(NumberReal, as_uint(outward.track.quality)) : 0};
    return ending;
}

/// `topRanks` has the highest rank that ends on each hit.
SHARED bool goesInward(Ending ending, GLOBAL const uint* topRanks) {
    return ending.hit != NO_HIT && ending.rank == topRanks[ending.hit];
}

/// The seeds that are followed at once.
typedef struct FollowLaunch {
    uint firstSeed;
    uint seedCount;
    uint room;      ///< in each of a seed's two lists
    uint spread;    ///< fewer tasks than this are spaced out over so many work-items
    uint firstItem; ///< a launch is sent in slices, so that it can be cancelled
} FollowLaunch;
SHARED_SIZE(FollowLaunch, 20);

/// Over the launches of one pass.
typedef struct FollowTotals {
    uint survivors; ///< the seeds of the last launch that go inward
    uint hits;      ///< of all candidates
    uint needsRoom; ///< whether some seed outgrew its lists
} FollowTotals;
SHARED_SIZE(FollowTotals, 12);

SHARED_END
