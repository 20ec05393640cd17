// The first part of a team's work on a middle hit: collect its pairs from the grid.
#pragma once

#include "kernels/triplet_state.h"

SHARED void listBlock(Team* team, ulong firstCell, uint phiBins, uint axisBins, float side) {
    const uint place = addTo(team->counter, 1);
    team->blocks[place] = (CellBlock){firstCell, phiBins, axisBins};
    team->blockSides[place] = side;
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
    listBlock(team, firstCell + around.first, beforeSeam, along.count, side);
    if (beforeSeam < around.count)
        listBlock(team, firstCell, around.count - beforeSeam, along.count, side);
}

/// A member's share of a run of hits: those from `first`, `step` apart, that are before `end`.
typedef struct RunShare {
    uint first;
    uint end;
    uint step;
} RunShare;

/// Where the pairs of one side go. All are counted, and those that fit are listed.
typedef struct PairList {
    float side;
    global uint* rows;
    TEAM uint* count;
} PairList;

#if LANES > 1

/// The places of the bits that are set in a number under 16.
constant uint4 setBitsOf[16] = {{0, 0, 0, 0}, {0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {2, 0, 0, 0}, {0, 2, 0, 0},
                                {1, 2, 0, 0}, {0, 1, 2, 0}, {3, 0, 0, 0}, {0, 3, 0, 0}, {1, 3, 0, 0}, {0, 1, 3, 0},
                                {2, 3, 0, 0}, {0, 2, 3, 0}, {1, 2, 3, 0}, {0, 1, 2, 3}};

// Over half of the hits pair, so a branch on each would be a coin toss. What is written beyond the pairs is
// overwritten by the next.
SHARED void teamCollectFromRuns(Team* team, PolarHit middle, RunShare run, PairList list) {
    uint first = run.first;
    do {
        uint paired = 0;
        BY_LANES
        for (uint i = 0; i < LANES; ++i)
            paired |= (uint)isPair(team->cuts, middle, polarHitAt(team, (size_t)first + i), list.side) << i;
        paired &= (1U << min(run.end - first, (uint)LANES)) - 1;
        global uint* next = list.rows + min(addTo(list.count, popcount(paired)), team->room.pairs - LANES);
        vstore4(first + setBitsOf[paired & 15], 0, next);
        vstore4(first + setBitsOf[paired >> 4] + 4, 0, next + popcount(paired & 15));
    } while ((first += LANES) < run.end);
}

#elif TEAM_IS_WARP

// A vote in place of an atomic takes a tenth off a TrackML event on an H200.
SHARED void teamCollectFromRuns(Team* team, PolarHit middle, RunShare run, PairList list) {
    const uint lowerLanes = (1U << memberIndex()) - 1;
    uint count = *list.count;
    for (uint row = run.first; warpBallot(row < run.end) != 0; row += run.step) {
        const bool pairs = (row < run.end) & isPair(team->cuts, middle, polarHitAt(team, min(row, run.end)), list.side);
        const uint lanes = warpBallot(pairs);
        const uint place = count + popcount(lanes & lowerLanes);
        if (pairs & (place < team->room.pairs))
            list.rows[place] = row;
        count += popcount(lanes);
    }
    *list.count = count;
}

#else

SHARED void teamCollectFromRuns(Team* team, PolarHit middle, RunShare run, PairList list) {
    for (uint row = run.first; row < run.end; row += run.step) {
        const bool pairs = isPair(team->cuts, middle, polarHitAt(team, row), list.side);
        const uint place = pairs ? addTo(list.count, 1) : UINT_MAX;
        if (place < team->room.pairs)
            list.rows[place] = row;
    }
}

#endif

/// Each bin along the axis has one run of hits, and the members share themselves out among the runs.
SHARED void teamCollectFromBlock(Team* team, PolarHit middle, CellBlock block, PairList list) {
    const uint runBits = 32 - clz(min(block.axisBins, (uint)TEAM_SIZE) - 1);
    const uint sharers = TEAM_SIZE >> runBits;
    const uint ownRun = memberIndex() << runBits >> (31 - clz((uint)TEAM_SIZE));
    for (uint firstRun = 0; firstRun < block.axisBins; firstRun += TEAM_SIZE) {
        const uint run = min(firstRun + ownRun, block.axisBins - 1);
        global const uint* starts = team->cellStarts + block.firstCell + run * team->phi.count;
        const uint first = starts[0];
        const uint end = starts[run == firstRun + ownRun ? block.phiBins : 0];
        team->steps += 1 + ((end - first) << runBits) / TEAM_SIZE;
        teamCollectFromRuns(team, middle, (RunShare){first + (memberIndex() & (sharers - 1)), end, sharers}, list);
    }
}

/// Counts the pairs into `pairCounts`. `bottomRows` and `topRows` hold them all where that leaves LANES to spare.
SHARED void teamCollectPairs(Team* team, PolarHit middle, uint event) {
    const Interval cotTheta = cotThetaWindow(team->cuts, middle);
    const PairList bottoms = {BOTTOM_SIDE, team->bottomRows, team->pairCounts};
    const PairList tops = {TOP_SIDE, team->topRows, team->pairCounts + 1};
    for (uint layer = memberIndex(); layer - memberIndex() < team->layerCount; layer += TEAM_SIZE) {
        bool below = false;
        bool above = false;
        ++team->steps;
        if (layer < team->layerCount) {
            const Region spread = team->spreads[event * team->layerCount + layer];
            below = !isEmpty(spread.r) && mayReach(team->cuts, middle, cotTheta, spread, BOTTOM_SIDE);
            above = !isEmpty(spread.r) && mayReach(team->cuts, middle, cotTheta, spread, TOP_SIDE);
        }
        // Few layers are in reach on both sides, so one turn mostly serves both.
#pragma unroll 1
        for (uint turn = 0; turn < 2; ++turn) {
            if (turn == 0 ? below | above : below & above)
                listBlocks(team, middle, cotTheta, event, layer, turn == 0 && below ? BOTTOM_SIDE : TOP_SIDE);
            const uint blockCount = teamTake(team->counter);
            for (uint block = 0; block < blockCount; ++block) {
                if (team->blockSides[block] == TOP_SIDE)
                    teamCollectFromBlock(team, middle, team->blocks[block], tops);
                else
                    teamCollectFromBlock(team, middle, team->blocks[block], bottoms);
            }
            teamWait();
            if (teamKnowsNone(below & above))
                break;
        }
    }
}
