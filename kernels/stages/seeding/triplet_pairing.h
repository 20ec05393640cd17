// The first part of a work-group's work on a middle hit: collect its pairs from the grid.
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

/// Finds the cells of one layer that can hold partners, as this work-item's block, and returns its number of runs: one
/// for each bin along the axis, or two if the block crosses the seam.
SHARED uint findBlock(WorkGroup* group, PolarHit middle, Interval cotTheta, uint event, uint layer, float side) {
    const uint segment = event * group->layerCount + layer;
    Region reach;
    if (!findReach(group->cuts, middle, cotTheta, group->spreads[segment], side, &reach))
        return 0;
    const LayerBins bins = group->layerBins[layer];
    const BinInterval along = axisBinsOf(reach, bins);
    const BinInterval around = phiBinsOf(group->cuts, middle, reach, side, group->phi);
    const ulong firstCell = ((ulong)segment * bins.bins.count + along.first) * group->phi.count;
    group->blocks[localIndex()] = (CellBlock){firstCell, around};
    return along.count << crossesSeam(around, group->phi);
}

SHARED HitRun runOf(const WorkGroup* group, CellBlock block, uint run) {
    const uint split = crossesSeam(block.around, group->phi);
    const uint end = block.around.first + block.around.count;
    global const uint* starts = group->cellStarts + block.firstCell + (run >> split) * group->phi.count;
    const bool afterSeam = (run & split) != 0;
    return (HitRun){starts[afterSeam ? 0 : block.around.first],
                    starts[afterSeam ? end - group->phi.count : min(end, group->phi.count)]};
}

#if GROUP_SIZE == 1

/// The places of the bits that are set in a number under 16.
constant uint4 setBitsOf[16] = {{0, 0, 0, 0}, {0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {2, 0, 0, 0}, {0, 2, 0, 0},
                                {1, 2, 0, 0}, {0, 1, 2, 0}, {3, 0, 0, 0}, {0, 3, 0, 0}, {1, 3, 0, 0}, {0, 1, 3, 0},
                                {2, 3, 0, 0}, {0, 2, 3, 0}, {1, 2, 3, 0}, {0, 1, 2, 3}};

// Over half of the hits pair, so a branch on each would be a coin toss. What is written beyond the pairs is
// overwritten by the next. `haveTurns` is a constant: vectors would work out both forms of the φ window for every hit.
SHARED void collectFromRun(WorkGroup* group, PolarHit middle, HitRun run, bool haveTurns, PairList* list) {
    uint first = run.first;
    do {
        uint paired = 0;
        BY_LANES
        for (uint i = 0; i < LANES; ++i) {
            const PolarHit hit = polarHitAt(group, (size_t)first + i);
            const float window =
                haveTurns ? turnBetween(middle, hit, list->side) : phiWindowOf(group->cuts, middle, hit, list->side);
            paired |= (uint)passesPairCuts(group->cuts, measurePair(middle, hit, list->side, window), list->side) << i;
        }
        paired &= (1U << min(run.end - first, (uint)LANES)) - 1;
        global uint* next = list->rows + min(list->count, group->room.pairs - LANES);
        list->count += popcount(paired);
        vstore4(first + setBitsOf[paired & 15], 0, next);
        vstore4(first + setBitsOf[paired >> 4] + 4, 0, next + popcount(paired & 15));
    } while ((first += LANES) < run.end);
}

/// `radii` holds those of the block's hits.
SHARED void groupCollectFromBlocks(WorkGroup* group, PolarHit middle, Interval radii, uint runCount, PairList* list) {
    const bool haveTurns = !isnan(middle.turn) & hasTurnAt(group->cuts, radii.low) & hasTurnAt(group->cuts, radii.high);
    for (uint i = 0; i < runCount; ++i) {
        const HitRun run = runOf(group, group->blocks[0], i);
        group->steps += 1 + run.end - run.first;
        if (haveTurns)
            collectFromRun(group, middle, run, true, list);
        else
            collectFromRun(group, middle, run, false, list);
    }
}

#else

SHARED void groupCollectFromRuns(WorkGroup* group, PolarHit middle, HitRun run, PairList* list) {
    const uint hits = groupFlatten(group->items, run.first, run.end - run.first, group->scratch);
    group->steps += 1 + hits / GROUP_SIZE;
    FEW_TURNS
    for (uint first = 0; first < hits; first += GROUP_SIZE) {
        const uint own = first + localIndex();
        const uint row = itemAt(group->items, min(own, hits - 1)).item;
        const bool pairs = (own < hits) & isPair(group->cuts, middle, polarHitAt(group, row), list->side);
        const uint place = groupAppend(pairs, &list->count, group->counter);
        if (pairs & (place < group->room.pairs))
            list->rows[place] = row;
    }
}

/// The blocks' runs are shared out, and then the runs' hits.
SHARED void groupCollectFromBlocks(WorkGroup* group, PolarHit middle, Interval radii, uint runCount, PairList* list) {
    (void)radii; // here each work-item branches for its own hit
    if (groupBallot(runCount != 0, group->counter) == 0)
        return;
    const uint runs = groupFlatten(group->runs, 0, runCount, group->scratch);
    FEW_TURNS
    for (uint first = 0; first < runs; first += GROUP_SIZE) {
        const uint own = first + localIndex();
        const RangeItem found = itemAt(group->runs, min(own, runs - 1));
        const HitRun run = runOf(group, group->blocks[found.owner], found.item);
        groupCollectFromRuns(group, middle, (HitRun){run.first, own < runs ? run.end : run.first}, list);
    }
}

#endif

/// Each work-item looks at a layer. The lists hold all the pairs where that leaves LANES to spare.
SHARED void groupCollectPairs(WorkGroup* group, PolarHit middle, uint event, PairList* bottoms, PairList* tops) {
    const Interval cotTheta = cotThetaWindow(group->cuts, middle);
    FEW_TURNS
    for (uint first = 0; first < group->layerCount; first += GROUP_SIZE) {
        const uint layer = first + localIndex();
        const Region spread = group->spreads[event * group->layerCount + min(layer, group->layerCount - 1)];
        const bool hasHits = (layer < group->layerCount) & !isEmpty(spread.r);
        ++group->steps;
        if (groupBallot(hasHits, group->counter) == 0)
            continue;
        bool below = hasHits & mayReach(group->cuts, middle, cotTheta, spread, BOTTOM_SIDE);
        bool above = hasHits & mayReach(group->cuts, middle, cotTheta, spread, TOP_SIDE);
        // Few layers are in reach on both sides, so one turn mostly serves both.
        FEW_TURNS
        while (groupBallot(below | above, group->counter) != 0) {
            const float side = below ? BOTTOM_SIDE : TOP_SIDE;
            const uint runCount = below | above ? findBlock(group, middle, cotTheta, event, layer, side) : 0;
            groupCollectFromBlocks(group, middle, spread.r, below ? runCount : 0, bottoms);
            groupCollectFromBlocks(group, middle, spread.r, below ? 0 : runCount, tops);
            above &= below;
            below = false;
        }
    }
}
