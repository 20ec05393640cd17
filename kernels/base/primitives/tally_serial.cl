// A tally for CPUs. The records start as zeros.
#include "kernels/base/primitives/tally.h"

/// The squares of so many significands, of 24 bits each, add up within 63 bits.
#define BLOCK_ROWS 256
#define REAL_EXPONENTS 256

SHARED bool sumsReals(Tally tally) {
    return tally.planes.type == NumberReal && (tally.kind == TallySum || tally.kind == TallySquares);
}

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

SHARED void tallyOneByOne(global const uint* slots, uint first, uint end, global const uint* words, Tally tally,
                          global const long* highs, global long* table) {
    for (uint row = first; row < end; ++row) {
        const uint slot = slots[row];
        if (slot >= tally.slotCount)
            continue;
        const RawNumber number = loadTallied(words, tally, row);
        global long* record = table + (size_t)slot * tally.width;
        ++record[0];
        if (sumsReals(tally))
            addReal(tally, number, record);
        else
            for (uint limb = 1; limb < tally.width; ++limb)
                record[limb] = combined(tally, limb, record[limb], termOf(tally, number, slot, limb, highs));
    }
}

/// Adds `sum` × 2^`offset` to a record. The last limb takes all that is left, as it would have from the rows one by
/// one.
SHARED void addScaled(long sum, int offset, uint width, global long* record) {
    for (uint limb = 1; limb + 1 < width; ++limb, offset -= 32)
        record[limb] += withSign(digitOf(abs(sum), offset), sum >> 63);
    const long rest = offset >= 0 ? abs(sum) << offset : offset > -64 ? abs(sum) >> -offset : 0;
    record[width - 1] += sum < 0 ? -rest : rest;
}

/// Sums reals that are all in one slot or in none. Those of one exponent add up as whole numbers: on an EPYC, that
/// takes 37% off the tallies of mean(z) by layer. `byExponent` holds zeros, before and after.
SHARED void sumTogether(global const uint* slots, size_t first, size_t end, global const uint* words, Tally tally,
                        uint slot, long* byExponent, global long* record) {
    const bool squared = tally.kind == TallySquares;
    const int power = squared ? 2 : 1;
    uint count = 0;
    for (size_t row = first; row < end; ++row) {
        if (slots[row] != slot)
            continue;
        const Scaled value = scaledOf(NumberReal, readNumber(words, tally.planes, row));
        byExponent[(uint)(value.bit - tally.lowestBit / power) % REAL_EXPONENTS] +=
            squared ? (long)(value.magnitude * value.magnitude) : withSign(value.magnitude, value.signs);
        ++count;
    }
    record[0] += count;
    for (int exponent = 0; exponent < min(32 * (int)(tally.width - 1) / power, REAL_EXPONENTS); ++exponent) {
        if (byExponent[exponent] != 0)
            addScaled(byExponent[exponent], power * exponent, tally.width, record);
        byExponent[exponent] = 0;
    }
}

/// Tables are often sorted by their key, as hits are by layer, so each block of rows is first tried as a whole.
SHARED void tallyRun(global const uint* slots, uint first, uint end, global const uint* words, Tally tally,
                     global const long* highs, global long* table) {
    if (!sumsReals(tally)) {
        tallyOneByOne(slots, first, end, words, tally, highs, table);
        return;
    }
    long byExponent[REAL_EXPONENTS] = {0};
    for (uint start = first; start < end; start += BLOCK_ROWS) {
        const uint stop = min(start + BLOCK_ROWS, end);
        uint least = NO_SLOT;
        uint greatest = 0;
        for (size_t row = start; row < stop; ++row) {
            least = min(least, slots[row]);
            greatest = max(greatest, slots[row] < tally.slotCount ? slots[row] : 0);
        }
        if (least == greatest)
            sumTogether(slots, start, stop, words, tally, least, byExponent, table + (size_t)least * tally.width);
        else if (least < tally.slotCount)
            tallyOneByOne(slots, start, stop, words, tally, highs, table);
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
