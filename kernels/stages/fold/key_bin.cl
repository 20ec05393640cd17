#include "kernels/base/core/numbers.h"
#include "kernels/stages/fold/key_bin.h"

// One work-item bins one row.
kernel void binKeys(global const uint* restrict words, Planes planes, Bins bins, global const float* restrict edges,
                    uint rowCount, global int* restrict keys) {
    const size_t row = itemIndex();
    if (row >= rowCount)
        return;
    const Number number = readNumber(words, planes, row);
    // Rounded down, a whole number stays on its side of every edge.
    const float integer =
        isSignedNumber(planes.type) ? convert_float_rtn((long)number.bits) : convert_float_rtn(number.bits);
    const float value = planes.type == NumberReal ? as_float((uint)number.bits) : integer;
    keys[row] = keyBinOf(bins, edges, number.missing ? NAN : value);
}

// The same for values that a float would round. `firstRanks` has, for each edge that a value of this type can reach,
// the rank of the least value that does.
kernel void binKeysByRank(global const uint* restrict words, Planes planes, uint binCount,
                          global const ulong* restrict firstRanks, uint edgeCount, uint rowCount,
                          global int* restrict keys) {
    const size_t row = itemIndex();
    if (row >= rowCount)
        return;
    const Number number = readNumber(words, planes, row);
    const ulong rank = rankOf(planes.type, number.bits);
    uint reached = 0;
    for (uint end = edgeCount; reached < end;) {
        const uint middle = reached + (end - reached) / 2;
        if (firstRanks[middle] <= rank)
            reached = middle + 1;
        else
            end = middle;
    }
    keys[row] = number.missing ? (int)binCount + 1 : (int)reached - 1;
}
