// NVIDIA's warp instructions, which its OpenCL offers only as inline PTX. All 32 lanes must call them together.
#pragma once

#include "kernels/base/core/portable.h"

#if HAS_PTX

#define WARP_SIZE 32

SHARED uint warpLane(void) {
    return (uint)get_local_id(0) % WARP_SIZE;
}

SHARED uint warpIndex(void) {
    return (uint)get_local_id(0) / WARP_SIZE;
}

/// Orders the lanes' accesses to local memory.
SHARED void warpBarrier(void) {
    __asm__ volatile("bar.warp.sync 0xffffffff;" ::: "memory");
}

/// A bit for each lane where `condition` holds.
SHARED uint warpBallot(bool condition) {
    uint lanes;
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, 0xffffffff; }"
                     : "=r"(lanes)
                     : "r"((uint)condition));
    return lanes;
}

/// The `value` of another lane.
SHARED uint warpRead(uint value, uint lane) {
    __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, 31, 0xffffffff;" : "+r"(value) : "r"(lane));
    return value;
}

/// The `value` of the lane whose index differs from this one's by `bits`.
SHARED uint warpExchange(uint value, uint bits) {
    __asm__ volatile("shfl.sync.bfly.b32 %0, %0, %1, 31, 0xffffffff;" : "+r"(value) : "r"(bits));
    return value;
}

SHARED ulong warpReadWide(ulong value, uint lane) {
    return upsample(warpRead((uint)(value >> 32), lane), warpRead((uint)value, lane));
}

SHARED uint warpInclusiveScan(uint value) {
    UNROLL
    for (uint step = 1; step < WARP_SIZE; step *= 2)
        __asm__ volatile("{ .reg .pred p; .reg .b32 v; shfl.sync.up.b32 v|p, %0, %1, 0, 0xffffffff;"
                         "  @p add.u32 %0, %0, v; }"
                         : "+r"(value)
                         : "r"(step));
    return value;
}

SHARED ulong warpInclusiveScanWide(ulong value) {
    UNROLL
    for (uint step = 1; step < WARP_SIZE; step *= 2) {
        const ulong below = warpReadWide(value, warpLane() - step);
        value += warpLane() >= step ? below : 0;
    }
    return value;
}

#endif
