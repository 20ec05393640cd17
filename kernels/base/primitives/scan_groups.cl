// Prefix sums for any GPU. A work-group walks its run, and each work-item takes eight neighbours at a step.
#include "kernels/base/primitives/group_scan.h"
#include "kernels/base/primitives/runs.h"

SHARED WORD scanGroup(WORD value, local WORD* scratch, WORD* total) {
#if WORD_BITS == 64
    return groupExclusiveScanWide(value, scratch, total);
#else
    return groupExclusiveScan(value, scratch, total);
#endif
}

GROUP_KERNEL void scanRuns(global const WORD* values, ulong count, ulong runLength, global const WORD* runSums,
                           global WORD* sums) {
    local WORD scratch[GROUP_SIZE];
    const Run run = ownRun(count, runLength);
    WORD share = 0;
    for (uint earlier = get_local_id(0); earlier < groupIndex(); earlier += GROUP_SIZE)
        share += runSums[earlier];
    WORD sum;
    scanGroup(share, scratch, &sum);
    for (size_t step = run.begin; step < run.end; step += 8 * GROUP_SIZE) {
        const size_t i = step + 8 * get_local_id(0);
        const Quad low = loadQuad(values, i, run.end);
        const Quad high = loadQuad(values, i + 4, run.end);
        WORD stepSum;
        const WORD below = sum + scanGroup(quadSum(low) + quadSum(high), scratch, &stepSum);
        storeQuad(quadScan(low) + below, sums, i, run.end);
        storeQuad(quadScan(high) + (below + quadSum(low)), sums, i + 4, run.end);
        sum += stepSum;
    }
}
