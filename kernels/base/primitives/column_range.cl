// The range of a column's values. Each work-group takes one run of rows.
#include "kernels/base/core/numbers.h"

/// As on the host. For reals it ranges over the magnitudes other than 0, which say what bits a sum needs.
typedef struct ColumnRange {
    ulong least;
    ulong greatest;
    ulong odd;
} ColumnRange;

SHARED ColumnRange unionOfRanges(ColumnRange one, ColumnRange other) {
    const ColumnRange both = {min(one.least, other.least), max(one.greatest, other.greatest), one.odd | other.odd};
    return both;
}

/// For whole numbers and doubles.
SHARED ColumnRange rangeOfRows(global const uint* words, Planes planes, global const uint* kept, size_t first,
                               size_t end, size_t step) {
    ColumnRange seen = {~0ul, 0, 0};
    for (size_t row = first; row < end; row += step) {
        const Number number = readNumber(words, planes, row);
        const bool isKept = wordOr(kept, words + planes.low, row, 1) != 0;
        const bool real = planes.type == NumberDouble;
        const bool odd = !isOrdinary(planes.type, number);
        const ulong rank = real ? number.bits & ~DOUBLE_SIGN : rankOf(planes.type, number.bits);
        const bool counts = isKept & !odd & (!real | (rank != 0));
        const ColumnRange ofRow = {counts ? rank : ~0ul, counts ? rank : 0, isKept & odd};
        seen = unionOfRanges(seen, ofRow);
    }
    return seen;
}

// Reals, and most keys, are one word a row, and are compared in 32 bits with a fraction of the instructions.
typedef struct WordRange {
    uint least;
    uint greatest;
    uint odd;
} WordRange;

SHARED bool isOneWord(Planes planes) {
    return planes.type == NumberReal || (!isWideNumber(planes.type) && !planes.hasMarks);
}

SHARED void includeWord(WordRange* seen, uint type, uint word, bool isKept) {
    const bool real = type == NumberReal;
    const uint rank = (word & (real ? ~REAL_SIGN : ~0u)) ^ (type == NumberInt32 ? 0x80000000u : 0);
    const bool odd = rank > (real ? REAL_INFINITY - 1 : ~0u);
    const bool counts = isKept & !odd & (rank >= (real ? 1 : 0));
    seen->least = min(seen->least, counts ? rank : ~0u);
    seen->greatest = max(seen->greatest, counts ? rank : 0);
    seen->odd |= isKept & odd;
}

SHARED ColumnRange widened(WordRange seen, Planes planes) {
    const ulong first = firstRank(planes.type);
    const bool anySeen = seen.least <= seen.greatest;
    const ColumnRange wide = {anySeen ? first + seen.least : ~0ul, anySeen ? first + seen.greatest : 0,
                              seen.odd | planes.hasMarks};
    return wide;
}

// For CPUs, with one work-item in a group.
kernel void findRangeSerial(global const uint* restrict words, Planes planes, global const uint* restrict kept,
                            uint rowCount, uint runLength, global ColumnRange* restrict runs) {
    const size_t first = itemIndex() * runLength;
    const size_t end = min(first + runLength, (size_t)rowCount);
    if (!isOneWord(planes)) {
        runs[itemIndex()] = rangeOfRows(words, planes, kept, first, end, 1);
        return;
    }
    global const uint* column = words + planes.low;
    WordRange seen = {~0u, 0, 0};
    for (size_t row = first; row < end; ++row)
        includeWord(&seen, planes.type, column[row], wordOr(kept, column, row, 1) != 0);
    runs[itemIndex()] = widened(seen, planes);
}

#define RANGE_ROWS_PER_ITEM 8

SHARED ColumnRange rangeOfTiles(global const uint* column, Planes planes, global const uint* kept, uint first, uint end,
                                uint step) {
    WordRange seen = {~0u, 0, 0};
    for (; first < end; first += RANGE_ROWS_PER_ITEM * step) {
        uint values[RANGE_ROWS_PER_ITEM];
        uint flags[RANGE_ROWS_PER_ITEM];
        UNROLL
        for (uint i = 0; i < RANGE_ROWS_PER_ITEM; ++i) {
            const uint row = min(first + i * step, end - 1); // seeing a row twice does no harm
            values[i] = column[row];
            flags[i] = kept ? kept[row] : 1;
        }
        UNROLL
        for (uint i = 0; i < RANGE_ROWS_PER_ITEM; ++i)
            includeWord(&seen, planes.type, values[i], flags[i] != 0);
    }
    return widened(seen, planes);
}

// For GPUs. The group's size is a power of two.
kernel void findRangeGroups(global const uint* restrict words, Planes planes, global const uint* restrict kept,
                            uint rowCount, uint runLength, global ColumnRange* restrict runs,
                            local ColumnRange* ofItem) {
    const uint item = get_local_id(0);
    const uint size = get_local_size(0);
    const uint first = groupIndex() * runLength + item;
    const uint end = min((groupIndex() + 1) * runLength, rowCount);
    if (!isOneWord(planes))
        ofItem[item] = rangeOfRows(words, planes, kept, first, end, size);
    else if (kept)
        ofItem[item] = rangeOfTiles(words + planes.low, planes, kept, first, end, size);
    else
        ofItem[item] = rangeOfTiles(words + planes.low, planes, 0, first, end, size);
    for (uint step = size / 2; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < step)
            ofItem[item] = unionOfRanges(ofItem[item], ofItem[item + step]);
    }
    if (item == 0)
        runs[groupIndex()] = ofItem[0];
}
