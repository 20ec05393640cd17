#include "kernels/key_bin.h"
#include "kernels/numbers.h"

// One work-item bins one row.
kernel void binKeys(global const uint* restrict words, Planes planes, Bins bins, global const float* restrict edges,
                    uint rowCount, global int* restrict keys) {
    const size_t row = itemIndex();
    if (row >= rowCount)
        return;
    const Number number = readNumber(words, planes, row);
    // Rounded down, a whole number stays on its side of every edge.
    const float whole =
        isSignedNumber(planes.type) ? convert_float_rtn((long)number.bits) : convert_float_rtn(number.bits);
    const float value = planes.type == NumberReal ? as_float((uint)number.bits) : whole;
    keys[row] = keyBinOf(bins, edges, number.missing ? NAN : value);
}
