// The first part of a team's work on a middle hit: collect its pairs from the grid, and sort the top ones by slope.
#pragma once

#include "kernels/triplet_team.h"
#include "kernels/triplet_work.h"

/// Buckets of slope. On an H200, a TrackML event takes the same time within 2% with 64, 128 or 256.
#define MOST_BUCKETS 256

/// The same run of φ bins, in each of some neighbouring bins along a layer's axis.
typedef struct CellBlock {
    ulong firstCell;
    uint phiBins;
    uint axisBins;
} CellBlock;

/// What a team works with. Only `steps` differs between its members.
typedef struct Team {
    TripletCuts cuts;
    global const PolarHit* polarHits;
    global const PlanarHit* planarHits;
    global const uint* idLows;
    global const uint* idHighs;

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

    TEAM uint* counter;      ///< 0 between uses
    TEAM uint* scratch;      ///< TEAM_SCRATCH
    TEAM CellBlock* blocks;  ///< two for each member
    TEAM uint* bucketStarts; ///< MOST_BUCKETS + 1
    TEAM float* weights;     ///< WEIGHED_AT_ONCE

    uint steps; ///< the turns of inner loops in this launch
} Team;

/// A middle hit's top pairs, in equal buckets of slope.
typedef struct SortedTops {
    TopBounds bounds;
    float bucketsPerSlope;
    uint bucketCount;
    uint count;
} SortedTops;

SHARED void listBlock(Team* team, ulong firstCell, uint phiBins, uint axisBins) {
    const CellBlock block = {firstCell, phiBins, axisBins};
    team->blocks[addTo(team->counter, 1)] = block;
}

/// Lists the cells of one layer that can hold partners: as two blocks if they cross the seam.
SHARED void listBlocks(Team* team, PolarHit middle, Interval cotTheta, uint event, uint layer, float side) {
    const uint segment = event * team->layerCount + layer;
    Region reach;
    if (!findReach(team->cuts, middle, cotTheta, team->spreads[segment], side, &reach))
        return;
    const LayerBins bins = team->layerBins[layer];
    const BinInterval along = axisBinsOf(reach, bins);
    const BinInterval around = phiBinsOf(team->cuts, middle, reach, side, team->phi);
    const ulong firstCell = ((ulong)segment * bins.bins.count + along.first) * team->phi.count;
    const uint beforeSeam = min(around.count, team->phi.count - around.first);
    listBlock(team, firstCell + around.first, beforeSeam, along.count);
    if (beforeSeam < around.count)
        listBlock(team, firstCell, around.count - beforeSeam, along.count);
}

/// Counts the block's hits that pair with the middle hit, and if `needsRows`, adds to `rows` those that fit.
SHARED void collectFromBlock(Team* team, PolarHit middle, CellBlock block, float side, global uint* rows,
                             bool needsRows) {
    // Each bin along the axis has one run of hits, and the members share themselves out among the runs.
    const uint runBits = 32 - clz(min(block.axisBins, (uint)TEAM_SIZE) - 1);
    const uint sharers = TEAM_SIZE >> runBits;
    const uint ownRun = memberIndex() << runBits >> (31 - clz((uint)TEAM_SIZE));
    uint unlisted = 0;
    for (uint run = ownRun; run < block.axisBins; run += TEAM_SIZE) {
        global const uint* starts = team->cellStarts + block.firstCell + run * team->phi.count;
        const uint first = starts[0];
        const uint end = starts[block.phiBins];
        team->steps += 1 + ((end - first) << runBits) / TEAM_SIZE;
        for (uint row = first + (memberIndex() & (sharers - 1)); row < end; row += sharers) {
            const bool pairs = isPair(team->cuts, middle, team->polarHits[row], side);
#if TEAM_SIZE == 1 // half of them pair, so a branch would be a coin toss; the next hit overwrites one that does not
            rows[min(addTo(team->counter, pairs), team->room.pairs - 1)] = row;
#else
            if (!needsRows) {
                unlisted += pairs;
                continue;
            }
            const uint place = pairs ? addTo(team->counter, 1) : UINT_MAX;
            if (place < team->room.pairs)
                rows[place] = row;
#endif
        }
    }
    if (unlisted != 0)
        addTo(team->counter, unlisted);
}

/// Returns the number of pairs on one side. If `needsRows`, `rows` holds them all where they are fewer than
/// `room.pairs`.
SHARED uint teamCollectPairs(Team* team, PolarHit middle, Interval cotTheta, uint event, float side, global uint* rows,
                             bool needsRows) {
    uint count = 0;
    for (uint firstLayer = 0; firstLayer < team->layerCount; firstLayer += TEAM_SIZE) {
        if (firstLayer + memberIndex() < team->layerCount)
            listBlocks(team, middle, cotTheta, event, firstLayer + memberIndex(), side);
        const uint blockCount = teamTake(team->counter);
        ++team->steps;
        if (blockCount == 0)
            continue;
        if (isLeader())
            *team->counter = count;
        teamWait();
        for (uint block = 0; block < blockCount; ++block)
            collectFromBlock(team, middle, team->blocks[block], side, rows, needsRows);
        count = teamTake(team->counter);
    }
    return count;
}

SHARED HitPair pairAt(const Team* team, MiddleHit middle, uint row, float side) {
    return pairWith(middle, team->polarHits[row], team->planarHits[row], row, side);
}

SHARED void storeTop(const Team* team, SortedTops sorted, uint place, HitPair top) {
    global float* field = team->topPlanes + place;
    const size_t plane = sorted.count;
    field[0] = top.slope;
    field[plane] = top.u;
    field[2 * plane] = top.v;
    field[3 * plane] = top.slopeVariance;
    field[4 * plane] = top.inverseLength;
    field[5 * plane] = top.r;
    field[6 * plane] = as_float(top.row);
}

SHARED HitPair topAt(const Team* team, SortedTops sorted, size_t place) {
    global const float* field = team->topPlanes + place;
    const size_t plane = sorted.count;
    const HitPair top = {field[0],         field[plane],     field[2 * plane],         field[3 * plane],
                         field[4 * plane], field[5 * plane], as_uint(field[6 * plane])};
    return top;
}

/// It never falls as the slope rises.
SHARED uint bucketOf(SortedTops sorted, float slope) {
    return binAt((slope - sorted.bounds.slope.low) * sorted.bucketsPerSlope, sorted.bucketCount);
}

/// Leaves the pairs in `slots`.
SHARED TopBounds teamMeasureTops(Team* team, MiddleHit middle, uint count) {
    TopBounds bounds = noTopBounds();
    for (uint i = memberIndex(); i < count; i += TEAM_SIZE) {
        const HitPair top = pairAt(team, middle, team->topRows[i], TOP_SIDE);
        team->slots[i].top = top;
        bounds = includingTop(bounds, top);
    }
    bounds.slope = teamUnion(bounds.slope, team->scratch);
    bounds.r = teamUnion(bounds.r, team->scratch);
    const Interval largest = teamUnion(intervalOf(-bounds.slopeVariance, bounds.inverseLength), team->scratch);
    bounds.slopeVariance = -largest.low;
    bounds.inverseLength = largest.high;
    return bounds;
}

/// A counting sort into `topPlanes`. Bucket b then runs from bucketStarts[b] up to bucketStarts[b + 1].
SHARED SortedTops teamSortTops(Team* team, MiddleHit middle, uint count) {
    const TopBounds bounds = teamMeasureTops(team, middle, count);
    const uint bucketsEach = (min(2 * count, (uint)MOST_BUCKETS) + TEAM_SIZE - 1) / TEAM_SIZE;
    const uint bucketCount = bucketsEach * TEAM_SIZE;
    const float slopes = greaterOf(WINDOW_SLACK, bounds.slope.high - bounds.slope.low);
    const SortedTops sorted = {bounds, (float)bucketCount / slopes, bucketCount, count};

    // Each cursor starts where its bucket does, and so ends up as the next one's start.
    TEAM uint* cursors = team->bucketStarts + 1;
    for (uint bucket = memberIndex(); bucket <= bucketCount; bucket += TEAM_SIZE)
        team->bucketStarts[bucket] = 0;
    teamWait();
    for (uint i = memberIndex(); i < count; i += TEAM_SIZE)
        addTo(&cursors[bucketOf(sorted, team->slots[i].top.slope)], 1);
    teamWait();

    TEAM uint* own = cursors + memberIndex() * bucketsEach;
    uint inOwn = 0;
    for (uint i = 0; i < bucketsEach; ++i)
        inOwn += own[i];
    uint start = teamSumBelow(inOwn, team->scratch);
    for (uint i = 0; i < bucketsEach; ++i) {
        const uint size = own[i];
        own[i] = start;
        start += size;
    }
    teamWait();

    for (uint i = memberIndex(); i < count; i += TEAM_SIZE) {
        const HitPair top = team->slots[i].top;
        storeTop(team, sorted, addTo(&cursors[bucketOf(sorted, top.slope)], 1), top);
    }
    teamWait();
    return sorted;
}
