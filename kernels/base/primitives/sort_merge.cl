// A merge sort for short inputs on GPUs, where launches cost more than work. A pair finds its own place, by counting
// in each other sorted run the keys that go before it: the smaller ones, and in earlier runs the equal ones too.
#include "kernels/base/primitives/runs.h"

#define MERGE_TILE_SIZE (GROUP_SIZE * ITEMS_PER_WORK_ITEM)

SHARED bool goesBefore(WORD other, bool otherIsEarlier, WORD key) {
    return otherIsEarlier ? other <= key : other < key;
}

/// The new place of the key at `place`, when runs of `length` are merged in twos.
SHARED uint placeInMerged(local const WORD* tile, uint length, WORD key, uint place) {
    local const WORD* other = tile + ((place ^ length) & ~(length - 1));
    const bool otherIsEarlier = place & length;
    uint before = 0;
    UNROLL
    for (uint step = length / 2; step > 0; step /= 2)
        before += goesBefore(other[before + step - 1], otherIsEarlier, key) ? step : 0;
    before += goesBefore(other[before], otherIsEarlier, key);
    return (place & ~length) + before;
}

/// A work-group sorts a tile. Each work-item keeps its keys, and follows their places.
GROUP_KERNEL void sortTiles(global const WORD* restrict keys, global const uint* restrict values, uint count,
                            global WORD* restrict keysOut, global uint* restrict valuesOut) {
    local WORD tile[MERGE_TILE_SIZE];
    const uint first = groupIndex() * MERGE_TILE_SIZE;
    WORD own[ITEMS_PER_WORK_ITEM];
    uint places[ITEMS_PER_WORK_ITEM];
    UNROLL
    for (uint k = 0; k < ITEMS_PER_WORK_ITEM; ++k) {
        places[k] = k * GROUP_SIZE + get_local_id(0);
        own[k] = first + places[k] < count ? keys[first + places[k]] : ~(WORD)0;
    }
    UNROLL
    for (uint length = 1; length < MERGE_TILE_SIZE; length *= 2) {
        UNROLL
        for (uint k = 0; k < ITEMS_PER_WORK_ITEM; ++k)
            tile[places[k]] = own[k];
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLL
        for (uint k = 0; k < ITEMS_PER_WORK_ITEM; ++k)
            places[k] = placeInMerged(tile, length, own[k], places[k]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    UNROLL
    for (uint k = 0; k < ITEMS_PER_WORK_ITEM; ++k) {
        const uint from = first + k * GROUP_SIZE + get_local_id(0);
        if (from < count) {
            keysOut[first + places[k]] = own[k];
            valuesOut[first + places[k]] = values ? values[from] : from;
        }
    }
}

/// Merges each MERGE_WAYS runs of `length`, a power of two. A work-item moves one pair, and searches the runs in step
/// so that the loads overlap.
kernel void mergeRuns(global const WORD* restrict keys, global const uint* restrict values, uint count, uint length,
                      global WORD* restrict keysOut, global uint* restrict valuesOut) {
    const uint i = itemIndex();
    if (i >= count)
        return;
    const WORD key = keys[i];
    const uint first = i & ~(MERGE_WAYS * length - 1);
    uint before[MERGE_WAYS] = {0};
    // The last step is taken twice, to reach a run's end.
    for (uint reach = length; reach > 0; reach /= 2) {
        const uint step = max(reach / 2, 1U);
        UNROLL
        for (uint way = 0; way < MERGE_WAYS; ++way) {
            const uint probe = first + way * length + before[way] + step - 1;
            const WORD other = keys[min(probe, count - 1)];
            before[way] += (probe < count) & goesBefore(other, probe < i, key) ? step : 0;
        }
    }
    uint place = first;
    UNROLL
    for (uint way = 0; way < MERGE_WAYS; ++way)
        place += before[way];
    keysOut[place] = key;
    valuesOut[place] = values[i];
}
