// What comes before and after a tally: the range of a column, each row's slot, and the records that were used.
#include "kernels/numbers.h"

/// The least and the greatest of the ranks seen, and whether a value was missing or infinite.
typedef struct Survey {
    ulong least;
    ulong greatest;
    ulong odd;
} Survey;

// For reals it ranges over the magnitudes other than 0, which say what bits a sum needs.
SHARED Survey surveyRows(global const uint* restrict words, Planes planes, global const uint* restrict kept, uint first,
                         uint end, uint step) {
    Survey seen = {~0ul, 0, 0};
    for (uint row = first; row < end; row += step) {
        const Number number = readNumber(words, planes, row);
        const bool isKept = !kept || kept[row] != 0;
        const bool ordinary = isOrdinary(planes.type, number);
        const bool real = planes.type == NumberReal;
        const ulong rank = real ? (uint)number.bits & ~REAL_SIGN : rankOf(planes.type, number.bits);
        const bool counts = isKept & ordinary & (!real | (rank != 0));
        seen.least = min(seen.least, counts ? rank : ~0ul);
        seen.greatest = max(seen.greatest, counts ? rank : 0);
        seen.odd |= isKept & !ordinary;
    }
    return seen;
}

// A work-group, whose size is a power of two, surveys one run of rows.
kernel void surveyColumn(global const uint* words, Planes planes, global const uint* kept, uint rowCount,
                         uint runLength, local Survey* seen, global Survey* runs) {
    const uint item = get_local_id(0);
    const uint first = groupIndex() * runLength;
    seen[item] = surveyRows(words, planes, kept, first + item, min(first + runLength, rowCount), get_local_size(0));
    for (uint step = get_local_size(0) / 2; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < step) {
            seen[item].least = min(seen[item].least, seen[item + step].least);
            seen[item].greatest = max(seen[item].greatest, seen[item + step].greatest);
            seen[item].odd |= seen[item + step].odd;
        }
    }
    if (item == 0)
        runs[groupIndex()] = seen[0];
}

#define NO_SLOT 0xffffffffu

// Appends a key to each row's slot, as a digit below `radix`. The last digit stands for a missing key. The first key
// has no `earlier` slots, and a radix of 1 needs no column.
kernel void appendKey(global const uint* restrict words, Planes planes, ulong leastRank, uint radix,
                      global const uint* restrict kept, global const uint* restrict earlier, uint rowCount,
                      global uint* restrict slots) {
    const size_t row = itemIndex();
    if (row >= rowCount)
        return;
    uint slot = earlier ? earlier[row] * radix : 0;
    if (radix > 1) {
        const Number key = readNumber(words, planes, row);
        slot += key.missing ? radix - 1 : (uint)(rankOf(planes.type, key.bits) - leastRank);
    }
    slots[row] = !kept || kept[row] != 0 ? slot : NO_SLOT;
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
