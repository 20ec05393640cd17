// What a work-group holds while it works on a middle hit.
#pragma once

#include "kernels/stages/seeding/triplet_flattened_ranges.h"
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

/// What all work-items know of the middle hit. With a copy each, a GPU would run out of registers.
typedef struct CurrentMiddle {
    MiddleHit middle;
    SortedTops tops;
    uint row;
} CurrentMiddle;

/// What a work-group works with. Only `steps` differs between its work-items.
typedef struct WorkGroup {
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

    GroupRoom room;
    global uint* bottomRows; ///< this and the next three hold `room.pairs`
    global uint* topRows;
    global GroupSlot* slots;
    global float* topPlanes; ///< one plane for each field of the sorted pairs
    global Seed* candidates; ///< this and the next hold `room.candidates`
    global Seed* spareCandidates;

    GROUP_LOCAL CurrentMiddle* current;
    GROUP_LOCAL uint* counter;          ///< 0 between uses
    GROUP_LOCAL uint* scratch;          ///< a word for each work-item
    GROUP_LOCAL CellBlock* blocks;      ///< one for each work-item
    GROUP_LOCAL FlattenedRanges* runs;  ///< of the blocks
    GROUP_LOCAL FlattenedRanges* items; ///< the hits of those runs, or the tops to try
    GROUP_LOCAL uint* bucketStarts;     ///< MOST_BUCKETS + 1
    GROUP_LOCAL float* weights;         ///< WEIGHED_AT_ONCE

    uint steps; ///< the turns of inner loops in this launch
} WorkGroup;

SHARED PolarHit polarHitAt(const WorkGroup* group, size_t row) {
    return loadPolarHit(group->polarHits, group->polarRoom, row);
}
