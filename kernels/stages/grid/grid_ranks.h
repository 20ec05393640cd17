// How the `local` strategy orders a layer in local memory. A hit's key is `cell << 16 | slot`, so rising keys are the
// wanted order. Cells are below 2^15.
#pragma once

#include "kernels/base/primitives/group_scan.h"

/// Adds a hit to its cell's counter, of which a word holds two, and returns how many came before it.
SHARED uint countHit(local uint* counters, uint cell) {
    const uint shift = cell % 2 * 16;
    return atomic_add(counters + cell / 2, 1u << shift) >> shift & 0xffff;
}

/// Turns the counts into starts. An odd run for each work-item avoids bank conflicts.
SHARED void scanCounters(local uint4* quads, uint quadCount, local uint* scratch) {
    const uint run = (quadCount + GROUP_SIZE - 1) / GROUP_SIZE | 1;
    const uint first = get_local_id(0) * run;
    const uint end = min(first + run, quadCount);
    uint pair = 0;
#pragma unroll 1
    for (uint i = first; i < end; ++i) {
        const uint4 counts = quads[i];
        pair += counts.x + counts.y + counts.z + counts.w;
    }
    uint total;
    uint start = groupExclusiveScan(pair * 0x10001 >> 16, scratch, &total);
#pragma unroll 1
    for (uint i = first; i < end; ++i) {
        const uint4 counts = quads[i];
        const uint4 sizes = counts * 0x10001 >> 16;
        const uint4 starts = start + (uint4)(0, sizes.x, sizes.x + sizes.y, sizes.x + sizes.y + sizes.z);
        quads[i] = starts * 0x10001 + (counts << 16);
        start = starts.w + sizes.w;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

/// A bitonic network whose comparisons all point one way, so that it sorts any count without padding. It ends with a
/// barrier even if there is nothing to sort.
SHARED void sortWords(local uint* words, uint count) {
    uint size = 2;
    uint gap = 1;
    do {
        for (uint pair = get_local_id(0); pair < count; pair += GROUP_SIZE) {
            const uint low = 2 * pair - (pair & (gap - 1));
            const uint high = low ^ (2 * gap == size ? size - 1 : gap);
            if (high < count) {
                const uint a = words[low];
                const uint b = words[high];
                words[low] = min(a, b);
                words[high] = max(a, b);
            }
        }
        size *= gap == 1 ? 2 : 1;
        gap = (gap == 1 ? size : gap) / 2;
        barrier(CLK_LOCAL_MEM_FENCE);
    } while (size < 2 * count);
}

/// For each key, how many of the others are less.
SHARED uint4 countLess(uint4 others, uint4 keys) {
    return ((others.x - keys) >> 31) + ((others.y - keys) >> 31) + ((others.z - keys) >> 31) +
           ((others.w - keys) >> 31);
}

/// The places of four keys in the sorted layer. The keys are in order of their cells already, so only the neighbours
/// that share a cell with these need a look.
SHARED uint4 rankQuad(local const uint4* keys, uint quad, uint quadCount, uint4 own) {
    uint4 ranks = 4 * quad + countLess(own, own);
    uint4 others;
#pragma unroll 1
    for (uint i = quad; i > 0 && ((others = keys[i - 1]).w | 0xffff) >= own.x; --i)
        ranks += countLess(others, own) - 4;
#pragma unroll 1
    for (uint i = quad + 1; i < quadCount && (others = keys[i]).x <= (own.w | 0xffff); ++i)
        ranks += countLess(others, own);
    return ranks;
}

SHARED void scatterQuad(local uint* words, uint4 places, uint4 values) {
    words[places.x] = values.x;
    words[places.y] = values.y;
    words[places.z] = values.z;
    words[places.w] = values.w;
}
