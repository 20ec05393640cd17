// One work-group works on one middle hit: GROUP_SIZE work-items on a GPU, and one on a CPU, where its
// counters are plain variables and nobody waits. All of them must call the functions named group… together.
#pragma once

#include "kernels/base/primitives/group_scan.h"
#include "kernels/stages/seeding/triplet_windows.h"

#if HAS_PTX // given the size, NVIDIA's compiler ignores the host's limit on registers
#define GROUP_KERNEL kernel
#else
#define GROUP_KERNEL kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))
#endif

#define GROUP_IS_WARP (HAS_PTX && GROUP_SIZE == WARP_SIZE)

#if GROUP_SIZE == 1

#define GROUP_LOCAL private

SHARED uint localIndex(void) {
    return 0;
}

SHARED void groupBarrier(void) {}

/// Returns the count before.
SHARED uint addTo(GROUP_LOCAL uint* counter, uint amount) {
    *counter += amount;
    return *counter - amount;
}

SHARED uint groupSumBelow(uint value, GROUP_LOCAL uint* scratch, uint* total) {
    *total = value;
    return 0;
}

SHARED Interval groupUnion(Interval interval, GROUP_LOCAL uint* scratch) {
    return interval;
}

#else

#define GROUP_LOCAL local

SHARED uint localIndex(void) {
    return get_local_id(0);
}

SHARED void groupBarrier(void) {
#if GROUP_IS_WARP
    warpBarrier();
#else
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

SHARED uint addTo(GROUP_LOCAL uint* counter, uint amount) {
    return atomic_add(counter, amount);
}

/// The sum of the lower work-items' values. `total` gets that of all.
SHARED uint groupSumBelow(uint value, GROUP_LOCAL uint* scratch, uint* total) {
#if GROUP_IS_WARP
    const uint through = warpInclusiveScan(value);
    *total = warpRead(through, WARP_SIZE - 1);
    return through - value;
#else
    return groupExclusiveScan(value, scratch, total);
#endif
}

/// The value of another work-item.
SHARED float groupValueOf(uint source, float value, GROUP_LOCAL uint* scratch) {
#if GROUP_IS_WARP
    return as_float(warpRead(as_uint(value), source));
#else
    scratch[localIndex()] = as_uint(value);
    groupBarrier();
    value = as_float(scratch[source]);
    groupBarrier();
    return value;
#endif
}

/// The value of the work-item whose index differs from this one's by the bit `step`.
SHARED float groupExchange(float value, uint step, GROUP_LOCAL uint* scratch) {
#if HAS_PTX
    if (step < WARP_SIZE)
        return as_float(warpExchange(as_uint(value), step));
#endif
    return groupValueOf(localIndex() ^ step, value, scratch);
}

/// The least interval that holds every work-item's.
SHARED Interval groupUnion(Interval interval, GROUP_LOCAL uint* scratch) {
    UNROLL
    for (uint step = 1; step < GROUP_SIZE; step *= 2)
        interval = intervalOf(lesserOf(interval.low, groupExchange(interval.low, step, scratch)),
                              greaterOf(interval.high, groupExchange(interval.high, step, scratch)));
    return interval;
}

#endif

// A work-item of a full work-group goes round few times, and unrolling would cost it more than the loop.
#if GROUP_SIZE > 1
#define FEW_TURNS _Pragma("unroll 1")
#else
#define FEW_TURNS
#endif

/// This work-item's share of the numbers below `count`. All go round equally often, so NVIDIA's compiler knows that
/// they stay together even if the body has an atomic, and need not check before each warp instruction.
#define FOR_SHARE_OF(i, count)                                                                                         \
    FEW_TURNS                                                                                                          \
    for (uint i = localIndex(), turn = 0; turn < (count); i += GROUP_SIZE, turn += GROUP_SIZE)                         \
        if (i < (count))

SHARED bool isLeader(void) {
    return localIndex() == 0;
}

/// What a counter has come to. It is 0 again afterwards.
SHARED uint groupTake(GROUP_LOCAL uint* counter) {
    groupBarrier();
    const uint count = *counter;
    groupBarrier();
    if (isLeader())
        *counter = 0;
    groupBarrier();
    return count;
}

/// Adds to a count that all work-groups share, and returns it as it was. `counter` is 0 before and after.
SHARED uint groupClaim(global uint* count, uint amount, GROUP_LOCAL uint* counter) {
#if GROUP_IS_WARP
    return warpRead(isLeader() ? atomic_add(count, amount) : 0, 0);
#else
    if (isLeader())
        *counter = atomic_add(count, amount);
    return groupTake(counter);
#endif
}
