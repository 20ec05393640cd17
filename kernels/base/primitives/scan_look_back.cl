// Prefix sums of 32-bit words in one pass, for NVIDIA. A warp owns a stretch of the tile, and holds it in registers.
#include "kernels/base/primitives/look_back.h"

#define QUADS_PER_WORK_ITEM (ITEMS_PER_WORK_ITEM / 4)

SHARED uint stateOf(ulong status) {
    return (uint)(status >> 32);
}

/// A maximum, since the total and the prefix come from different warps, and the prefix must stay.
SHARED void publish(volatile global ulong* status, uint state, uint sum) {
    __asm__ volatile("red.global.max.u64 [%0], %1;" ::"l"((ulong)status), "l"(upsample(state, sum)) : "memory");
}

SHARED void deviceFence(void) {
    __asm__ volatile("fence.acq_rel.gpu;" ::: "memory");
}

/// The status of a tile that is late. A scan in place may overwrite the values meanwhile, but only once it has
/// published.
SHARED ulong standInFor(uint tile, volatile global const uint* values, volatile global ulong* statuses) {
    uint sum = 0;
#pragma unroll 1
    for (uint i = 0; i < TILE_SIZE; ++i)
        sum += values[(size_t)tile * TILE_SIZE + i];
    deviceFence();
    const ulong status = statuses[tile];
    return stateOf(status) == TilePending ? upsample((uint)TileHasTotal, sum) : status;
}

/// The sum of all earlier tiles. One warp calls it, and each lane asks one tile.
SHARED uint sumBefore(uint tile, global const uint* values, volatile global ulong* statuses, uint patience) {
    uint sum = 0;
    for (int asked = (int)tile - 1 - (int)warpLane();; asked -= WARP_SIZE) {
        ulong status = asked < 0 ? upsample((uint)TileHasPrefix, 0U) : 0;
        for (uint tries = 0; tries < patience && warpBallot(stateOf(status) == TilePending); ++tries)
            if (stateOf(status) == TilePending)
                status = statuses[asked];
        if (stateOf(status) == TilePending)
            status = standInFor(asked, values, statuses);
        const uint prefixes = warpBallot(stateOf(status) == TileHasPrefix);
        const uint upToNearestPrefix = prefixes ^ (prefixes - 1);
        sum += (upToNearestPrefix >> warpLane()) & 1 ? (uint)status : 0;
        if (prefixes)
            return warpRead(warpInclusiveScan(sum), WARP_SIZE - 1);
    }
}

/// Scans the warp's quads in place, and returns their sum.
SHARED uint scanStretch(Quad* quads) {
    uint sum = 0;
    UNROLL
    for (uint k = 0; k < QUADS_PER_WORK_ITEM; ++k) {
        const uint own = quadSum(quads[k]);
        const uint through = warpInclusiveScan(own);
        quads[k] = quadScan(quads[k]) + (sum + through - own);
        sum += warpRead(through, WARP_SIZE - 1);
    }
    return sum;
}

/// `board` starts as zeros: the ticket counter, then a status for each tile.
GROUP_KERNEL void scanTiles(global const uint* values, ulong count, uint patience, volatile global ulong* board,
                            global uint* sums) {
    local uint scratch[GROUP_SIZE];
    local uint taken;
    local uint beforeTile;
    const uint tile = takeTile((volatile global uint*)board, &taken);
    volatile global ulong* statuses = board + 1;
    const size_t first = (size_t)tile * TILE_SIZE + warpIndex() * WARP_SIZE * ITEMS_PER_WORK_ITEM + 4 * warpLane();
    const bool whole = (ulong)(tile + 1) * TILE_SIZE <= count;

    Quad quads[QUADS_PER_WORK_ITEM];
    if (whole) {
        UNROLL
        for (uint k = 0; k < QUADS_PER_WORK_ITEM; ++k)
            quads[k] = ((global const Quad*)(values + first))[k * WARP_SIZE];
    } else {
        UNROLL
        for (uint k = 0; k < QUADS_PER_WORK_ITEM; ++k)
            quads[k] = loadQuad(values, first + 4 * k * WARP_SIZE, count);
    }
    const uint warpSum = scanStretch(quads);
    uint tileSum;
    const uint beforeWarp = groupExclusiveScan(warpLane() == WARP_SIZE - 1 ? warpSum : 0, scratch, &tileSum);

    if (get_local_id(0) == GROUP_SIZE - 1) {
        publish(statuses + tile, TileHasTotal, tileSum);
        if (values == sums)
            deviceFence();
    }
    if (warpIndex() == 0) {
        const uint before = sumBefore(tile, values, statuses, patience);
        if (warpLane() == 0) {
            publish(statuses + tile, TileHasPrefix, before + tileSum);
            beforeTile = before;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint before = beforeTile + beforeWarp;
    UNROLL
    for (uint k = 0; k < QUADS_PER_WORK_ITEM; ++k)
        storeQuad(quads[k] + before, sums, first + 4 * k * WARP_SIZE, count);
}
