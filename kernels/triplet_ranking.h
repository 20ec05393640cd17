// The second half of a team's work on a middle hit: find its triplets, weigh them, and keep the heaviest. No list of
// all triplets is ever made, so their number costs no memory.
#pragma once

#include "kernels/triplet_pairing.h"

/// The state of one middle hit's contest, which is the same for every member.
typedef struct Contest {
    MiddleHit middle;
    SortedTops sorted;
    ulong triplets;
    uint contenders; ///< over `room.contenders` if they did not fit
    float toBeat;    ///< a lighter triplet has lost already
} Contest;

/// A triplet's place among those of one bottom pair: by curvature, then by the id of its top hit.
typedef struct Bend {
    float curvature;
    uint top;
} Bend;

SHARED bool hasLowerId(const Team* team, uint row, uint other) {
    return upsample(team->idHighs[row], team->idLows[row]) < upsample(team->idHighs[other], team->idLows[other]);
}

SHARED bool bendsLess(const Team* team, Bend bend, Bend other) {
    return bend.curvature == other.curvature ? hasLowerId(team, bend.top, other.top) : bend.curvature < other.curvature;
}

SHARED bool outranks(const Team* team, Contender one, Contender other) {
    if (one.weight != other.weight)
        return one.weight > other.weight;
    return one.bottom != other.bottom ? hasLowerId(team, one.bottom, other.bottom)
                                      : one.top != other.top && hasLowerId(team, one.top, other.top);
}

/// Each supporter is the first, in rising curvature, that qualifies after the last one. So a look through the bottom
/// pair's window finds it, and the triplets need no sorting.
SHARED uint countSupporters(Team* team, const Contest* contest, HitPair bottom, HitPair top, float curvature) {
    const TripletCuts cuts = team->cuts;
    if (!canHaveSupporters(cuts, top, contest->sorted.bounds))
        return 0;
    const uint2 window = topsNear(team, contest->middle, contest->sorted, bottom);
    float supporterRadii[MOST_SUPPORTERS];
    Bend last = {-INFINITY, top.row};
    uint count = 0;
    for (; count < cuts.supportLimit; ++count) {
        Bend next = {INFINITY, top.row};
        team->steps += window.y - window.x;
        for (uint place = window.x; place < window.y; ++place) {
            const HitPair other = team->tops[place];
            const TripletValues values = measureTriplet(cuts, contest->middle, bottom, other);
            if (!(isTriplet(cuts, values) & areApart(cuts, top.r, other.r) & (other.row != top.row)))
                continue;
            const Bend bend = {curvatureOf(values), other.row};
            bool supports = bendAlike(cuts, curvature, bend.curvature);
            for (uint earlier = 0; earlier < count; ++earlier)
                supports &= areApart(cuts, supporterRadii[earlier], other.r);
            if (supports && bendsLess(team, last, bend) && bendsLess(team, bend, next)) {
                next = bend;
                supporterRadii[count] = other.r;
            }
        }
        if (next.top == top.row)
            break;
        last = next;
    }
    return count;
}

/// Makes a queued triplet a contender, unless it is too light.
SHARED void weigh(Team* team, const Contest* contest, uint2 queued) {
    const TripletCuts cuts = team->cuts;
    const HitPair bottom = pairAt(team, contest->middle, queued.x, BOTTOM_SIDE);
    const HitPair top = team->tops[queued.y];
    const TripletValues values = measureTriplet(cuts, contest->middle, bottom, top);
    const float d0 = valueOf(values.impact);
    if (weightOf(cuts, cuts.supportLimit, d0) < contest->toBeat)
        return;
    const uint supporters = countSupporters(team, contest, bottom, top, curvatureOf(values));
    const Contender contender = {weightOf(cuts, supporters, d0), bottom.row, top.row, queued.y};
    if (contender.weight >= contest->toBeat)
        team->contenders[contest->contenders + addTo(team->counter, 1)] = contender;
}

/// Keeps the `seedsPerMiddle` heaviest of more contenders than that.
SHARED void teamDropLightest(Team* team, Contest* contest) {
    const uint keep = team->cuts.seedsPerMiddle;
    global Contender* const kept = team->spareContenders;
    for (uint i = memberIndex(); i < contest->contenders; i += TEAM_SIZE) {
        const Contender contender = team->contenders[i];
        uint rank = 0;
        uint other = 0;
        for (; other < contest->contenders && rank < keep; ++other)
            rank += outranks(team, team->contenders[other], contender);
        team->steps += other;
        if (rank < keep)
            kept[rank] = contender;
    }
    teamWait();
    team->spareContenders = team->contenders;
    team->contenders = kept;
    contest->contenders = keep;
    contest->toBeat = kept[keep - 1].weight;
}

SHARED void teamWeighQueue(Team* team, Contest* contest, uint queued, bool isLast) {
    contest->triplets += queued;
    if (contest->contenders + queued > team->room.contenders) {
        contest->contenders = team->room.contenders + 1;
        return;
    }
    for (uint i = memberIndex(); i < queued; i += TEAM_SIZE)
        weigh(team, contest, team->queue[i]);
    contest->contenders += teamTake(team->counter);
    if (contest->contenders > (isLast ? 1 : 2) * team->cuts.seedsPerMiddle)
        teamDropLightest(team, contest);
}

/// Queues a bottom pair's triplets, from the start of its window until the queue is full. Returns what is left.
SHARED uint2 queueTriplets(Team* team, MiddleHit middle, HitPair bottom, uint2 window) {
    for (; window.x < window.y; ++window.x) {
        if (!isTriplet(team->cuts, measureTriplet(team->cuts, middle, bottom, team->tops[window.x])))
            continue;
        const uint place = addTo(team->counter, 1);
        if (place >= WEIGHING_QUEUE)
            break;
        team->queue[place] = (uint2)(bottom.row, window.x);
    }
    return window;
}

/// Each member takes a bottom pair at a time. Few of the tops near it pass, so the team gathers those in a queue and
/// weighs them side by side. The winners are left in `contenders`.
SHARED Contest teamRankTriplets(Team* team, MiddleHit middle, uint bottomCount, uint topCount) {
    Contest contest = {middle, teamSortTops(team, middle, topCount), 0, 0, -INFINITY};
    for (uint first = 0; first < bottomCount; first += TEAM_SIZE) {
        const uint own = first + memberIndex();
        const HitPair bottom = pairAt(team, middle, team->bottomRows[min(own, bottomCount - 1)], BOTTOM_SIDE);
        uint2 window = own < bottomCount ? topsNear(team, middle, contest.sorted, bottom) : (uint2)(0);
        team->steps += 1 + window.y - window.x;
        for (bool overflowed = true; overflowed;) {
            window = queueTriplets(team, middle, bottom, window);
            overflowed = teamRead(team->counter) > WEIGHING_QUEUE;
            if (overflowed || first + TEAM_SIZE >= bottomCount)
                teamWeighQueue(team, &contest, min(teamTake(team->counter), (uint)WEIGHING_QUEUE), !overflowed);
        }
    }
    return contest;
}
