// The `mixed` strategy: one work-group orders one layer of one event, of any size, with only its counters local.
#include "kernels/base/primitives/group_scan.h"
#include "kernels/stages/grid/grid_input.h"

SHARED void scanCursors(local uint* cursors, uint count, uint offset, local uint* scratch) {
    const uint run = (count + GROUP_SIZE - 1) / GROUP_SIZE | 1; // odd, against bank conflicts
    const uint first = get_local_id(0) * run;
    const uint end = min(first + run, count);
    uint sum = 0;
    for (uint i = first; i < end; ++i)
        sum += cursors[i];
    uint total;
    uint start = offset + groupExclusiveScan(sum, scratch, &total);
    for (uint i = first; i < end; ++i) {
        const uint size = cursors[i];
        cursors[i] = start;
        start += size;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

// Leaves in `order` the input row of each sorted row. `cells` and `arrivals` are scratch, a word for each hit.
kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
orderLayer(GridInput input, global const uint* restrict from, global const uint* restrict segmentStarts,
           global const LayerBins* restrict layers, global const float* restrict edges,
           global const uint* restrict launchOrder, global uint* cells, global uint* arrivals, global uint* order,
           global uint* cellStarts, local uint* cursors) {
    local uint scanScratch[HAS_PTX ? 32 : GROUP_SIZE]; // whole warps need only an entry each
    const uint self = get_local_id(0);
    const uint segment = launchOrder[groupIndex()];
    const uint first = segmentStarts[segment];
    const uint end = segmentStarts[segment + 1];
    const LayerBins layer = layers[segment % input.layerCount];

    for (uint cell = self; cell < input.cellCount; cell += GROUP_SIZE)
        cursors[cell] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint row = first + self; row < end; row += GROUP_SIZE)
        atomic_inc(cursors + (cells[row] = cellOfRow(input, from, layer, edges, row)));
    barrier(CLK_LOCAL_MEM_FENCE);

    scanCursors(cursors, input.cellCount, first, scanScratch);
    cellStarts += (ulong)segment * input.cellCount;
    for (uint cell = self; cell < input.cellCount; cell += GROUP_SIZE)
        cellStarts[cell] = cursors[cell];
    if (self == 0 && segment + 1 == input.segmentCount)
        cellStarts[input.cellCount] = end;

    // Tiles go in order, so a hit need only be ranked among its own tile's. That bounds the work in a crowded cell.
    for (uint tile = first; tile < end; tile += GROUP_SIZE) {
        const uint row = tile + self;
        const uint cell = row < end ? cells[row] : 0;
        const uint before = cursors[cell];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (row < end)
            arrivals[atomic_inc(cursors + cell)] = row;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (row < end) {
            uint place = before;
            for (uint other = before, after = cursors[cell]; other < after; ++other)
                place += arrivals[other] < row;
            order[place] = row;
        }
    }
}
