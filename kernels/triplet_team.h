// A team is the work-group that works on one middle hit: TEAM_SIZE work-items on a GPU, and one on a CPU, where its
// counters are plain variables and nobody waits. Everyone in a team must call the functions named team… together.
#pragma once

#include "kernels/group_scan.h"
#include "kernels/triplet_windows.h"
#include "kernels/triplet_work.h"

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
#if TEAM_IS_WARP
    warpBarrier();
#else
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

SHARED uint addTo(TEAM uint* counter, uint amount) {
    return atomic_add(counter, amount);
}

/// The sum of the lower members' values.
SHARED uint teamSumBelow(uint value, TEAM uint* scratch) {
#if TEAM_IS_WARP
    return warpInclusiveScan(value) - value;
#else
    uint total;
    return groupExclusiveScan(value, scratch, &total);
#endif
}

/// The interval of the member whose index differs from this one's by the bit `step`.
SHARED Interval teamExchange(Interval interval, uint step, TEAM uint* scratch) {
    const uint partner = memberIndex() ^ step;
#if HAS_PTX
    if (step < WARP_SIZE)
        return intervalOf(as_float(warpRead(as_uint(interval.low), partner % WARP_SIZE)),
                          as_float(warpRead(as_uint(interval.high), partner % WARP_SIZE)));
#endif
    scratch[memberIndex()] = as_uint(interval.low);
    scratch[TEAM_SIZE + memberIndex()] = as_uint(interval.high);
    teamWait();
    const Interval other = intervalOf(as_float(scratch[partner]), as_float(scratch[TEAM_SIZE + partner]));
    teamWait();
    return other;
}

/// The least interval that holds every member's.
SHARED Interval teamUnion(Interval interval, TEAM uint* scratch) {
    UNROLL
    for (uint step = 1; step < TEAM_SIZE; step *= 2) {
        const Interval other = teamExchange(interval, step, scratch);
        interval = intervalOf(lesserOf(interval.low, other.low), greaterOf(interval.high, other.high));
    }
    return interval;
}

#endif

// A team of one makes up for its size with vectors: a loop marked so, of whole LANES, should compile to them.
#if TEAM_SIZE == 1
#define LANES VECTOR_WIDTH
#else
#define LANES 1
#endif
#if LANES > 1 && !defined(__SPIR__) // Oclgrind misreads the comparisons in a vectorised loop
#define BY_LANES _Pragma("clang loop vectorize_width(8) interleave_count(1) unroll(disable)")
#else
#define BY_LANES _Pragma("unroll 1")
#endif

SHARED uint inWholeLanes(uint count) {
    return (count + LANES - 1) / LANES * LANES;
}

// `polarHits` has room for `polarRoom` of them. For vectors it holds a plane for each field, and else whole hits.

SHARED PolarHit loadPolarHit(global const PolarHit* polarHits, size_t polarRoom, size_t row) {
    global const float* field = (global const float*)polarHits + row;
    if (LANES > 1)
        return (PolarHit){field[0], field[polarRoom], field[2 * polarRoom], field[3 * polarRoom]};
    return polarHits[row];
}

SHARED void storePolarHit(global PolarHit* polarHits, size_t polarRoom, size_t row, PolarHit hit) {
    global float* field = (global float*)polarHits + row;
    if (LANES > 1) {
        field[0] = hit.r;
        field[polarRoom] = hit.z;
        field[2 * polarRoom] = hit.phi;
        field[3 * polarRoom] = hit.turn;
    } else {
        polarHits[row] = hit;
    }
}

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

/// Whether the condition holds for no member. False where finding that out would take a barrier.
SHARED bool teamKnowsNone(bool condition) {
#if TEAM_IS_WARP
    return warpBallot(condition) == 0;
#else
    return TEAM_SIZE == 1 && !condition;
#endif
}

/// The leader's value. `counter` is 0 before and after.
SHARED uint teamFollow(uint value, TEAM uint* counter) {
#if TEAM_IS_WARP
    return warpRead(value, 0);
#else
    if (isLeader())
        *counter = value;
    return teamTake(counter);
#endif
}
