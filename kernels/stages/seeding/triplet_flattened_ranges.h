// How a work-group of at most 32 shares out uneven work. Each work-item brings a run of items, and the work-group goes
// through all the runs as if they were one, so that nobody idles while the longest is finished. With this, and
// groupBallot in place of atomics, a TrackML event takes 0.22 ms on an H200; with a run each, it takes 0.39.
#pragma once

#include "kernels/stages/seeding/triplet_work_group.h"

/// A bit for each work-item for which the condition holds. `counter` is 0 before and after.
SHARED uint groupBallot(bool condition, GROUP_LOCAL uint* counter) {
#if GROUP_SIZE == 1
    return condition;
#elif GROUP_IS_WARP
    return warpBallot(condition);
#else
    if (condition)
        atomic_or(counter, 1U << localIndex());
    return groupTake(counter);
#endif
}

/// Gives the work-items for which the condition holds the next places in a list of `*count`, in their order.
SHARED uint groupAppend(bool condition, uint* count, GROUP_LOCAL uint* counter) {
    const uint votes = groupBallot(condition, counter);
    const uint place = *count + popcount(votes & ((1U << localIndex()) - 1));
    *count += popcount(votes);
    return place;
}

/// The work-items' runs, laid end to end.
typedef struct FlattenedRanges {
    uint starts[GROUP_SIZE];
    uint shifts[GROUP_SIZE]; ///< from a flat index to the item there
} FlattenedRanges;

typedef struct RangeItem {
    uint owner; ///< the work-item that brought it
    uint item;
} RangeItem;

/// Lays each work-item's `count` items from `first` end to end, and returns how many there are in all.
SHARED uint groupFlatten(GROUP_LOCAL FlattenedRanges* ranges, uint first, uint count, GROUP_LOCAL uint* scratch) {
    uint total;
    const uint start = groupSumBelow(count, scratch, &total);
    groupBarrier();
    ranges->starts[localIndex()] = start;
    ranges->shifts[localIndex()] = first - start;
    groupBarrier();
    return total;
}

SHARED uint wordAtByte(GROUP_LOCAL const uint* words, uint offset) {
    return *(GROUP_LOCAL const uint*)((GROUP_LOCAL const uchar*)words + offset);
}

/// A binary search, in bytes so that a step needs no multiplication.
SHARED RangeItem itemAt(GROUP_LOCAL const FlattenedRanges* ranges, uint place) {
    uint at = 0;
    UNROLL
    for (uint step = sizeof(ranges->starts) / 2; step >= sizeof(uint); step /= 2)
        if (wordAtByte(ranges->starts, at + step) <= place)
            at += step;
    return (RangeItem){at / sizeof(uint), place + wordAtByte(ranges->shifts, at)};
}
