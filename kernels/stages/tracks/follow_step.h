// What following did with one seed, step by step. Only the host keeps such a record.
#pragma once

#include "kernels/stages/tracks/hit_search.h"

#ifndef __OPENCL_VERSION__
#include <vector>
#endif

SHARED_BEGIN

/// Why a branch ended. The first three leave a track to be judged.
enum FollowEnd {
    NoLayerAhead,  ///< outward, it left the detector or turned back; inward, it got to the beam
    TooManyHoles,  ///< in a row
    LostInField,   ///< outward, it did not get to the layer that it was heading for
    OffItsOwnHits, ///< it did not get to a hit that it had to take, or was far from it
    MissedTheBeam, ///< inward, it did not get to a perigee
    OutOfRoom,     ///< its list of hits is full, so the caller must try again with more room
    StillGoing
};

enum FollowAction {
    TookKnownHit, ///< one of the seed's, or inward one that the way out found
    TookHit,
    TookOverlap,
    TookNoHit, ///< `coverage` says whether that is a hole
    CrossedMaterial,
    Resumed, ///< an earlier fork's other choice. The branch has the hits up to that layer, and the next step is there
    Ended
};

typedef struct FollowStep {
    enum FollowAction action;
    float way;
    uint layer;          ///< NO_LAYER for an end between layers
    TrackState state;    ///< before the hit, if there is one
    SearchWindow window; ///< this and the next two, where it came to a sensitive layer without a known hit
    enum Coverage coverage;
    SearchResult search; ///< nothing is searched for while known hits remain, or after too many holes
    uint hit;            ///< or NO_HIT
    float chi2;
    float quality; ///< after this step, with the cost of the misses since the last hit
    enum FollowEnd end;
} FollowStep;

#ifdef __OPENCL_VERSION__
typedef void FollowRecord;

SHARED void recordStep(FollowRecord* record, const FollowStep* step) {}
#else
using FollowRecord = std::vector<FollowStep>;

SHARED void recordStep(FollowRecord* record, const FollowStep* step) {
    if (record)
        record->push_back(*step);
}
#endif

SHARED_END
