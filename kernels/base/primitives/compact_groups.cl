// Compaction for GPUs. A work-group walks its run, and each work-item takes eight neighbours at a step.
#include "kernels/base/primitives/group_scan.h"
#include "kernels/base/primitives/runs.h"

SHARED uint bitsOfFlags(Quad flags) {
    return quadSum(min(flags, (Quad)(1)) << (Quad)(0, 1, 2, 3));
}

GROUP_KERNEL void listFlags(global const uint* restrict flags, ulong count, ulong runLength,
                            global const uint* restrict keptInRun, global uint* restrict positions) {
    local uint scratch[GROUP_SIZE];
    local uint staged[8 * GROUP_SIZE]; // so that neighbours write neighbouring positions
    const uint item = get_local_id(0);
    const Run run = ownRun(count, runLength);
    uint share = 0;
    for (uint earlier = item; earlier < groupIndex(); earlier += GROUP_SIZE)
        share += keptInRun[earlier];
    uint next;
    groupExclusiveScan(share, scratch, &next);
    for (size_t step = run.begin; step < run.end; step += 8 * GROUP_SIZE) {
        const size_t i = step + 8 * item;
        const uint bits = bitsOfFlags(loadQuad(flags, i, run.end)) | bitsOfFlags(loadQuad(flags, i + 4, run.end)) << 4;
        uint kept;
        uint place = groupExclusiveScan(popcount(bits), scratch, &kept);
        for (uint k = 0; k < 8; ++k)
            if ((bits >> k) & 1)
                staged[place++] = (uint)i + k;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint k = item; k < kept; k += GROUP_SIZE)
            positions[next + k] = staged[k];
        next += kept;
    }
}
