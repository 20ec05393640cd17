// Compaction for CPUs. A work-item, alone in its group, owns one long run.
#include "kernels/portable.h"

kernel void countFlags(global const uint* restrict flags, ulong count, ulong runLength, global uint* restrict kept) {
    const size_t run = itemIndex();
    const size_t end = min((run + 1) * runLength, count);
    uint sum = 0;
    for (size_t i = run * runLength; i < end; ++i)
        sum += flags[i] != 0;
    kept[run] = sum;
}

kernel void listFlags(global const uint* restrict flags, ulong count, ulong runLength, global const uint* restrict kept,
                      global uint* restrict positions) {
    const size_t run = itemIndex();
    size_t next = 0;
    for (size_t earlier = 0; earlier < run; ++earlier)
        next += kept[earlier];
    // Every position is written, and stays only if flagged: a branch on the flag would often be mispredicted.
    const size_t end = next + kept[run];
    for (size_t i = run * runLength; next < end; ++i) {
        positions[next] = (uint)i;
        next += flags[i] != 0;
    }
}
