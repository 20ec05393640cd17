// Tallies for GPUs. The records start as zeros. A window is a run of 2^`windowBits` slots.
#include "kernels/group_scan.h"
#include "kernels/tally.h"

#define TILE_SIZE (TALLY_GROUP_SIZE * TALLY_ROWS_PER_ITEM)
#define FOR_OWN_ROWS(i)                                                                                                \
    UNROLL                                                                                                             \
    for (uint i = 0; i < TALLY_ROWS_PER_ITEM; ++i)

SHARED uint placeInTile(uint i) {
    return i * TALLY_GROUP_SIZE + (uint)get_local_id(0);
}

/// This work-item's share of one plane of a tile, which is aligned and has `size` rows. Those beyond read as `filler`.
SHARED void loadPlane(uint* share, global const uint* tile, uint size, uint filler) {
    if (size >= TILE_SIZE) {
        UNROLL
        for (uint i = 0; i < TALLY_ROWS_PER_ITEM; i += 4) {
            const uint4 quad = ((global const uint4*)tile)[placeInTile(i / 4)];
            share[i] = quad.x;
            share[i + 1] = quad.y;
            share[i + 2] = quad.z;
            share[i + 3] = quad.w;
        }
    } else {
        FOR_OWN_ROWS (i)
            share[i] = placeInTile(i) < size ? tile[placeInTile(i)] : filler;
    }
}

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
    if (end - first >= TILE_SIZE)
        loadPlanes(rows, TILE_SIZE, slots + first, words + first, tally);
    else
        loadPlanes(rows, end - first, slots + first, words + first, tally);
}

/// A work-group's table for `slotCount` slots from `firstSlot`. Each limb has several copies side by side.
typedef struct LocalTable {
    local uint* lowHalves;
    local uint* highHalves;
    uint firstSlot;
    uint slotCount;
    uint copies;
} LocalTable;

SHARED void tallyTiles(global const uint* slots, uint slotShift, uint first, uint end, uint step,
                       global const uint* words, Tally tally, global const long* highs, LocalTable table) {
    const uint copy = get_local_id(0) & (table.copies - 1);
    for (; first < end; first += step) {
        TileRows rows;
        loadTile(&rows, first, end, slots, words, tally);
        FOR_OWN_ROWS (i) {
            const RawNumber number = {rows.lows[i], rows.highs[i], rows.marks[i]};
            const uint slot = (rows.slots[i] >> slotShift) - table.firstSlot;
            if (slot >= table.slotCount)
                continue;
            uint at = slot * tally.width * table.copies + copy;
            atomic_inc(table.lowHalves + at);
            for (uint limb = 1; limb < tally.width; ++limb) {
                const long term = termOf(tally, number, rows.slots[i], limb, highs);
                at += table.copies;
                if (takesMaximum(tally, limb))
                    atomic_max(table.lowHalves + at, (uint)term);
                else
                    ADD_IN_HALVES(table.lowHalves + at, table.highHalves + at, term);
            }
        }
    }
}

// `shares` work-groups take turns at the tiles of one window's rows, and tally them in local memory, where 32-bit
// atomics are the fast ones. Neighbouring work-items use different copies of the table, and so different banks.
// Without `windowStarts` there is one window. A `slotShift` makes it count windows, not slots.
kernel void tallyLocal(global const uint* restrict slots, ulong firstSlotWord, uint rowCount,
                       global const uint* restrict words, Tally tally, global const long* restrict highs,
                       global long* restrict records, uint slotShift, global const ulong* restrict windowStarts,
                       uint windowSlots, uint shares, uint copies, local uint* halves) {
    const uint window = groupIndex() / shares;
    // The rows that alignment adds are an earlier window's, and are left out by their slots.
    const uint first = (windowStarts ? (uint)windowStarts[window] & ~31u : 0) + groupIndex() % shares * TILE_SIZE;
    const uint end = windowStarts ? (uint)windowStarts[window + 1] : rowCount;
    const uint firstSlot = window * windowSlots;
    const uint slotCount = min(windowSlots, tally.slotCount - firstSlot);
    const uint limbCount = slotCount * tally.width;
    const LocalTable table = {halves, halves + limbCount * copies, firstSlot, slotCount, copies};
    for (uint i = get_local_id(0); i < 2 * limbCount * copies; i += TALLY_GROUP_SIZE)
        halves[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    SPECIALISED(tally, tallyTiles(slots + firstSlotWord, slotShift, first, end, shares * TILE_SIZE, words, tally, highs,
                                  table));
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_local_id(0); i < limbCount; i += TALLY_GROUP_SIZE) {
        const uint limb = i % tally.width;
        long total = 0;
        for (uint step = 0; step < copies; ++step) {
            const uint at = i * copies + ((i + step) & (copies - 1));
            total = combined(tally, limb, total, (long)upsample(table.highHalves[at], table.lowHalves[at]));
        }
        combineAtomically(tally, limb, records + (size_t)firstSlot * tally.width + i, total);
    }
}

SHARED void tallyLimbs(global const uint* slots, uint rowCount, global const uint* words, Tally tally,
                       global const long* highs, global long* records) {
    for (uint first = 0; first < TILE_SIZE * tally.width; first += TILE_SIZE) {
        uint slot[TALLY_ROWS_PER_ITEM];
        RawNumber number[TALLY_ROWS_PER_ITEM];
        FOR_OWN_ROWS (i) {
            const uint row = groupIndex() * TILE_SIZE + (first + placeInTile(i)) / tally.width;
            slot[i] = row < rowCount ? slots[row] : NO_SLOT;
            number[i] = loadTallied(words, tally, min(row, rowCount - 1));
        }
        FOR_OWN_ROWS (i) {
            const uint limb = (first + placeInTile(i)) % tally.width;
            if (slot[i] < tally.slotCount)
                combineAtomically(tally, limb, records + (size_t)slot[i] * tally.width + limb,
                                  termOf(tally, number[i], slot[i], limb, highs));
        }
    }
}

// A work-group tallies one tile straight into the records. Neighbouring work-items take the limbs of one row, so that
// its atomics travel as one transaction.
kernel void tallyGlobal(global const uint* restrict slots, ulong firstSlotWord, uint rowCount,
                        global const uint* restrict words, Tally tally, global const long* restrict highs,
                        global long* restrict records) {
    SPECIALISED(tally, tallyLimbs(slots + firstSlotWord, rowCount, words, tally, highs, records));
}

SHARED void stagePlane(const uint* share, const uint* places, local uint* stage) {
    FOR_OWN_ROWS (i)
        stage[places[i]] = share[i];
}

SHARED void writePlane(local const uint* stage, const uint* rows, global uint* plane) {
    FOR_OWN_ROWS (i)
        plane[rows[i]] = stage[placeInTile(i)];
}

// A work-group sorts one tile by window in local memory, claims room in each window, and writes the rows there: slots
// first, then the column's `planes`, each of whole tiles. Rows without a slot go after the last window. Their order
// inside a window is left to chance, which no tally can tell. There are fewer windows than work-items.
kernel void sortByWindow(global const uint* restrict slots, ulong firstSlotWord, uint rowCount,
                         global const uint* restrict words, Tally tally, uint windowBits, uint windowCount,
                         global const ulong* restrict windowStarts, global uint* restrict claimed,
                         global uint* restrict sorted, Planes planes) {
    local uint counts[TALLY_GROUP_SIZE];
    local uint shifts[TALLY_GROUP_SIZE];
    local uint slotStage[TILE_SIZE];
    local uint valueStage[TILE_SIZE];
    const uint item = get_local_id(0);
    const uint first = groupIndex() * TILE_SIZE;
    const uint size = rowCount - first;
    uint slot[TALLY_ROWS_PER_ITEM], value[TALLY_ROWS_PER_ITEM], places[TALLY_ROWS_PER_ITEM], rows[TALLY_ROWS_PER_ITEM];
    loadPlane(slot, slots + firstSlotWord + first, size, NO_SLOT);
    loadPlane(value, words + tally.planes.low + first, tally.kind != TallyCount ? size : 0, 0);
    counts[item] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_OWN_ROWS (i) {
        slot[i] = min(slot[i], windowCount << windowBits);
        places[i] = atomic_inc(counts + (slot[i] >> windowBits));
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint count = counts[item];
    const uint room = count > 0 ? (uint)windowStarts[item] + atomic_add(claimed + item, count) : 0;
    uint total;
    const uint startInTile = groupExclusiveScan(count, shifts, &total);
    counts[item] = startInTile;
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_OWN_ROWS (i)
        places[i] += counts[slot[i] >> windowBits];
    stagePlane(slot, places, slotStage);
    stagePlane(value, places, valueStage);
    shifts[item] = room - startInTile;
    barrier(CLK_LOCAL_MEM_FENCE);

    FOR_OWN_ROWS (i)
        rows[i] = placeInTile(i) + shifts[slotStage[placeInTile(i)] >> windowBits];
    writePlane(slotStage, rows, sorted);
    if (tally.kind != TallyCount)
        writePlane(valueStage, rows, sorted + planes.low);
    for (uint more = 0; more < isWideNumber(planes.type) + planes.hasMarks; ++more) {
        const bool isHigh = more == 0 && isWideNumber(planes.type);
        loadPlane(value, words + (isHigh ? tally.planes.high : tally.planes.marks) + first, size, 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        stagePlane(value, places, valueStage);
        barrier(CLK_LOCAL_MEM_FENCE);
        writePlane(valueStage, rows, sorted + (isHigh ? planes.high : planes.marks));
    }
}
