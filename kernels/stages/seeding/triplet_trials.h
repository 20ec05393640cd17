// The third part of a team's work on a middle hit: try each bottom pair with the tops of a like slope, and list the
// triplets that pass. The list is weighed and emptied as it fills, so their number costs no memory.
#pragma once

#include "kernels/stages/seeding/triplet_ranking.h"

/// All triplets are counted, and those that fit are listed.
SHARED void listTriplet(const Team* team, uint slot, uint bottomRow, uint topPlace) {
    if (slot < team->room.pairs) {
        team->slots[slot].triplet.bottom = bottomRow;
        team->slots[slot].triplet.top = topPlace;
    }
}

#if TEAM_SIZE == 1

/// The one member on a CPU works out a run of bottom pairs before it tries any, so that it can do so with vectors.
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
SHARED uint planTrials(const Team* team, uint first, uint bottomCount, TrialRun* run) {
    const uint count = min(bottomCount - first, (uint)BOTTOMS_AT_ONCE);
    float x[BOTTOMS_AT_ONCE], y[BOTTOMS_AT_ONCE], z[BOTTOMS_AT_ONCE], varianceR[BOTTOMS_AT_ONCE],
        varianceZ[BOTTOMS_AT_ONCE];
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

/// Tries 32 tops from `first`, or as many as are left, and sets a bit for each that passes. `asLines` is a constant:
/// vectors would measure each triplet both ways.
SHARED uint tryTopsAs(const Team* team, Trials trials, uint first, bool asLines) {
    const uint count = min(trials.end - first, 32U);
    uint passed = 0;
    BY_LANES
    for (uint i = 0; i < inWholeLanes(count); ++i) {
        const HitPair top = topAt(team, (size_t)first + i);
        const TripletValues values = asLines ? measureLine(team->cuts, team->focus->middle, trials.bottom, top)
                                             : measureHelix(team->cuts, team->focus->middle, trials.bottom, top);
        passed |= (uint)isTriplet(team->cuts, values) << i;
    }
    return passed & (UINT_MAX >> (32 - count));
}

SHARED uint tryTops(const Team* team, Trials trials, uint first) {
    return hasField(team->cuts) ? tryTopsAs(team, trials, first, false) : tryTopsAs(team, trials, first, true);
}

SHARED uint lowestBitOf(uint bits) {
    return 31 - clz(bits & -bits);
}

SHARED void teamListTriplets(Team* team, uint firstBottom, uint bottomCount, uint* listed) {
    TrialRun run;
    for (uint hopeful = planTrials(team, firstBottom, bottomCount, &run); hopeful != 0; hopeful &= hopeful - 1) {
        const Trials trials = trialsAt(&run, lowestBitOf(hopeful));
        team->steps += trials.end - trials.first;
        for (uint first = trials.first; first < trials.end; first += 32)
            for (uint passed = tryTops(team, trials, first); passed != 0; passed &= passed - 1)
                listTriplet(team, (*listed)++, trials.bottom.row, first + lowestBitOf(passed));
    }
    team->steps += BOTTOMS_AT_ONCE;
}

#else

#define BOTTOMS_AT_ONCE TEAM_SIZE

/// Another member's pair, but for its r.
SHARED HitPair teamPairOf(const Team* team, uint member, HitPair own) {
    return (HitPair){.slope = teamValueOf(member, own.slope, team->scratch),
                     .u = teamValueOf(member, own.u, team->scratch),
                     .v = teamValueOf(member, own.v, team->scratch),
                     .slopeVariance = teamValueOf(member, own.slopeVariance, team->scratch),
                     .inverseLength = teamValueOf(member, own.inverseLength, team->scratch),
                     .row = as_uint(teamValueOf(member, as_float(own.row), team->scratch))};
}

/// Each member works out one bottom pair and the tops to try with it, and those trials are dealt out. Their order is
/// kept, so siblings are listed side by side.
SHARED void teamListTriplets(Team* team, uint firstBottom, uint bottomCount, uint* listed) {
    const uint index = firstBottom + memberIndex();
    const HitPair own = pairAt(team, team->bottomRows[min(index, bottomCount - 1)], BOTTOM_SIDE);
    const Interval slopes = slopeWindow(team->cuts, team->focus->middle, own, team->focus->tops.bounds);
    const uint firstTop = team->bucketStarts[bucketOf(team, slopes.low)];
    const uint endTop = team->bucketStarts[bucketOf(team, slopes.high) + 1];
    const uint ownTrials = (index < bottomCount) & (firstTop < endTop) ? endTop - firstTop : 0;
    const uint trials = teamDeal(team->items, firstTop, ownTrials, team->scratch);
    team->steps += 1 + trials / TEAM_SIZE;
    FEW_TURNS
    for (uint first = 0; first < trials; first += TEAM_SIZE) {
        const uint trial = first + memberIndex();
        const DealtItem dealt = dealtAt(team->items, min(trial, trials - 1));
        const HitPair top = topAt(team, dealt.item);
        const HitPair bottom = teamPairOf(team, dealt.owner, own);
        const TripletValues values = measureTriplet(team->cuts, team->focus->middle, bottom, top);
        const bool passes = (trial < trials) & isTriplet(team->cuts, values);
        const uint slot = teamAppend(passes, listed, team->counter);
        if (passes)
            listTriplet(team, slot, bottom.row, dealt.item);
    }
}

#endif

/// Leaves the winners in `contenders`, unless the contest says that something did not fit.
SHARED Contest teamHoldContest(Team* team, uint middleRow, uint bottomCount, uint topCount) {
    if (isLeader()) {
        team->focus->middle = middleHitOf(polarHitAt(team, middleRow), team->planarHits[middleRow]);
        team->focus->row = middleRow;
    }
    teamWait();
    teamSortTops(team, topCount, bottomCount);
    Contest contest = {0, 0, 0, -INFINITY};
    uint listed = 0;
    for (uint first = 0; first < bottomCount; first += BOTTOMS_AT_ONCE) {
        teamListTriplets(team, first, bottomCount, &listed);
        const bool isLast = first + BOTTOMS_AT_ONCE >= bottomCount;
        if (!isLast && listed < team->room.pairs / 4)
            continue;
        if (listed > team->room.pairs) {
            contest.slotsWanted = 2 * listed;
            return contest;
        }
        teamWeighListed(team, &contest, listed, isLast);
        listed = 0;
    }
    return contest;
}
