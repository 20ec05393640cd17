// What comes before and after a tally: each row's slot, and the records that were used.
#include "kernels/base/primitives/tally.h"

// Appends a key to each row's slot, as a digit below `radix`. The last digit stands for a missing key. The first key
// has no `earlier` slots, and with a radix of 1 the column does not matter.
kernel void appendKey(global const uint* restrict words, Planes planes, ulong leastRank, uint radix,
                      global const uint* restrict kept, global const uint* restrict earlier, uint rowCount,
                      global uint* restrict slots) {
    const size_t row = itemIndex();
    if (row >= rowCount)
        return;
    const Number key = readNumber(words, planes, row);
    const uint digit = (uint)(rankOf(planes.type, key.bits) - leastRank) | (key.missing ? ~0u : 0);
    const uint slot = wordOr(earlier, words + planes.low, row, 0) * radix + min(digit, radix - 1);
    slots[row] = wordOr(kept, words + planes.low, row, 1) != 0 ? slot : NO_SLOT;
}

kernel void flagUsedSlots(global const long* restrict records, uint width, uint slotCount,
                          global uint* restrict flags) {
    const size_t slot = itemIndex();
    if (slot < slotCount)
        flags[slot] = records[slot * width] != 0;
}

// One work-item copies one limb.
kernel void pickRecords(global const long* restrict records, uint width, global const uint* restrict slots,
                        uint limbCount, global long* restrict picked) {
    const uint i = (uint)itemIndex();
    if (i < limbCount)
        picked[i] = records[(size_t)slots[i / width] * width + i % width];
}
