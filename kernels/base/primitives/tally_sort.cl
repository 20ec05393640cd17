#include "kernels/base/primitives/group_scan.h"
#include "kernels/base/primitives/tally_tile.h"

SHARED void stagePlane(const uint* share, const uint* places, local uint4* stage) {
    FOR_OWN_ROWS (i)
        ((local uint*)stage)[places[i]] = share[i];
}

SHARED void writePlane(local const uint4* stage, global uint* tile) {
    UNROLL
    for (uint i = 0; i < TALLY_ROWS_PER_ITEM / 4; ++i)
        ((global uint4*)tile)[placeInTile(i)] = stage[placeInTile(i)];
}

// A work-group sorts one tile by window, into the same tile of `sorted`: slots first, then the column's `planes`. So no
// group needs another's counts, and all that is written is contiguous. Rows without a slot go after the last window.
// Their order inside a window is left to chance, which no tally can tell.
kernel void sortTileByWindow(global const uint* restrict slots, ulong firstSlotWord, uint rowCount,
                             global const uint* restrict words, Tally tally, TallyWindows windows,
                             global ushort* restrict pieceStarts, global uint* restrict sorted, Planes planes) {
    local uint counts[TALLY_GROUP_SIZE];
    local uint scratch[TALLY_GROUP_SIZE];
    local uint4 slotStage[TALLY_TILE_SIZE / 4];
    local uint4 valueStage[TALLY_TILE_SIZE / 4];
    const uint item = get_local_id(0);
    const uint first = groupIndex() * TALLY_TILE_SIZE;
    const uint size = rowCount - first;
    uint slot[TALLY_ROWS_PER_ITEM], value[TALLY_ROWS_PER_ITEM], places[TALLY_ROWS_PER_ITEM];
    loadPlane(slot, slots + firstSlotWord + first, size, NO_SLOT);
    loadPlane(value, words + tally.planes.low + first, tally.kind != TallyCount ? size : 0, 0);
    counts[item] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_OWN_ROWS (i)
        places[i] = atomic_inc(counts + min(slot[i] >> windows.bits, windows.count));
    barrier(CLK_LOCAL_MEM_FENCE);

    uint total;
    counts[item] = groupExclusiveScan(counts[item], scratch, &total);
    if (item <= windows.count)
        pieceStarts[groupIndex() * (windows.count + 1) + item] = counts[item];
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_OWN_ROWS (i)
        places[i] += counts[min(slot[i] >> windows.bits, windows.count)];
    stagePlane(slot, places, slotStage);
    stagePlane(value, places, valueStage);
    barrier(CLK_LOCAL_MEM_FENCE);

    sorted += first;
    writePlane(slotStage, sorted);
    if (tally.kind != TallyCount)
        writePlane(valueStage, sorted + planes.low);
    for (uint more = 0; more < isWideNumber(planes.type) + planes.hasMarks; ++more) {
        const bool isHigh = more == 0 && isWideNumber(planes.type);
        loadPlane(value, words + (isHigh ? tally.planes.high : tally.planes.marks) + first, size, 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        stagePlane(value, places, valueStage);
        barrier(CLK_LOCAL_MEM_FENCE);
        writePlane(valueStage, sorted + (isHigh ? planes.high : planes.marks));
    }
}
