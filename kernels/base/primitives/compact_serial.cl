// Compaction for CPUs. A work-item, alone in its group, owns one long run.
#include "kernels/base/primitives/runs.h"

GROUP_KERNEL void listFlags(global const uint* restrict flags, ulong count, ulong runLength,
                            global const uint* restrict keptInRun, global uint* restrict positions) {
    size_t next = 0;
    for (uint earlier = 0; earlier < groupIndex(); ++earlier)
        next += keptInRun[earlier];
    // Every position is written, and stays only if flagged: a branch on the flag would often be mispredicted.
    const size_t end = next + keptInRun[groupIndex()];
    for (size_t i = ownRun(count, runLength).begin; next < end; ++i) {
        positions[next] = (uint)i;
        next += flags[i] != 0;
    }
}
