// A team is the work-group that works on one middle hit: TEAM_SIZE work-items on a GPU, and one on a CPU, where its
// counters are plain variables and nobody waits. Everyone in a team must call the functions named team… together.
#pragma once

#include "kernels/base/primitives/group_scan.h"
#include "kernels/stages/seeding/triplet_windows.h"

#if HAS_PTX // given the size, NVIDIA's compiler ignores the host's limit on registers
#define TEAM_KERNEL kernel
#else
#define TEAM_KERNEL kernel __attribute__((reqd_work_group_size(TEAM_SIZE, 1, 1)))
#endif

#define TEAM_IS_WARP (HAS_PTX && TEAM_SIZE == WARP_SIZE)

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

SHARED uint teamSumBelow(uint value, TEAM uint* scratch, uint* total) {
    *total = value;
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
#if TEAM_IS_WARP
    warpBarrier();
#else
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

SHARED uint addTo(TEAM uint* counter, uint amount) {
    return atomic_add(counter, amount);
}

/// The sum of the lower members' values. `total` gets that of all.
SHARED uint teamSumBelow(uint value, TEAM uint* scratch, uint* total) {
#if TEAM_IS_WARP
    const uint through = warpInclusiveScan(value);
    *total = warpRead(through, WARP_SIZE - 1);
    return through - value;
#else
    return groupExclusiveScan(value, scratch, total);
#endif
}

/// The value of another member.
SHARED float teamValueOf(uint member, float value, TEAM uint* scratch) {
#if TEAM_IS_WARP
    return as_float(warpRead(as_uint(value), member));
#else
    scratch[memberIndex()] = as_uint(value);
    teamWait();
    value = as_float(scratch[member]);
    teamWait();
    return value;
#endif
}

/// The value of the member whose index differs from this one's by the bit `step`.
SHARED float teamExchange(float value, uint step, TEAM uint* scratch) {
#if HAS_PTX
    if (step < WARP_SIZE)
        return as_float(warpExchange(as_uint(value), step));
#endif
    return teamValueOf(memberIndex() ^ step, value, scratch);
}

/// The least interval that holds every member's.
SHARED Interval teamUnion(Interval interval, TEAM uint* scratch) {
    UNROLL
    for (uint step = 1; step < TEAM_SIZE; step *= 2)
        interval = intervalOf(lesserOf(interval.low, teamExchange(interval.low, step, scratch)),
                              greaterOf(interval.high, teamExchange(interval.high, step, scratch)));
    return interval;
}

#endif

// A member of a full team goes round few times, and unrolling would cost it more than the loop.
#if TEAM_SIZE > 1
#define FEW_TURNS _Pragma("unroll 1")
#else
#define FEW_TURNS
#endif

/// This member's share of the numbers below `count`. All go round equally often, so NVIDIA's compiler knows that they
/// stay together even if the body has an atomic, and need not check before each warp instruction.
#define FOR_SHARE_OF(i, count)                                                                                         \
    FEW_TURNS                                                                                                          \
    for (uint i = memberIndex(), turn = 0; turn < (count); i += TEAM_SIZE, turn += TEAM_SIZE)                          \
        if (i < (count))

SHARED bool isLeader(void) {
    return memberIndex() == 0;
}

/// What a counter has come to. It is 0 again afterwards.
SHARED uint teamTake(TEAM uint* counter) {
    teamWait();
    const uint count = *counter;
    teamWait();
    if (isLeader())
        *counter = 0;
    teamWait();
    return count;
}

/// Adds to a count that all teams share, and returns it as it was. `counter` is 0 before and after.
SHARED uint teamClaim(global uint* count, uint amount, TEAM uint* counter) {
#if TEAM_IS_WARP
    return warpRead(isLeader() ? atomic_add(count, amount) : 0, 0);
#else
    if (isLeader())
        *counter = atomic_add(count, amount);
    return teamTake(counter);
#endif
}
