// What the single-pass kernels for NVIDIA share (Merrill and Garland's decoupled look-back). A work-group takes a tile
// of TILE_SIZE items, publishes the tile's own total, adds up those of earlier tiles until it meets one that knows its
// whole prefix, and publishes its prefix in turn. State and value share one word, so they are seen together. OpenCL
// promises no progress between groups, so a group that has asked `patience` times works the total out for itself.
#pragma once

#include "kernels/base/primitives/group_scan.h"
#include "kernels/base/primitives/runs.h"

#define TILE_SIZE (GROUP_SIZE * ITEMS_PER_WORK_ITEM)

enum TileState { TilePending, TileHasTotal, TileHasPrefix };

/// Tiles go out in the order that groups start, so a group waits only for groups that are running.
SHARED uint takeTile(volatile global uint* tickets, local uint* taken) {
    if (get_local_id(0) == 0)
        *taken = atomic_inc(tickets);
    barrier(CLK_LOCAL_MEM_FENCE);
    return *taken;
}
