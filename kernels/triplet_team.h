// A team is the work-group that works on one middle hit: TEAM_SIZE work-items on a GPU, and one on a CPU, where its
// counters are plain variables and nobody waits. Everyone in a team must call the functions named team… together.
#pragma once

#include "kernels/group_scan.h"
#include "kernels/triplet_windows.h"

#define TEAM_KERNEL kernel __attribute__((reqd_work_group_size(TEAM_SIZE, 1, 1)))

#if TEAM_SIZE == 1

#define TEAM private

SHARED uint memberIndex(void) {
    return 0;
}

SHARED void teamWait(void) {}

/// Returns the count before.
SHARED uint addTo(TEAM uint* counter, uint amount) {
    *counter += amount;
    return *counter - amount;
}

SHARED uint teamSumBelow(uint value, TEAM uint* scratch) {
    return 0;
}

SHARED Interval teamUnion(Interval interval, TEAM uint* scratch) {
    return interval;
}

#else

#define TEAM local

SHARED uint memberIndex(void) {
    return get_local_id(0);
}

SHARED void teamWait(void) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

SHARED uint addTo(TEAM uint* counter, uint amount) {
    return atomic_add(counter, amount);
}

/// The sum of the lower members' values.
SHARED uint teamSumBelow(uint value, TEAM uint* scratch) {
    uint total;
    return groupExclusiveScan(value, scratch, &total);
}

/// The least interval that holds every member's.
SHARED Interval teamUnion(Interval interval, TEAM uint* scratch) {
    UNROLL
    for (uint step = 1; step < TEAM_SIZE; step *= 2) {
        const uint partner = memberIndex() ^ step;
#if HAS_PTX && TEAM_SIZE == WARP_SIZE
        const uint low = warpRead(as_uint(interval.low), partner);
        const uint high = warpRead(as_uint(interval.high), partner);
#else
        scratch[memberIndex()] = as_uint(interval.low);
        scratch[TEAM_SIZE + memberIndex()] = as_uint(interval.high);
        teamWait();
        const uint low = scratch[partner];
        const uint high = scratch[TEAM_SIZE + partner];
        teamWait();
#endif
        interval = intervalOf(lesserOf(interval.low, as_float(low)), greaterOf(interval.high, as_float(high)));
    }
    return interval;
}

#endif

/// The words of scratch that the functions above need.
#define TEAM_SCRATCH (2 * TEAM_SIZE)

SHARED bool isLeader(void) {
    return memberIndex() == 0;
}

/// What a counter has come to.
SHARED uint teamRead(TEAM const uint* counter) {
    teamWait();
    const uint count = *counter;
    teamWait();
    return count;
}

/// The same, but it is 0 again afterwards.
SHARED uint teamTake(TEAM uint* counter) {
    const uint count = teamRead(counter);
    if (isLeader())
        *counter = 0;
    teamWait();
    return count;
}

/// The leader's value. `counter` is 0 before and after.
SHARED uint teamFollow(uint value, TEAM uint* counter) {
    if (isLeader())
        *counter = value;
    return teamTake(counter);
}
