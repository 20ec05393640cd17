// Tallies in a GPU's local memory. The records start as zeros.
#include "kernels/base/primitives/tally_tile.h"

/// What one work-item holds of a tile.
typedef struct TileRows {
    uint slots[TALLY_ROWS_PER_ITEM];
    uint lows[TALLY_ROWS_PER_ITEM];
    uint highs[TALLY_ROWS_PER_ITEM];
    uint marks[TALLY_ROWS_PER_ITEM];
} TileRows;

SHARED void loadPlanes(TileRows* rows, uint size, global const uint* slots, global const uint* words, Tally tally) {
    loadPlane(rows->slots, slots, size, NO_SLOT);
    loadPlane(rows->lows, words + tally.planes.low, tally.kind != TallyCount ? size : 0, 0);
    loadPlane(rows->highs, words + tally.planes.high, isWideNumber(tally.planes.type) ? size : 0, 0);
    loadPlane(rows->marks, words + tally.planes.marks, tally.planes.hasMarks ? size : 0, 0);
}

/// A row past the end has no slot. With one branch for all planes, a whole tile's loads are sent together.
SHARED void loadTile(TileRows* rows, uint first, uint end, global const uint* slots, global const uint* words,
                     Tally tally) {
    if (end - first >= TALLY_TILE_SIZE)
        loadPlanes(rows, TALLY_TILE_SIZE, slots + first, words + first, tally);
    else
        loadPlanes(rows, end - first, slots + first, words + first, tally);
}

/// A work-group's table for `slotCount` slots from `firstSlot`, in halves because 32-bit atomics are the fast ones.
/// Each limb has several copies side by side, so that neighbouring work-items use different banks.
typedef struct LocalTable {
    local uint* lowHalves;
    local uint* highHalves;
    uint firstSlot;
    uint slotCount;
    uint copies;
} LocalTable;

SHARED LocalTable openTable(Tally tally, uint firstSlot, uint slotCount, uint copies, local uint* halves) {
    const uint size = slotCount * tally.width * copies;
    for (uint i = get_local_id(0); i < 2 * size; i += TALLY_GROUP_SIZE)
        halves[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    return (LocalTable){halves, halves + size, firstSlot, slotCount, copies};
}

SHARED void tallyRow(LocalTable table, Tally tally, uint slot, RawNumber number, global const long* highs) {
    if (slot - table.firstSlot >= table.slotCount)
        return;
    uint at = (slot - table.firstSlot) * tally.width * table.copies + ((uint)get_local_id(0) & (table.copies - 1));
    atomic_inc(table.lowHalves + at);
    for (uint limb = 1; limb < tally.width; ++limb) {
        const long term = termOf(tally, number, slot, limb, highs);
        at += table.copies;
        if (takesMaximum(tally, limb))
            atomic_max(table.lowHalves + at, (uint)term);
        else
            ADD_IN_HALVES(table.lowHalves + at, table.highHalves + at, term);
    }
}

SHARED void tallyRows(LocalTable table, Tally tally, const TileRows* rows, global const long* highs) {
    FOR_OWN_ROWS (i)
        tallyRow(table, tally, rows->slots[i], (RawNumber){rows->lows[i], rows->highs[i], rows->marks[i]}, highs);
}

SHARED void flushTable(LocalTable table, Tally tally, global long* records) {
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_local_id(0); i < table.slotCount * tally.width; i += TALLY_GROUP_SIZE) {
        const uint limb = i % tally.width;
        long total = 0;
        for (uint step = 0; step < table.copies; ++step) {
            const uint at = i * table.copies + ((i + step) & (table.copies - 1));
            total = combined(tally, limb, total, (long)upsample(table.highHalves[at], table.lowHalves[at]));
        }
        combineAtomically(tally, limb, records + (size_t)table.firstSlot * tally.width + i, total);
    }
}

SHARED void tallyTiles(global const uint* slots, uint rowCount, global const uint* words, Tally tally,
                       global const long* highs, uint shares, LocalTable table) {
    for (uint first = groupIndex() * TALLY_TILE_SIZE; first < rowCount; first += shares * TALLY_TILE_SIZE) {
        TileRows rows;
        loadTile(&rows, first, rowCount, slots, words, tally);
        tallyRows(table, tally, &rows, highs);
    }
}

// For a table that fits in local memory. `shares` work-groups take turns at the tiles.
kernel void tallyLocal(global const uint* restrict slots, ulong firstSlotWord, uint rowCount,
                       global const uint* restrict words, Tally tally, global const long* restrict highs,
                       global long* restrict records, uint shares, uint copies, local uint* halves) {
    const LocalTable table = openTable(tally, 0, tally.slotCount, copies, halves);
    SPECIALISED(tally, tallyTiles(slots + firstSlotWord, rowCount, words, tally, highs, shares, table));
    flushTable(table, tally, records);
}

/// Whole quads are read. The rows that this adds are other windows', and are left out by their slots.
SHARED void tallyPiece(global const uint* slots, global const uint* words, Tally tally, global const long* highs,
                       TallyWindows windows, Piece piece, LocalTable table) {
    const uint step = 4U << windows.subgroupBits;
    for (uint first = (piece.first & ~3U) + 4 * placeInSubgroup(windows); first < piece.end;
         first += step * TALLY_ROWS_PER_ITEM / 4) {
        TileRows rows;
        UNROLL
        for (uint k = 0; k < TALLY_ROWS_PER_ITEM / 4; ++k) {
            const uint row = first + k * step;
            const bool inside = row < piece.end;
            loadQuadIf(inside, rows.slots + 4 * k, slots + row, NO_SLOT);
            loadQuadIf(inside && tally.kind != TallyCount, rows.lows + 4 * k, words + tally.planes.low + row, 0);
            loadQuadIf(inside && isWideNumber(tally.planes.type), rows.highs + 4 * k, words + tally.planes.high + row,
                       0);
            loadQuadIf(inside && tally.planes.hasMarks, rows.marks + 4 * k, words + tally.planes.marks + row, 0);
        }
        tallyRows(table, tally, &rows, highs);
    }
}

/// Each piece's bounds are fetched while the one before it is tallied.
SHARED void tallyPieces(global const uint* slots, uint rowCount, global const uint* words, Tally tally,
                        global const long* highs, global const ushort* pieceStarts, TallyWindows windows, uint shares,
                        LocalTable table) {
    const uint window = groupIndex() % windows.count;
    uint tile = subgroupIndex(windows, groupIndex() / windows.count);
    Piece next = pieceOf(pieceStarts, windows, window, tile, rowCount);
    while (tile * TALLY_TILE_SIZE < rowCount) {
        const Piece piece = next;
        tile += shares * TALLY_GROUP_SIZE >> windows.subgroupBits;
        next = pieceOf(pieceStarts, windows, window, tile, rowCount);
        tallyPiece(slots, words, tally, highs, windows, piece, table);
    }
}

// For windows that fit in local memory. The subgroups of `shares` work-groups take turns at one window's pieces. Groups
// that run together have different windows of the same tiles, so between them they read whole tiles.
kernel void tallyLocalWindows(global const uint* restrict slots, ulong firstSlotWord, uint rowCount,
                              global const uint* restrict words, Tally tally, global const long* restrict highs,
                              global long* restrict records, uint shares, uint copies, local uint* halves,
                              global const ushort* restrict pieceStarts, TallyWindows windows) {
    const uint firstSlot = groupIndex() % windows.count << windows.bits;
    const LocalTable table =
        openTable(tally, firstSlot, min(1U << windows.bits, tally.slotCount - firstSlot), copies, halves);
    SPECIALISED(tally,
                tallyPieces(slots + firstSlotWord, rowCount, words, tally, highs, pieceStarts, windows, shares, table));
    flushTable(table, tally, records);
}
