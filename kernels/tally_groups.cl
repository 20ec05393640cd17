// Tallies for GPUs. The records start as zeros. A window is a run of 2^`windowBits` slots.
#include "kernels/group_scan.h"
#include "kernels/tally.h"

SHARED uint tileSize(void) {
    return (uint)get_local_size(0) * TALLY_ROWS_PER_ITEM;
}

/// What one work-item holds of a tile.
typedef struct TileRows {
    uint slots[TALLY_ROWS_PER_ITEM];
    RawNumber numbers[TALLY_ROWS_PER_ITEM];
} TileRows;

SHARED uint placeInTile(uint i) {
    return i * (uint)get_local_size(0) + (uint)get_local_id(0);
}

/// A row past the end has no slot.
SHARED void loadRow(TileRows* rows, uint i, uint row, uint end, global const uint* slots, global const uint* words,
                    Tally tally) {
    rows->slots[i] = row < end ? slots[row] : NO_SLOT;
    rows->numbers[i] = loadTallied(words, tally, min(row, end - 1));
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
        UNROLL
        for (uint i = 0; i < TALLY_ROWS_PER_ITEM; ++i)
            loadRow(&rows, i, first + placeInTile(i), end, slots, words, tally);
        UNROLL
        for (uint i = 0; i < TALLY_ROWS_PER_ITEM; ++i) {
            const uint slot = (rows.slots[i] >> slotShift) - table.firstSlot;
            if (slot >= table.slotCount)
                continue;
            uint at = slot * tally.width * table.copies + copy;
            atomic_inc(table.lowHalves + at);
            for (uint limb = 1; limb < tally.width; ++limb) {
                const long term = termOf(tally, rows.numbers[i], rows.slots[i], limb, highs);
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
    const uint first = (windowStarts ? (uint)windowStarts[window] : 0) + groupIndex() % shares * tileSize();
    const uint end = windowStarts ? (uint)windowStarts[window + 1] : rowCount;
    const uint firstSlot = window * windowSlots;
    const uint slotCount = min(windowSlots, tally.slotCount - firstSlot);
    const uint limbCount = slotCount * tally.width;
    const LocalTable table = {halves, halves + limbCount * copies, firstSlot, slotCount, copies};
    for (uint i = get_local_id(0); i < 2 * limbCount * copies; i += get_local_size(0))
        halves[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    SPECIALISED(tally, tallyTiles(slots + firstSlotWord, slotShift, first, end, shares * tileSize(), words, tally,
                                  highs, table));
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_local_id(0); i < limbCount; i += get_local_size(0)) {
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
    for (uint first = 0; first < tileSize() * tally.width; first += tileSize()) {
        TileRows rows;
        UNROLL
        for (uint i = 0; i < TALLY_ROWS_PER_ITEM; ++i)
            loadRow(&rows, i, groupIndex() * tileSize() + (first + placeInTile(i)) / tally.width, rowCount, slots,
                    words, tally);
        UNROLL
        for (uint i = 0; i < TALLY_ROWS_PER_ITEM; ++i) {
            const uint limb = (first + placeInTile(i)) % tally.width;
            if (rows.slots[i] < tally.slotCount)
                combineAtomically(tally, limb, records + (size_t)rows.slots[i] * tally.width + limb,
                                  termOf(tally, rows.numbers[i], rows.slots[i], limb, highs));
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

#define STAGED_MISSING 0x80000000u

// A work-group sorts one tile by window in local memory, claims room in each window, and writes the rows there: slots
// first, then the column's `planes`. Rows without a slot go after the last window. Their order inside a window is
// left to chance, which no tally can tell. There are fewer windows than work-items.
kernel void sortByWindow(global const uint* restrict slots, ulong firstSlotWord, uint rowCount,
                         global const uint* restrict words, Tally tally, uint windowBits, uint windowCount,
                         global const ulong* restrict windowStarts, global uint* restrict claimed,
                         global uint* restrict sorted, Planes planes, local uint* counts, local uint* shifts,
                         local uint* staged) {
    const uint item = get_local_id(0);
    const uint first = groupIndex() * tileSize();
    const uint size = min(tileSize(), rowCount - first);
    const bool wide = isWideNumber(planes.type);
    TileRows rows;
    UNROLL
    for (uint i = 0; i < TALLY_ROWS_PER_ITEM; ++i)
        loadRow(&rows, i, first + placeInTile(i), rowCount, slots + firstSlotWord, words, tally);
    counts[item] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    uint ranks[TALLY_ROWS_PER_ITEM];
    UNROLL
    for (uint i = 0; i < TALLY_ROWS_PER_ITEM; ++i) {
        rows.slots[i] = min(rows.slots[i], windowCount << windowBits);
        ranks[i] = placeInTile(i) < size ? atomic_inc(counts + (rows.slots[i] >> windowBits)) : 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint count = counts[item];
    const uint room = count > 0 ? (uint)windowStarts[item] + atomic_add(claimed + item, count) : 0;
    uint total;
    const uint startInTile = groupExclusiveScan(count, shifts, &total);
    counts[item] = startInTile;
    barrier(CLK_LOCAL_MEM_FENCE);

    UNROLL
    for (uint i = 0; i < TALLY_ROWS_PER_ITEM; ++i) {
        if (placeInTile(i) >= size)
            continue;
        const uint at = counts[rows.slots[i] >> windowBits] + ranks[i];
        staged[at] = rows.slots[i] | (rows.numbers[i].mark != 0 ? STAGED_MISSING : 0);
        staged[tileSize() + at] = rows.numbers[i].low;
        if (wide)
            staged[2 * tileSize() + at] = rows.numbers[i].high;
    }
    shifts[item] = room - startInTile;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint at = item; at < size; at += get_local_size(0)) {
        const uint slot = staged[at] & ~STAGED_MISSING;
        const uint row = at + shifts[slot >> windowBits];
        sorted[row] = slot;
        if (tally.kind != TallyCount)
            sorted[planes.low + row] = staged[tileSize() + at];
        if (wide)
            sorted[planes.high + row] = staged[2 * tileSize() + at];
        if (planes.hasMarks)
            sorted[planes.marks + row] = staged[at] >= STAGED_MISSING;
    }
}
