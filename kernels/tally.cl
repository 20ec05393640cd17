// Three ways to fill the same records, which start as zeros.
#include "kernels/tally.h"

SHARED void tallyRun(global const uint* restrict slots, uint first, uint end, global const uint* restrict words,
                     Tally tally, global const long* restrict highs, global long* restrict table) {
    for (uint row = first; row < end; ++row) {
        const uint slot = slots[row];
        if (slot >= tally.slotCount)
            continue;
        const Number number = readTallied(words, tally, row);
        global long* record = table + (size_t)slot * tally.width;
        ++record[0];
        for (uint limb = 1; limb < tally.width; ++limb)
            record[limb] = combined(tally, limb, record[limb], termOf(tally, number, slot, limb, highs));
    }
}

// For CPUs. A work-item tallies a run of rows in a table of its own, without atomics, then adds that to the records.
// If there is one run, `tables` is null and it works in the records themselves.
kernel void tallySerial(global const uint* slots, ulong firstSlotWord, uint rowCount, global const uint* words,
                        Tally tally, global const long* highs, global long* records, uint runLength,
                        global long* tables, ulong tableStride) {
    const uint first = (uint)itemIndex() * runLength;
    const uint end = min(first + runLength, rowCount);
    global long* table = tables ? tables + itemIndex() * tableStride : records;
    SPECIALISED(tally, tallyRun(slots + firstSlotWord, first, end, words, tally, highs, table));
    if (!tables)
        return;
    for (size_t at = 0; at < (size_t)tally.slotCount * tally.width; at += tally.width)
        for (uint limb = 0; limb < tally.width; ++limb)
            combineAtomically(tally, limb, records + at + limb, table[at + limb]);
}

/// One work-item's rows of a tile, a group's width apart.
typedef struct TileRows {
    uint slots[TALLY_ROWS_PER_ITEM];
    Number numbers[TALLY_ROWS_PER_ITEM];
} TileRows;

SHARED void loadTile(TileRows* rows, uint tile, global const uint* slots, uint rowCount, global const uint* words,
                     Tally tally) {
    const uint size = get_local_size(0);
    UNROLL
    for (uint i = 0; i < TALLY_ROWS_PER_ITEM; ++i) {
        const uint row = (tile * TALLY_ROWS_PER_ITEM + i) * size + (uint)get_local_id(0);
        const uint readable = min(row, rowCount - 1);
        rows->slots[i] = slots[readable] | (row < rowCount ? 0 : ~0u);
        rows->numbers[i] = readTallied(words, tally, readable);
    }
}

SHARED void tallyTiles(global const uint* slots, uint rowCount, global const uint* words, Tally tally,
                       global const long* highs, uint groupCount, uint copies, local uint* lowHalves,
                       local uint* highHalves) {
    const uint tileSize = get_local_size(0) * TALLY_ROWS_PER_ITEM;
    const uint copy = get_local_id(0) & (copies - 1);
    for (uint tile = groupIndex(); tile * tileSize < rowCount; tile += groupCount) {
        TileRows rows;
        loadTile(&rows, tile, slots, rowCount, words, tally);
        UNROLL
        for (uint i = 0; i < TALLY_ROWS_PER_ITEM; ++i) {
            if (rows.slots[i] >= tally.slotCount)
                continue;
            uint at = rows.slots[i] * tally.width * copies + copy;
            atomic_inc(lowHalves + at);
            for (uint limb = 1; limb < tally.width; ++limb) {
                const long term = termOf(tally, rows.numbers[i], rows.slots[i], limb, highs);
                at += copies;
                if (takesMaximum(tally, limb))
                    atomic_max(lowHalves + at, (uint)term);
                else
                    ADD_IN_HALVES(lowHalves + at, highHalves + at, term);
            }
        }
    }
}

// For few slots. A work-group tallies every `groupCount`th tile in local memory, where 32-bit atomics are the fast
// ones. Neighbouring work-items use different copies of the table, and so different banks.
kernel void tallyLocal(global const uint* slots, ulong firstSlotWord, uint rowCount, global const uint* words,
                       Tally tally, global const long* highs, global long* records, uint groupCount, uint copies,
                       local uint* lowHalves) {
    const uint limbCount = tally.slotCount * tally.width;
    local uint* highHalves = lowHalves + limbCount * copies;
    for (uint i = get_local_id(0); i < 2 * limbCount * copies; i += get_local_size(0))
        lowHalves[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    SPECIALISED(tally, tallyTiles(slots + firstSlotWord, rowCount, words, tally, highs, groupCount, copies, lowHalves,
                                  highHalves));
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = get_local_id(0); i < limbCount; i += get_local_size(0)) {
        const uint limb = i % tally.width;
        long total = 0;
        for (uint step = 0; step < copies; ++step) {
            const uint at = i * copies + ((i + step) & (copies - 1));
            total = combined(tally, limb, total, (long)upsample(highHalves[at], lowHalves[at]));
        }
        combineAtomically(tally, limb, records + i, total);
    }
}

#define QUEUED_MISSING 0x80000000u

// A queue has planes of a tile's size: slots, low words, and high words if the column has them.
SHARED void queueTile(global const uint* slots, uint rowCount, global const uint* words, Tally tally, uint firstSlot,
                      uint endSlot, local uint* queue, local uint* queued) {
    const uint tileSize = get_local_size(0) * TALLY_ROWS_PER_ITEM;
    TileRows rows;
    loadTile(&rows, groupIndex(), slots, rowCount, words, tally);
    UNROLL
    for (uint i = 0; i < TALLY_ROWS_PER_ITEM; ++i) {
        if (rows.slots[i] - firstSlot >= endSlot - firstSlot)
            continue;
        const uint at = atomic_inc(queued);
        queue[at] = rows.slots[i] | (rows.numbers[i].missing ? QUEUED_MISSING : 0);
        queue[tileSize + at] = (uint)rows.numbers[i].bits;
        if (isWideNumber(tally.planes.type))
            queue[2 * tileSize + at] = (uint)(rows.numbers[i].bits >> 32);
    }
}

SHARED void tallyQueue(local const uint* queue, uint queued, Tally tally, global const long* highs,
                       global long* records) {
    const uint tileSize = get_local_size(0) * TALLY_ROWS_PER_ITEM;
    for (uint i = get_local_id(0); i < queued * tally.width; i += get_local_size(0)) {
        const uint at = i / tally.width;
        const uint limb = i % tally.width;
        const uint slot = queue[at] & ~QUEUED_MISSING;
        const uint low = queue[tileSize + at];
        const uint signs = tally.planes.type == NumberInt32 ? (uint)((int)low >> 31) : 0;
        const uint high = isWideNumber(tally.planes.type) ? queue[2 * tileSize + at] : signs;
        const Number number = {upsample(high, low), queue[at] >= QUEUED_MISSING};
        combineAtomically(tally, limb, records + (size_t)slot * tally.width + limb,
                          termOf(tally, number, slot, limb, highs));
    }
}

// For many slots. A work-group queues those rows of one tile whose slots lie in a window, which is sized to stay in the
// cache. Then neighbouring work-items take the limbs of one row, so that its atomics travel as one transaction.
kernel void tallyGlobal(global const uint* slots, ulong firstSlotWord, uint rowCount, global const uint* words,
                        Tally tally, global const long* highs, global long* records, uint firstSlot, uint endSlot,
                        local uint* queue) {
    local uint queued;
    if (get_local_id(0) == 0)
        queued = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    SPECIALISED(tally, queueTile(slots + firstSlotWord, rowCount, words, tally, firstSlot, endSlot, queue, &queued));
    barrier(CLK_LOCAL_MEM_FENCE);
    SPECIALISED(tally, tallyQueue(queue, queued, tally, highs, records));
}
