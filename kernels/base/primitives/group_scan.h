// Prefix sums across a work-group of any size:
//
//     uint  groupExclusiveScan    (uint value,  local uint* scratch,  uint* total)
//     ulong groupExclusiveScanWide(ulong value, local ulong* scratch, ulong* total)
//
// They return the sum of the lower work-items' values, and give everyone the whole group's in `total`. All work-items
// must call them together. `scratch` has an entry for each work-item, and is free again on return.
#pragma once

#include "kernels/base/core/warp.h"

#if HAS_PTX
#define SCAN_BY_WARPS_IF_WHOLE(T, Width)                                                                               \
    if (size % WARP_SIZE == 0) {                                                                                       \
        const T inWarp = warpInclusiveScan##Width(value);                                                              \
        if (warpLane() == WARP_SIZE - 1)                                                                               \
            scratch[warpIndex()] = inWarp;                                                                             \
        barrier(CLK_LOCAL_MEM_FENCE);                                                                                  \
        const T ofWarp = warpLane() < size / WARP_SIZE ? scratch[warpLane()] : 0;                                      \
        const T throughWarp = warpInclusiveScan##Width(ofWarp);                                                        \
        *total = warpRead##Width(throughWarp, WARP_SIZE - 1);                                                          \
        barrier(CLK_LOCAL_MEM_FENCE);                                                                                  \
        return warpRead##Width(throughWarp - ofWarp, warpIndex()) + inWarp - value;                                    \
    }
#else
#define SCAN_BY_WARPS_IF_WHOLE(T, Width)
#endif

// A few work-items each scan a strip, which takes three barriers where a tree takes sixteen. The length is odd so that
// strips start in different banks.
#define GROUP_SCAN_STRIP 17

#define DEFINE_GROUP_SCAN(T, Width)                                                                                    \
    SHARED T groupExclusiveScan##Width(T value, local T* scratch, T* total) {                                          \
        const uint item = get_local_id(0);                                                                             \
        const uint size = get_local_size(0);                                                                           \
        SCAN_BY_WARPS_IF_WHOLE(T, Width)                                                                               \
        scratch[item] = value;                                                                                         \
        barrier(CLK_LOCAL_MEM_FENCE);                                                                                  \
        for (uint i = item * GROUP_SCAN_STRIP + 1; i < min((item + 1) * GROUP_SCAN_STRIP, size); ++i)                  \
            scratch[i] += scratch[i - 1];                                                                              \
        barrier(CLK_LOCAL_MEM_FENCE);                                                                                  \
        T below = scratch[item] - value;                                                                               \
        T all = scratch[size - 1];                                                                                     \
        for (uint end = GROUP_SCAN_STRIP; end < size; end += GROUP_SCAN_STRIP) {                                       \
            below += end <= item ? scratch[end - 1] : 0;                                                               \
            all += scratch[end - 1];                                                                                   \
        }                                                                                                              \
        *total = all;                                                                                                  \
        barrier(CLK_LOCAL_MEM_FENCE);                                                                                  \
        return below;                                                                                                  \
    }

DEFINE_GROUP_SCAN(uint, )
DEFINE_GROUP_SCAN(ulong, Wide)
