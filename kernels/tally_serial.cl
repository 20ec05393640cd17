// A tally for CPUs. The records start as zeros.
#include "kernels/tally.h"

/// Adds what sumTerm() would, but visits only the limbs that the real reaches. Digits past the last limb are 0.
SHARED void addReal(Tally tally, RawNumber raw, global long* record) {
    const Scaled value = scaledOf(NumberReal, numberOf(NumberReal, raw));
    const bool squared = tally.kind == TallySquares;
    const ulong magnitude = squared ? value.magnitude * value.magnitude : value.magnitude;
    const long signs = squared ? 0 : value.signs;
    const uint offset = (squared ? 2 * value.bit : value.bit) - tally.lowestBit;
    const uint last = tally.width - 1;
    const ulong upper = magnitude >> (32 - offset % 32);
    record[min(offset / 32 + 1, last)] += withSign((uint)magnitude << offset % 32, signs);
    record[min(offset / 32 + 2, last)] += withSign((uint)upper, signs);
    if (squared)
        record[min(offset / 32 + 3, last)] += upper >> 32;
}

SHARED void tallyRun(global const uint* slots, uint first, uint end, global const uint* words, Tally tally,
                     global const long* highs, global long* table) {
    for (uint row = first; row < end; ++row) {
        const uint slot = slots[row];
        if (slot >= tally.slotCount)
            continue;
        const RawNumber number = loadTallied(words, tally, row);
        global long* record = table + (size_t)slot * tally.width;
        ++record[0];
        if (tally.planes.type == NumberReal && (tally.kind == TallySum || tally.kind == TallySquares))
            addReal(tally, number, record);
        else
            for (uint limb = 1; limb < tally.width; ++limb)
                record[limb] = combined(tally, limb, record[limb], termOf(tally, number, slot, limb, highs));
    }
}

// A work-item tallies a run of rows in a table of its own, without atomics, then adds that to the records.
// If there is one run, `tables` is null and it works in the records themselves.
kernel void tallySerial(global const uint* slots, ulong firstSlotWord, uint rowCount, global const uint* words,
                        Tally tally, global const long* highs, global long* records, uint runLength,
                        global long* tables, ulong tableStride) {
    const uint first = (uint)itemIndex() * runLength;
    const uint end = min(first + runLength, rowCount);
    global long* table = tables ? tables + itemIndex() * tableStride : records;
#define TALLY_RUN tallyRun(slots + firstSlotWord, first, end, words, tally, highs, table)
    TALLY_CASE(tally, TALLY_RUN, TallySquares, NumberReal, tally.width) SPECIALISED(tally, TALLY_RUN);
    if (!tables)
        return;
    for (size_t at = 0; at < (size_t)tally.slotCount * tally.width; at += tally.width)
        for (uint limb = 0; limb < tally.width; ++limb)
            combineAtomically(tally, limb, records + at + limb, table[at + limb]);
}
