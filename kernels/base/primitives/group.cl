// Group-by through a sort. In each kernel a work-item takes one row, or one group.
#include "kernels/base/core/binning.h"
#include "kernels/base/core/numbers.h"

// Sets one field of each row's sort word: the key's rank above the least, or else whether the key is missing.
kernel void packSortField(global const uint* words, Planes planes, ulong leastRank, uint ofMarks, uint shift,
                          global const uint* rows, uint count, global ulong* sortWords) {
    const size_t i = itemIndex();
    if (i >= count)
        return;
    const ulong2 key = readKey(words, planes, rows[i]);
    const ulong field = ofMarks ? key.y : (key.y ? 0 : key.x - leastRank);
    sortWords[i] = (shift == 0 ? 0 : sortWords[i]) | field << shift;
}

// Flags the sorted rows whose key is not that of the row before.
kernel void flagNewKeys(global const uint* words, Planes planes, global const uint* rows, uint count,
                        global uint* flags) {
    const size_t i = itemIndex();
    if (i > 0 && i < count && any(readKey(words, planes, rows[i]) != readKey(words, planes, rows[i - 1])))
        flags[i] = 1;
}

kernel void readGroupKeys(global const uint* words, Planes planes, global const uint* rows, global const uint* starts,
                          uint groupCount, global ulong2* keys) {
    const size_t group = itemIndex();
    if (group < groupCount)
        keys[group] = readKey(words, planes, rows[starts[group]]);
}

kernel void numberGroups(global const uint* rows, uint count, global const uint* starts, uint groupCount,
                         global uint* groupOfRow) {
    const size_t i = itemIndex();
    if (i < count)
        groupOfRow[rows[i]] = findRun(starts, groupCount, (uint)i);
}

// Writes reals as whole numbers that sort alike: planes of the ranks' low words, high words and missing marks.
kernel void rankReals(global const uint* words, Planes planes, uint rowCount, global uint* ranks, ulong stride) {
    const size_t row = itemIndex();
    if (row >= rowCount)
        return;
    const ulong2 key = readKey(words, planes, row);
    ranks[row] = (uint)key.x;
    ranks[stride + row] = (uint)(key.x >> 32);
    ranks[2 * stride + row] = (uint)key.y;
}

kernel void dropOtherKeys(global const uint* words, Planes planes, ulong rank, uint missing, uint rowCount,
                          global uint* flags) {
    const size_t row = itemIndex();
    if (row < rowCount && any(readKey(words, planes, row) != (ulong2)(rank, missing)))
        flags[row] = 0;
}
