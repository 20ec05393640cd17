// The third part of a team's work on a middle hit: try each bottom pair with the tops of a like slope, and list the
// triplets that pass. The list is weighed and emptied as it fills, so their number costs no memory.
#pragma once

#include "kernels/triplet_ranking.h"

/// The one member on a CPU works out a run of bottom pairs before it tries any, so that it can do so with vectors.
#define BOTTOMS_EACH (LANES > 1 ? 32 : 1)

/// A bottom pair, and the places among the sorted top pairs of those that can make a triplet with it.
typedef struct Trials {
    HitPair bottom;
    uint first;
    uint end;
} Trials;

/// One member's Trials, field by field.
typedef struct TrialRun {
    float slope[BOTTOMS_EACH];
    float u[BOTTOMS_EACH];
    float v[BOTTOMS_EACH];
    float slopeVariance[BOTTOMS_EACH];
    float inverseLength[BOTTOMS_EACH];
    uint row[BOTTOMS_EACH];
    uint first[BOTTOMS_EACH];
    uint end[BOTTOMS_EACH];
} TrialRun;

SHARED Trials trialsAt(const TrialRun* run, uint turn) {
    const uint i = turn % BOTTOMS_EACH;
    const HitPair bottom = {run->slope[i],         run->u[i], run->v[i],  run->slopeVariance[i],
                            run->inverseLength[i], 0.0f,      run->row[i]};
    const Trials trials = {bottom, run->first[i], run->end[i]};
    return trials;
}

/// Works out this member's share of the bottom pairs from `first`, and sets a bit for each that has tops to try.
SHARED uint planTrials(const Team* team, uint first, uint bottomCount, TrialRun* run) {
    first += memberIndex() * BOTTOMS_EACH;
    if (first >= bottomCount)
        return 0;
    const uint count = min(bottomCount - first, (uint)BOTTOMS_EACH);
    float x[BOTTOMS_EACH], y[BOTTOMS_EACH], z[BOTTOMS_EACH], varianceR[BOTTOMS_EACH], varianceZ[BOTTOMS_EACH];
    for (uint i = 0; i < inWholeLanes(count); ++i) {
        const uint row = run->row[i] = team->bottomRows[first + min(i, count - 1)];
        global const PlanarHit* hit = team->planarHits + row;
        x[i] = hit->x;
        y[i] = hit->y;
        z[i] = polarHitAt(team, row).z;
        varianceR[i] = hit->varianceR;
        varianceZ[i] = hit->varianceZ;
    }
    BY_LANES
    for (uint i = 0; i < inWholeLanes(count); ++i) {
        const HitPair bottom = pairWith(team->focus->middle, (PolarHit){.z = z[i]},
                                        (PlanarHit){x[i], y[i], varianceR[i], varianceZ[i]}, 0, BOTTOM_SIDE);
        const Interval slopes = slopeWindow(team->cuts, team->focus->middle, bottom, team->focus->tops.bounds);
        run->slope[i] = bottom.slope;
        run->u[i] = bottom.u;
        run->v[i] = bottom.v;
        run->slopeVariance[i] = bottom.slopeVariance;
        run->inverseLength[i] = bottom.inverseLength;
        run->first[i] = bucketOf(team, slopes.low);
        run->end[i] = bucketOf(team, slopes.high) + 1;
    }
    uint hopeful = 0;
    for (uint i = count; i-- > 0;) {
        run->first[i] = team->bucketStarts[run->first[i]];
        run->end[i] = team->bucketStarts[run->end[i]];
        hopeful = 2 * hopeful + (run->first[i] < run->end[i]);
    }
    return hopeful;
}

/// Tries 32 tops from `first`, or as many as are left, and sets a bit for each that passes.
SHARED uint tryTops(const Team* team, Trials trials, uint first) {
    const uint count = min(trials.end - first, 32U);
    uint passed = 0;
    BY_LANES
    for (uint i = 0; i < inWholeLanes(count); ++i) {
        const HitPair top = topAt(team, (size_t)first + i);
        passed |= (uint)isTriplet(team->cuts, measureTriplet(team->cuts, team->focus->middle, trials.bottom, top)) << i;
    }
    return passed & (UINT_MAX >> (32 - count));
}

/// Counts a bottom pair's triplets, and lists them side by side in `slots` if they fit.
SHARED void listTriplets(Team* team, Trials trials) {
    uint count = 0;
    uint passed = 0;
    uint first = trials.first;
    for (; first < trials.end; first += 32) {
        passed = tryTops(team, trials, first);
        count += popcount(passed);
    }
    team->steps += trials.end - trials.first;
    if (count == 0)
        return;
    const uint firstSlot = addTo(team->counter, count);
    const uint endSlot = firstSlot + count;
    // Going backwards, the last 32 tops need no second try, and they are mostly all there are.
    for (uint slot = firstSlot; slot < endSlot && endSlot <= team->room.pairs; ++slot) {
        while (passed == 0) {
            first -= 32;
            passed = tryTops(team, trials, first - 32);
        }
        global ListedTriplet* triplet = &team->slots[slot].triplet;
        triplet->bottom = trials.bottom.row;
        triplet->topPlace = first - 1 - clz(passed);
        triplet->firstSibling = firstSlot;
        triplet->endSibling = endSlot;
        passed ^= 0x80000000U >> clz(passed);
    }
}

/// Leaves the winners in `contenders`, unless the contest says that something did not fit.
SHARED Contest teamHoldContest(Team* team, uint middleRow, uint bottomCount, uint topCount) {
    if (isLeader()) {
        team->focus->middle = middleHitOf(polarHitAt(team, middleRow), team->planarHits[middleRow]);
        team->focus->row = middleRow;
    }
    teamWait();
    teamSortTops(team, topCount, bottomCount);
    Contest contest = {0, 0, 0, -INFINITY};
    for (uint first = 0; first < bottomCount; first += TEAM_SIZE * BOTTOMS_EACH) {
        TrialRun run;
        for (uint hopeful = planTrials(team, first, bottomCount, &run); hopeful != 0; hopeful &= hopeful - 1)
            listTriplets(team, trialsAt(&run, 31 - clz(hopeful & -hopeful)));
        team->steps += BOTTOMS_EACH;
        const bool isLast = first + TEAM_SIZE * BOTTOMS_EACH >= bottomCount;
        if (!isLast && teamRead(team->counter) < team->room.pairs / 4)
            continue;
        const uint listed = teamTake(team->counter);
        if (listed > team->room.pairs) {
            contest.slotsWanted = 2 * listed;
            return contest;
        }
        teamWeighListed(team, &contest, listed, isLast);
    }
    return contest;
}
