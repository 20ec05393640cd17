// In each kernel but findLayerStarts, one work-item takes one seed.
#include "kernels/base/core/binning.h"
#include "kernels/stages/hits/hit_ids.h"
#include "kernels/stages/seeding/seed.h"

// A seed outside the layers goes to a segment past the last. `usedBits` gathers the two words of all ids, ORed.
kernel void placeSeeds(global const Seed* restrict seeds, uint count, global const uint* restrict words, Planes ids,
                       global const uint* restrict starts, uint segmentCount, uint layerCount, uint firstLayer,
                       uint lastLayer, global uint* restrict segments, global uint* usedBits) {
    local uint groupBits[2];
    if (get_local_id(0) == 0)
        groupBits[0] = groupBits[1] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    const size_t i = itemIndex();
    if (i < count) {
        const Seed seed = seeds[i];
        const uint segment = findRun(starts, segmentCount, seed.bottom);
        const uint layer = segment % layerCount;
        segments[i] = layer >= firstLayer && layer <= lastLayer ? segment : segmentCount;
        const ulong bits =
            hitId(words, ids, seed.bottom) | hitId(words, ids, seed.middle) | hitId(words, ids, seed.top);
        atomic_or(&groupBits[0], (uint)bits);
        if (bits >> 32)
            atomic_or(&groupBits[1], (uint)(bits >> 32));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        atomic_or(&usedBits[0], groupBits[0]);
        atomic_or(&usedBits[1], groupBits[1]);
    }
}

/// What a field that starts at bit `at` of a long number gives to the 64 bits from `firstBit`.
SHARED ulong fieldBits(ulong field, uint at, uint firstBit) {
    if (at >= firstBit)
        return at - firstBit < 64 ? field << (at - firstBit) : 0;
    return firstBit - at < 64 ? field >> (firstBit - at) : 0;
}

// `order` is null for the first word.
kernel void makeSeedKeys(global const Seed* restrict seeds, uint count, global const uint* restrict words, Planes ids,
                         global const uint* restrict segments, global const uint* restrict order, uint idBits,
                         uint firstBit, global ulong* restrict keys) {
    const size_t i = itemIndex();
    if (i >= count)
        return;
    const uint from = firstBit > 0 ? order[i] : (uint)i;
    const Seed seed = seeds[from];
    keys[i] = fieldBits(hitId(words, ids, seed.top), 0, firstBit) |
              fieldBits(hitId(words, ids, seed.middle), idBits, firstBit) |
              fieldBits(hitId(words, ids, seed.bottom), 2 * idBits, firstBit) |
              fieldBits(segments[from], 3 * idBits, firstBit);
}

// One work-item finds the first sorted seed that is not in an earlier segment than its own.
kernel void findLayerStarts(global const uint* restrict segments, global const uint* restrict order, uint count,
                            uint segmentCount, global uint* restrict starts) {
    const size_t segment = itemIndex();
    if (segment > segmentCount)
        return;
    uint first = 0;
    for (uint end = count; first < end;) {
        const uint middle = first + (end - first) / 2;
        if (segments[order[middle]] < segment)
            first = middle + 1;
        else
            end = middle;
    }
    starts[segment] = first;
}

kernel void gatherSeeds(global const Seed* restrict seeds, global const uint* restrict order, uint count,
                        global Seed* restrict sorted) {
    const size_t i = itemIndex();
    if (i < count)
        sorted[i] = seeds[order[i]];
}
