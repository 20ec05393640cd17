// The middle part of a team's work on a middle hit: try each bottom pair with the tops of a like slope, and list the
// triplets that pass. The list is weighed and emptied as it fills, so their number costs no memory.
#pragma once

#include "kernels/triplet_ranking.h"

// On a CPU, the one member works out a run of bottom pairs before it tries any, so that their square roots overlap, and
// tries tops a vector at a time. Together they halve the time of a TrackML event on an AVX2 core.
#if TEAM_SIZE == 1
#define BOTTOMS_EACH 32
#define TOPS_AT_ONCE 8
#else
#define BOTTOMS_EACH 1
#define TOPS_AT_ONCE 1
#endif

/// A bottom pair, and the places among the sorted top pairs of those that can make a triplet with it.
typedef struct Trials {
    HitPair bottom;
    uint first;
    uint end;
} Trials;

SHARED Trials trialsOf(const Team* team, const Contest* contest, uint bottomRow) {
    const HitPair bottom = pairAt(team, contest->middle, bottomRow, BOTTOM_SIDE);
    const Interval slopes = slopeWindow(team->cuts, contest->middle, bottom, contest->sorted.bounds);
    const Trials trials = {bottom, team->bucketStarts[bucketOf(contest->sorted, slopes.low)],
                           team->bucketStarts[bucketOf(contest->sorted, slopes.high) + 1]};
    return trials;
}

/// Tries 32 tops from `first`, or as many as are left, and sets a bit for each that passes.
SHARED uint tryTops(const Team* team, const Contest* contest, Trials trials, uint first) {
    const uint count = min(trials.end - first, 32U);
    uint passed = 0;
#if TOPS_AT_ONCE > 1 && !defined(__SPIR__) // Oclgrind misreads the comparisons in a vectorised loop
#pragma clang loop vectorize_width(TOPS_AT_ONCE) interleave_count(1) unroll(disable)
#else
#pragma unroll 1
#endif
    for (uint i = 0; i < (count + TOPS_AT_ONCE - 1) / TOPS_AT_ONCE * TOPS_AT_ONCE; ++i) {
        const HitPair top = topAt(team, contest->sorted, (size_t)first + i);
        passed |= (uint)isTriplet(team->cuts, measureTriplet(team->cuts, contest->middle, trials.bottom, top)) << i;
    }
    return passed & (UINT_MAX >> (32 - count));
}

/// Counts a bottom pair's triplets, and lists them side by side in `slots` if they fit.
SHARED void listTriplets(Team* team, const Contest* contest, Trials trials) {
    uint count = 0;
    uint passed = 0;
    uint first = trials.first;
    for (; first < trials.end; first += 32) {
        passed = tryTops(team, contest, trials, first);
        count += popcount(passed);
    }
    team->steps += 1 + trials.end - trials.first;
    if (count == 0)
        return;
    const uint firstSlot = addTo(team->counter, count);
    const uint endSlot = firstSlot + count;
    // Going backwards, the last 32 tops need no second try, and they are mostly all there are.
    for (uint slot = firstSlot; slot < endSlot && endSlot <= team->room.pairs; ++slot) {
        while (passed == 0) {
            first -= 32;
            passed = tryTops(team, contest, trials, first - 32);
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
    const MiddleHit middle = middleHitOf(team->polarHits[middleRow], team->planarHits[middleRow]);
    Contest contest = {middle, middleRow, teamSortTops(team, middle, topCount), 0, 0, 0, -INFINITY};
    for (uint first = 0; first < bottomCount; first += TEAM_SIZE * BOTTOMS_EACH) {
        const uint turns = min((bottomCount - first + TEAM_SIZE - 1) / TEAM_SIZE, (uint)BOTTOMS_EACH);
        Trials own[BOTTOMS_EACH];
        for (uint turn = 0; turn < BOTTOMS_EACH && turn < turns; ++turn) {
            const uint bottom = min(first + turn * TEAM_SIZE + memberIndex(), bottomCount - 1);
            own[turn] = trialsOf(team, &contest, team->bottomRows[bottom]);
        }
        for (uint turn = 0; turn < BOTTOMS_EACH && turn < turns; ++turn) {
            if (first + turn * TEAM_SIZE + memberIndex() < bottomCount)
                listTriplets(team, &contest, own[turn]);
            const bool isLast = first + (turn + 1) * TEAM_SIZE >= bottomCount;
            if (!isLast && teamRead(team->counter) < team->room.pairs / 4)
                continue;
            const uint listed = teamTake(team->counter);
            if (listed > team->room.pairs) {
                contest.slotsWanted = 2 * listed;
                return contest;
            }
            teamWeighListed(team, &contest, listed, isLast);
        }
    }
    return contest;
}
