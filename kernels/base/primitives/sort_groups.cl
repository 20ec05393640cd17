// One pass of a radix sort, by up to eight bits, for any GPU. A work-group walks its run a tile at a time, and orders
// each tile in local memory first, so that neighbours write to neighbouring places.
#include "kernels/base/primitives/group_scan.h"
#include "kernels/base/primitives/runs.h"

#define MOST_DIGITS 256
#define TAGS_PER_WORK_ITEM 8
#define TAGS_IN_TILE (TAGS_PER_WORK_ITEM * GROUP_SIZE)
// A tag stands for a pair: its digit, above its position in the tile.
#define TAG_DIGIT_SHIFT 16
#define NIBBLES 16

GROUP_KERNEL void countDigits(global const WORD* restrict keys, ulong count, ulong runLength, uint runs, uint shift,
                              uint mask, global uint* restrict counts) {
    local uint own[MOST_DIGITS];
    const Run run = ownRun(count, runLength);
    for (uint digit = get_local_id(0); digit <= mask; digit += GROUP_SIZE)
        own[digit] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (size_t i = run.begin + get_local_id(0); i < run.end; i += GROUP_SIZE)
        atomic_inc(&own[(keys[i] >> shift) & mask]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint digit = get_local_id(0); digit <= mask; digit += GROUP_SIZE)
        counts[digit * runs + groupIndex()] = own[digit];
}

/// Orders the tags by four bits, stably. Each work-item counts its own tags in its own column of `counts`.
SHARED void orderByNibble(local uint* tags, uint shift, local ushort* counts, local uint* scratch) {
    const uint item = get_local_id(0);
    for (uint nibble = 0; nibble < NIBBLES; ++nibble)
        counts[nibble * GROUP_SIZE + item] = 0;
    uint own[TAGS_PER_WORK_ITEM];
    UNROLL
    for (uint k = 0; k < TAGS_PER_WORK_ITEM; ++k) {
        own[k] = tags[item * TAGS_PER_WORK_ITEM + k];
        ++counts[(own[k] >> shift) % NIBBLES * GROUP_SIZE + item];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    local ushort* strip = counts + item * NIBBLES;
    uint inStrip = 0;
    for (uint k = 0; k < NIBBLES; ++k)
        inStrip += strip[k];
    uint total;
    uint start = groupExclusiveScan(inStrip, scratch, &total);
    for (uint k = 0; k < NIBBLES; ++k) {
        const uint counted = strip[k];
        strip[k] = start;
        start += counted;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    UNROLL
    for (uint k = 0; k < TAGS_PER_WORK_ITEM; ++k)
        tags[counts[(own[k] >> shift) % NIBBLES * GROUP_SIZE + item]++] = own[k];
    barrier(CLK_LOCAL_MEM_FENCE);
}

SHARED uint digitOfTag(uint tag) {
    return tag >> TAG_DIGIT_SHIFT;
}

GROUP_KERNEL void moveByDigit(global const WORD* restrict keys, global const uint* restrict values, ulong count,
                              ulong runLength, uint runs, uint shift, uint mask, global const uint* restrict starts,
                              global WORD* restrict keysOut, global uint* restrict valuesOut) {
    local uint tags[TAGS_IN_TILE] __attribute__((aligned(16)));
    local ushort counts[NIBBLES * GROUP_SIZE] __attribute__((aligned(16)));
    local uint scratch[GROUP_SIZE];
    local uint next[MOST_DIGITS];
    local uint offsets[MOST_DIGITS]; // from a place in the ordered tile to one in the output
    const uint item = get_local_id(0);
    const Run run = ownRun(count, runLength);
    for (uint digit = item; digit <= mask; digit += GROUP_SIZE)
        next[digit] = starts[digit * runs + groupIndex()];
    for (size_t first = run.begin; first < run.end; first += TAGS_IN_TILE) {
        const uint size = min(run.end - first, (size_t)TAGS_IN_TILE);
        for (uint i = item; i < TAGS_IN_TILE; i += GROUP_SIZE)
            tags[i] = i < size ? ((uint)(keys[first + i] >> shift) & mask) << TAG_DIGIT_SHIFT | i : UINT_MAX;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint bit = 0; mask >> bit != 0; bit += 4)
            orderByNibble(tags, TAG_DIGIT_SHIFT + bit, counts, scratch);

        for (uint i = item; i < size; i += GROUP_SIZE)
            if (i == 0 || digitOfTag(tags[i]) != digitOfTag(tags[i - 1]))
                offsets[digitOfTag(tags[i])] = next[digitOfTag(tags[i])] - i;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint i = item; i < size; i += GROUP_SIZE) {
            const uint digit = digitOfTag(tags[i]);
            const size_t from = first + (ushort)tags[i];
            const uint place = offsets[digit] + i;
            keysOut[place] = keys[from];
            valuesOut[place] = values ? values[from] : (uint)from;
            if (i + 1 == size || digit != digitOfTag(tags[i + 1]))
                next[digit] = place + 1;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
