// How a team of at most 32 shares out uneven work. Each member brings a run of items, and the team goes through all
// the runs as if they were one, so that nobody idles while the longest is finished. With this, and teamVote in
// place of atomics, a TrackML event takes 0.22 ms on an H200; with a run for each member, it takes 0.39.
#pragma once

#include "kernels/stages/seeding/triplet_team.h"

/// A bit for each member for whom the condition holds. `counter` is 0 before and after.
SHARED uint teamVote(bool condition, TEAM uint* counter) {
#if TEAM_SIZE == 1
    return condition;
#elif TEAM_IS_WARP
    return warpBallot(condition);
#else
    if (condition)
        atomic_or(counter, 1U << memberIndex());
    return teamTake(counter);
#endif
}

/// Gives the members for whom the condition holds the next places in a list of `*count`, in their order.
SHARED uint teamAppend(bool condition, uint* count, TEAM uint* counter) {
    const uint votes = teamVote(condition, counter);
    const uint place = *count + popcount(votes & ((1U << memberIndex()) - 1));
    *count += popcount(votes);
    return place;
}

/// The members' runs, laid end to end.
typedef struct Deal {
    uint starts[TEAM_SIZE];
    uint shifts[TEAM_SIZE]; ///< from a place in the deal to the item there
} Deal;

typedef struct DealtItem {
    uint owner; ///< the member who brought it
    uint item;
} DealtItem;

/// Deals each member's `count` items from `first`, and returns how many there are in all.
SHARED uint teamDeal(TEAM Deal* deal, uint first, uint count, TEAM uint* scratch) {
    uint total;
    const uint start = teamSumBelow(count, scratch, &total);
    teamWait();
    deal->starts[memberIndex()] = start;
    deal->shifts[memberIndex()] = first - start;
    teamWait();
    return total;
}

SHARED uint wordAtByte(TEAM const uint* words, uint offset) {
    return *(TEAM const uint*)((TEAM const uchar*)words + offset);
}

/// A binary search, in bytes so that a step needs no multiplication.
SHARED DealtItem dealtAt(TEAM const Deal* deal, uint place) {
    uint at = 0;
    UNROLL
    for (uint step = sizeof(deal->starts) / 2; step >= sizeof(uint); step /= 2)
        if (wordAtByte(deal->starts, at + step) <= place)
            at += step;
    return (DealtItem){at / sizeof(uint), place + wordAtByte(deal->shifts, at)};
}
