// The third part of a work-group's work on a middle hit: try each bottom pair with the tops of a like slope, and list
// the triplets that pass. The list is weighed and emptied as it fills, so their number costs no memory.
#pragma once

#include "kernels/stages/seeding/triplet_ranking.h"

/// All triplets are counted, and those that fit are listed.
SHARED void listTriplet(const WorkGroup* group, uint slot, uint bottomRow, uint topPlace) {
    if (slot < group->room.pairs) {
        group->slots[slot].triplet.bottom = bottomRow;
        group->slots[slot].triplet.top = topPlace;
    }
}

#if GROUP_SIZE == 1

/// The one work-item on a CPU works out a run of bottom pairs before it tries any, so that it can do so with vectors.
#define BOTTOMS_AT_ONCE 32

/// A bottom pair, and the places among the sorted top pairs of those that can make a triplet with it.
typedef struct Trials {
    HitPair bottom;
    uint first;
    uint end;
} Trials;

/// A run of Trials, field by field.
typedef struct TrialRun {
    float slope[BOTTOMS_AT_ONCE];
    float u[BOTTOMS_AT_ONCE];
    float v[BOTTOMS_AT_ONCE];
    float slopeVariance[BOTTOMS_AT_ONCE];
    float inverseLength[BOTTOMS_AT_ONCE];
    uint row[BOTTOMS_AT_ONCE];
    uint first[BOTTOMS_AT_ONCE];
    uint end[BOTTOMS_AT_ONCE];
} TrialRun;

SHARED Trials trialsAt(const TrialRun* run, uint i) {
    const HitPair bottom = {run->slope[i],         run->u[i], run->v[i],  run->slopeVariance[i],
                            run->inverseLength[i], 0.0f,      run->row[i]};
    const Trials trials = {bottom, run->first[i], run->end[i]};
    return trials;
}

/// Works out the run of bottom pairs from `first`, and sets a bit for each that has tops to try.
SHARED uint planTrials(const WorkGroup* group, uint first, uint bottomCount, TrialRun* run) {
    const uint count = min(bottomCount - first, (uint)BOTTOMS_AT_ONCE);
    float x[BOTTOMS_AT_ONCE], y[BOTTOMS_AT_ONCE], z[BOTTOMS_AT_ONCE], varianceR[BOTTOMS_AT_ONCE],
        varianceZ[BOTTOMS_AT_ONCE];
    for (uint i = 0; i < inWholeLanes(count); ++i) {
        const uint row = run->row[i] = group->bottomRows[first + min(i, count - 1)];
        global const PlanarHit* hit = group->planarHits + row;
        x[i] = hit->x;
        y[i] = hit->y;
        z[i] = polarHitAt(group, row).z;
        varianceR[i] = hit->varianceR;
        varianceZ[i] = hit->varianceZ;
    }
    BY_LANES
    for (uint i = 0; i < inWholeLanes(count); ++i) {
        const HitPair bottom = pairWith(group->cuts, group->current->middle, (PolarHit){.z = z[i]},
                                        (PlanarHit){x[i], y[i], varianceR[i], varianceZ[i]}, 0, BOTTOM_SIDE);
        const Interval slopes = slopeWindow(group->cuts, group->current->middle, bottom, group->current->tops.bounds);
        run->slope[i] = bottom.slope;
        run->u[i] = bottom.u;
        run->v[i] = bottom.v;
        run->slopeVariance[i] = bottom.slopeVariance;
        run->inverseLength[i] = bottom.inverseLength;
        run->first[i] = bucketOf(group, slopes.low);
        run->end[i] = bucketOf(group, slopes.high) + 1;
    }
    uint hopeful = 0;
    for (uint i = count; i-- > 0;) {
        run->first[i] = group->bucketStarts[run->first[i]];
        run->end[i] = group->bucketStarts[run->end[i]];
        hopeful = 2 * hopeful + (run->first[i] < run->end[i]);
    }
    return hopeful;
}

/// Tries 32 tops from `first`, or as many as are left, and sets a bit for each that passes. `asLines` is a constant:
/// vectors would measure each triplet both ways.
SHARED uint tryTopsAs(const WorkGroup* group, Trials trials, uint first, bool asLines) {
    const uint count = min(trials.end - first, 32U);
    uint passed = 0;
    BY_LANES
    for (uint i = 0; i < inWholeLanes(count); ++i) {
        const HitPair top = topAt(group, (size_t)first + i);
        const TripletValues values = asLines ? measureLine(group->cuts, group->current->middle, trials.bottom, top)
                                             : measureHelix(group->cuts, group->current->middle, trials.bottom, top);
        passed |= (uint)isTriplet(group->cuts, values) << i;
    }
    return passed & (UINT_MAX >> (32 - count));
}

SHARED uint tryTops(const WorkGroup* group, Trials trials, uint first) {
    return hasField(group->cuts) ? tryTopsAs(group, trials, first, false) : tryTopsAs(group, trials, first, true);
}

SHARED uint lowestBitOf(uint bits) {
    return 31 - clz(bits & -bits);
}

SHARED void groupListTriplets(WorkGroup* group, uint firstBottom, uint bottomCount, uint* listed) {
    TrialRun run;
    for (uint hopeful = planTrials(group, firstBottom, bottomCount, &run); hopeful != 0; hopeful &= hopeful - 1) {
        const Trials trials = trialsAt(&run, lowestBitOf(hopeful));
        group->steps += trials.end - trials.first;
        for (uint first = trials.first; first < trials.end; first += 32)
            for (uint passed = tryTops(group, trials, first); passed != 0; passed &= passed - 1)
                listTriplet(group, (*listed)++, trials.bottom.row, first + lowestBitOf(passed));
    }
    group->steps += BOTTOMS_AT_ONCE;
}

#else

#define BOTTOMS_AT_ONCE GROUP_SIZE

/// Another work-item's pair, but for its r.
SHARED HitPair groupPairOf(const WorkGroup* group, uint source, HitPair own) {
    return (HitPair){.slope = groupValueOf(source, own.slope, group->scratch),
                     .u = groupValueOf(source, own.u, group->scratch),
                     .v = groupValueOf(source, own.v, group->scratch),
                     .slopeVariance = groupValueOf(source, own.slopeVariance, group->scratch),
                     .inverseLength = groupValueOf(source, own.inverseLength, group->scratch),
                     .row = as_uint(groupValueOf(source, as_float(own.row), group->scratch))};
}

/// Each work-item works out one bottom pair and the tops to try with it, and those trials are shared out. Their order
/// is kept, so siblings are listed side by side.
SHARED void groupListTriplets(WorkGroup* group, uint firstBottom, uint bottomCount, uint* listed) {
    const uint index = firstBottom + localIndex();
    const HitPair own = pairAt(group, group->bottomRows[min(index, bottomCount - 1)], BOTTOM_SIDE);
    const Interval slopes = slopeWindow(group->cuts, group->current->middle, own, group->current->tops.bounds);
    const uint firstTop = group->bucketStarts[bucketOf(group, slopes.low)];
    const uint endTop = group->bucketStarts[bucketOf(group, slopes.high) + 1];
    const uint ownTrials = (index < bottomCount) & (firstTop < endTop) ? endTop - firstTop : 0;
    const uint trials = groupFlatten(group->items, firstTop, ownTrials, group->scratch);
    group->steps += 1 + trials / GROUP_SIZE;
    FEW_TURNS
    for (uint first = 0; first < trials; first += GROUP_SIZE) {
        const uint trial = first + localIndex();
        const RangeItem found = itemAt(group->items, min(trial, trials - 1));
        const HitPair top = topAt(group, found.item);
        const HitPair bottom = groupPairOf(group, found.owner, own);
        const TripletValues values = measureTriplet(group->cuts, group->current->middle, bottom, top);
        const bool passes = (trial < trials) & isTriplet(group->cuts, values);
        const uint slot = groupAppend(passes, listed, group->counter);
        if (passes)
            listTriplet(group, slot, bottom.row, found.item);
    }
}

#endif

/// Leaves the heaviest triplets in `candidates`, unless the result says that something did not fit.
SHARED TopK groupSelectTopK(WorkGroup* group, uint middleRow, uint bottomCount, uint topCount) {
    if (isLeader()) {
        group->current->middle = middleHitOf(polarHitAt(group, middleRow), group->planarHits[middleRow]);
        group->current->row = middleRow;
    }
    groupBarrier();
    groupSortTops(group, topCount, bottomCount);
    TopK topK = {0, 0, 0, -INFINITY, false};
    uint listed = 0;
    for (uint first = 0; first < bottomCount; first += BOTTOMS_AT_ONCE) {
        groupListTriplets(group, first, bottomCount, &listed);
        const bool isLast = first + BOTTOMS_AT_ONCE >= bottomCount;
        if (!isLast && listed < group->room.pairs / 4)
            continue;
        if (listed > group->room.pairs) {
            topK.slotsWanted = 2 * listed;
            return topK;
        }
        groupWeighListed(group, &topK, listed, isLast);
        listed = 0;
    }
    return topK;
}
