// Prefix sums for CPUs. A work-item, alone in its group, owns one long run.
#include "kernels/base/primitives/runs.h"

GROUP_KERNEL void scanRuns(global const WORD* values, ulong count, ulong runLength, global const WORD* runSums,
                           global WORD* sums) {
    const Run run = ownRun(count, runLength);
    WORD sum = 0;
    for (uint earlier = 0; earlier < groupIndex(); ++earlier)
        sum += runSums[earlier];
    size_t i = run.begin;
    for (; i + 4 <= run.end; i += 4) {
        const Quad quad = vload4(0, values + i);
        const Quad pairs = quad + (Quad)(0, quad.xyz);
        const Quad through = pairs + (Quad)(0, 0, pairs.xy);
        vstore4(through - quad + sum, 0, sums + i);
        sum += through.w;
    }
    storeQuad(quadScan(loadQuad(values, i, run.end)) + sum, sums, i, run.end);
}
