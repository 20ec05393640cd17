// What a team holds while it works on a middle hit.
#pragma once

#include "kernels/stages/seeding/triplet_deal.h"
#include "kernels/stages/seeding/triplet_lanes.h"

/// Buckets of slope. A TrackML event takes the same time within 1% with 96, 128 or 256 on an H200. A CPU gains from
/// every bottom pair that finds its buckets empty.
#define MOST_BUCKETS (LANES > 1 ? 256 : 128)

/// The same run of φ bins, in each of some neighbouring bins along a layer's axis.
typedef struct CellBlock {
    ulong firstCell; ///< that of φ bin 0, in the first bin along the axis
    BinInterval around;
} CellBlock;

/// A middle hit's top pairs, in equal buckets of slope.
typedef struct SortedTops {
    TopBounds bounds;
    float bucketsPerSlope;
    uint bucketCount;
    uint count;
} SortedTops;

/// What all members know of the middle hit. With a copy each, a GPU would run out of registers.
typedef struct Focus {
    MiddleHit middle;
    SortedTops tops;
    uint row;
} Focus;

/// What a team works with. Only `steps` differs between its members.
typedef struct Team {
    TripletCuts cuts;
    global const PolarHit* polarHits;
    uint polarRoom;
    global const PlanarHit* planarHits;
    global const uint* words; ///< of the table of hits
    Planes ids;

    global const uint* cellStarts;
    global const LayerBins* layerBins;
    global const Region* spreads;
    Bins phi;
    uint layerCount;

    TeamRoom room;
    global uint* bottomRows; ///< this and the next three hold `room.pairs`
    global uint* topRows;
    global TeamSlot* slots;
    global float* topPlanes; ///< one plane for each field of the sorted pairs
    global Seed* contenders; ///< this and the next hold `room.contenders`
    global Seed* spareContenders;

    TEAM Focus* focus;
    TEAM uint* counter;      ///< 0 between uses
    TEAM uint* scratch;      ///< a word for each member
    TEAM CellBlock* blocks;  ///< one for each member
    TEAM Deal* runs;         ///< of the blocks
    TEAM Deal* items;        ///< the hits of those runs, or the tops to try
    TEAM uint* bucketStarts; ///< MOST_BUCKETS + 1
    TEAM float* weights;     ///< WEIGHED_AT_ONCE

    uint steps; ///< the turns of inner loops in this launch
} Team;

SHARED PolarHit polarHitAt(const Team* team, size_t row) {
    return loadPolarHit(team->polarHits, team->polarRoom, row);
}
