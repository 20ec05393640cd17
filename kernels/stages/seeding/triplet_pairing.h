// The first part of a team's work on a middle hit: collect its pairs from the grid.
#pragma once

#include "kernels/stages/seeding/triplet_state.h"

/// The pairs of one side. All are counted, and those that fit are listed.
typedef struct PairList {
    float side;
    global uint* rows;
    uint count;
} PairList;

typedef struct HitRun {
    uint first;
    uint end;
} HitRun;

SHARED bool crossesSeam(BinInterval around, Bins phi) {
    return around.first + around.count > phi.count;
}

/// Finds the cells of one layer that can hold partners, as this member's block, and returns its number of runs: one
/// for each bin along the axis, or two if the block crosses the seam.
SHARED uint findBlock(Team* team, PolarHit middle, Interval cotTheta, uint event, uint layer, float side) {
    const uint segment = event * team->layerCount + layer;
    Region reach;
    if (!findReach(team->cuts, middle, cotTheta, team->spreads[segment], side, &reach))
        return 0;
    const LayerBins bins = team->layerBins[layer];
    const BinInterval along = axisBinsOf(reach, bins);
    const BinInterval around = phiBinsOf(team->cuts, middle, reach, side, team->phi);
    const ulong firstCell = ((ulong)segment * bins.bins.count + along.first) * team->phi.count;
    team->blocks[memberIndex()] = (CellBlock){firstCell, around};
    return along.count << crossesSeam(around, team->phi);
}

SHARED HitRun runOf(const Team* team, CellBlock block, uint run) {
    const uint split = crossesSeam(block.around, team->phi);
    const uint end = block.around.first + block.around.count;
    global const uint* starts = team->cellStarts + block.firstCell + (run >> split) * team->phi.count;
    const bool afterSeam = (run & split) != 0;
    return (HitRun){starts[afterSeam ? 0 : block.around.first],
                    starts[afterSeam ? end - team->phi.count : min(end, team->phi.count)]};
}

#if TEAM_SIZE == 1

/// The places of the bits that are set in a number under 16.
constant uint4 setBitsOf[16] = {{0, 0, 0, 0}, {0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {2, 0, 0, 0}, {0, 2, 0, 0},
                                {1, 2, 0, 0}, {0, 1, 2, 0}, {3, 0, 0, 0}, {0, 3, 0, 0}, {1, 3, 0, 0}, {0, 1, 3, 0},
                                {2, 3, 0, 0}, {0, 2, 3, 0}, {1, 2, 3, 0}, {0, 1, 2, 3}};

// Over half of the hits pair, so a branch on each would be a coin toss. What is written beyond the pairs is
// overwritten by the next. `haveTurns` is a constant: vectors would work out both forms of the φ window for every hit.
SHARED void collectFromRun(Team* team, PolarHit middle, HitRun run, bool haveTurns, PairList* list) {
    uint first = run.first;
    do {
        uint paired = 0;
        BY_LANES
        for (uint i = 0; i < LANES; ++i) {
            const PolarHit hit = polarHitAt(team, (size_t)first + i);
            const float window =
                haveTurns ? turnBetween(middle, hit, list->side) : phiWindowOf(team->cuts, middle, hit, list->side);
            paired |= (uint)passesPairCuts(team->cuts, measurePair(middle, hit, list->side, window), list->side) << i;
        }
        paired &= (1U << min(run.end - first, (uint)LANES)) - 1;
        global uint* next = list->rows + min(list->count, team->room.pairs - LANES);
        list->count += popcount(paired);
        vstore4(first + setBitsOf[paired & 15], 0, next);
        vstore4(first + setBitsOf[paired >> 4] + 4, 0, next + popcount(paired & 15));
    } while ((first += LANES) < run.end);
}

/// `radii` holds those of the block's hits.
SHARED void teamCollectFromBlocks(Team* team, PolarHit middle, Interval radii, uint runCount, PairList* list) {
    const bool haveTurns = !isnan(middle.turn) & hasTurnAt(team->cuts, radii.low) & hasTurnAt(team->cuts, radii.high);
    for (uint i = 0; i < runCount; ++i) {
        const HitRun run = runOf(team, team->blocks[0], i);
        team->steps += 1 + run.end - run.first;
        if (haveTurns)
            collectFromRun(team, middle, run, true, list);
        else
            collectFromRun(team, middle, run, false, list);
    }
}

#else

SHARED void teamCollectFromRuns(Team* team, PolarHit middle, HitRun run, PairList* list) {
    const uint hits = teamDeal(team->items, run.first, run.end - run.first, team->scratch);
    team->steps += 1 + hits / TEAM_SIZE;
    FEW_TURNS
    for (uint first = 0; first < hits; first += TEAM_SIZE) {
        const uint own = first + memberIndex();
        const uint row = dealtAt(team->items, min(own, hits - 1)).item;
        const bool pairs = (own < hits) & isPair(team->cuts, middle, polarHitAt(team, row), list->side);
        const uint place = teamAppend(pairs, &list->count, team->counter);
        if (pairs & (place < team->room.pairs))
            list->rows[place] = row;
    }
}

/// The blocks' runs are dealt out, and then the runs' hits.
SHARED void teamCollectFromBlocks(Team* team, PolarHit middle, Interval radii, uint runCount, PairList* list) {
    (void)radii; // here each member branches for its own hit
    if (teamVote(runCount != 0, team->counter) == 0)
        return;
    const uint runs = teamDeal(team->runs, 0, runCount, team->scratch);
    FEW_TURNS
    for (uint first = 0; first < runs; first += TEAM_SIZE) {
        const uint own = first + memberIndex();
        const DealtItem dealt = dealtAt(team->runs, min(own, runs - 1));
        const HitRun run = runOf(team, team->blocks[dealt.owner], dealt.item);
        teamCollectFromRuns(team, middle, (HitRun){run.first, own < runs ? run.end : run.first}, list);
    }
}

#endif

/// Each member looks at a layer. The lists hold all the pairs where that leaves LANES to spare.
SHARED void teamCollectPairs(Team* team, PolarHit middle, uint event, PairList* bottoms, PairList* tops) {
    const Interval cotTheta = cotThetaWindow(team->cuts, middle);
    FEW_TURNS
    for (uint first = 0; first < team->layerCount; first += TEAM_SIZE) {
        const uint layer = first + memberIndex();
        const Region spread = team->spreads[event * team->layerCount + min(layer, team->layerCount - 1)];
        const bool hasHits = (layer < team->layerCount) & !isEmpty(spread.r);
        ++team->steps;
        if (teamVote(hasHits, team->counter) == 0)
            continue;
        bool below = hasHits & mayReach(team->cuts, middle, cotTheta, spread, BOTTOM_SIDE);
        bool above = hasHits & mayReach(team->cuts, middle, cotTheta, spread, TOP_SIDE);
        // Few layers are in reach on both sides, so one turn mostly serves both.
        FEW_TURNS
        while (teamVote(below | above, team->counter) != 0) {
            const float side = below ? BOTTOM_SIDE : TOP_SIDE;
            const uint runCount = below | above ? findBlock(team, middle, cotTheta, event, layer, side) : 0;
            teamCollectFromBlocks(team, middle, spread.r, below ? runCount : 0, bottoms);
            teamCollectFromBlocks(team, middle, spread.r, below ? 0 : runCount, tops);
            above &= below;
            below = false;
        }
    }
}
