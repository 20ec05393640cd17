// A radix sort's pass over keys of type WORD, for CPUs. A work-item, alone in its group, owns one long run.
#include "kernels/portable.h"

kernel void countDigits(global const WORD* restrict keys, ulong count, ulong runLength, uint runs, uint shift,
                        global uint* restrict counts) {
    const size_t run = itemIndex();
    const size_t end = min((run + 1) * runLength, count);
    uint own[256] = {0};
    for (size_t i = run * runLength; i < end; ++i)
        ++own[(keys[i] >> shift) & 255];
    for (uint digit = 0; digit < 256; ++digit)
        counts[digit * runs + run] = own[digit];
}

kernel void moveByDigit(global const WORD* restrict keys, global const uint* restrict values, ulong count,
                        ulong runLength, uint runs, uint shift, global const uint* restrict starts,
                        global WORD* restrict keysOut, global uint* restrict valuesOut) {
    const size_t run = itemIndex();
    const size_t end = min((run + 1) * runLength, count);
    uint next[256];
    for (uint digit = 0; digit < 256; ++digit)
        next[digit] = starts[digit * runs + run];
    for (size_t i = run * runLength; i < end; ++i) {
        const uint place = next[(keys[i] >> shift) & 255]++;
        keysOut[place] = keys[i];
        valuesOut[place] = values ? values[i] : (uint)i;
    }
}
