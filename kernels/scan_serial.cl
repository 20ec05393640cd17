// Prefix sums of WORD for CPUs. A work-item, alone in its group, owns one long run.
#include "kernels/portable.h"

kernel void sumRuns(global const WORD* restrict values, ulong count, ulong runLength, global WORD* restrict runSums) {
    const size_t run = itemIndex();
    const size_t end = min((run + 1) * runLength, count);
    WORD sum = 0;
    for (size_t i = run * runLength; i < end; ++i)
        sum += values[i];
    runSums[run] = sum;
}

kernel void scanRuns(global const WORD* values, ulong count, ulong runLength, global const WORD* runSums,
                     uint inclusive, global WORD* sums) {
    const size_t run = itemIndex();
    const size_t end = min((run + 1) * runLength, count);
    WORD sum = 0;
    for (size_t earlier = 0; earlier < run; ++earlier)
        sum += runSums[earlier];
    for (size_t i = run * runLength; i < end; ++i) {
        const WORD value = values[i];
        sums[i] = inclusive ? sum + value : sum;
        sum += value;
    }
}
