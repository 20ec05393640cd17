// How a GPU's work-groups read rows: by whole tiles, or by the pieces that one window has of sorted tiles.
#pragma once

#include "kernels/base/primitives/tally.h"

#define FOR_OWN_ROWS(i)                                                                                                \
    UNROLL                                                                                                             \
    for (uint i = 0; i < TALLY_ROWS_PER_ITEM; ++i)

SHARED uint placeInTile(uint i) {
    return i * TALLY_GROUP_SIZE + (uint)get_local_id(0);
}

/// Four aligned words, or else `filler` four times.
SHARED void loadQuadIf(bool wanted, uint* four, global const uint* from, uint filler) {
    const uint4 quad = wanted ? *(global const uint4*)from : (uint4)(filler);
    four[0] = quad.x;
    four[1] = quad.y;
    four[2] = quad.z;
    four[3] = quad.w;
}

/// This work-item's share of one plane of a tile, which is aligned and has `size` rows. Those beyond read as `filler`.
SHARED void loadPlane(uint* share, global const uint* tile, uint size, uint filler) {
    if (size >= TALLY_TILE_SIZE) {
        UNROLL
        for (uint i = 0; i < TALLY_ROWS_PER_ITEM; i += 4)
            loadQuadIf(true, share + i, tile + 4 * placeInTile(i / 4), filler);
    } else {
        FOR_OWN_ROWS (i)
            share[i] = placeInTile(i) < size ? tile[placeInTile(i)] : filler;
    }
}

/// The rows that one window has in one tile.
typedef struct Piece {
    uint first;
    uint end;
} Piece;

/// Empty for a tile past the last. Without `pieceStarts`, the tiles are unsorted and there is one window.
SHARED Piece pieceOf(global const ushort* pieceStarts, TallyWindows windows, uint window, uint tile, uint rowCount) {
    if (tile >= (rowCount + TALLY_TILE_SIZE - 1) / TALLY_TILE_SIZE)
        return (Piece){0, 0};
    const uint first = tile * TALLY_TILE_SIZE;
    if (!pieceStarts)
        return (Piece){first, min(first + TALLY_TILE_SIZE, rowCount)};
    global const ushort* start = pieceStarts + tile * (windows.count + 1) + window;
    return (Piece){first + start[0], first + start[1]};
}

/// Subgroups are numbered through the work-groups of one window, of which this is number `share`.
SHARED uint subgroupIndex(TallyWindows windows, uint share) {
    return (share * TALLY_GROUP_SIZE + (uint)get_local_id(0)) >> windows.subgroupBits;
}

SHARED uint placeInSubgroup(TallyWindows windows) {
    return (uint)get_local_id(0) & ((1U << windows.subgroupBits) - 1);
}
