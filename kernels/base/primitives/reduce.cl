// Reduces each run to one TOTAL, by the operation that is defined as 1. With a GROUP_SIZE of 1 this is a CPU's loop.
#include "kernels/base/primitives/runs.h"

typedef JOINED(TOTAL, 4) Totals;

#if REDUCE_MIN
#define COMBINE(a, b) min(a, b)
#elif REDUCE_MAX
#define COMBINE(a, b) max(a, b)
#else
#define COMBINE(a, b) ((a) + (b))
#endif

#if REDUCE_COUNT
#define TERM(Type, item) min(item, (Type)(1))
#else
#define TERM(Type, item) (item)
#endif

#define QUADS_IN_FLIGHT 4

SHARED Totals termsOf(Quad quad) {
    return JOINED(convert_, JOINED(TOTAL, 4))(TERM(Quad, quad));
}

/// This work-item's share of the run.
SHARED TOTAL reduceShare(global const WORD* values, Run run) {
#if REDUCE_MIN || REDUCE_MAX
    Totals totals = (Totals)((TOTAL)values[run.begin]);
#else
    Totals totals = 0;
#endif
    global const Quad* quads = (global const Quad*)values;
    size_t i = run.begin / 4 + get_local_id(0);
    for (; i + (QUADS_IN_FLIGHT - 1) * GROUP_SIZE < run.end / 4; i += QUADS_IN_FLIGHT * GROUP_SIZE) {
        Quad loaded[QUADS_IN_FLIGHT];
        UNROLL
        for (uint k = 0; k < QUADS_IN_FLIGHT; ++k)
            loaded[k] = quads[i + k * GROUP_SIZE];
        UNROLL
        for (uint k = 0; k < QUADS_IN_FLIGHT; ++k)
            totals = COMBINE(totals, termsOf(loaded[k]));
    }
    for (; i < run.end / 4; i += GROUP_SIZE)
        totals = COMBINE(totals, termsOf(quads[i]));
    TOTAL total = COMBINE(COMBINE(totals.x, totals.y), COMBINE(totals.z, totals.w));
    for (i = run.end / 4 * 4 + get_local_id(0); i < run.end; i += GROUP_SIZE)
        total = COMBINE(total, (TOTAL)TERM(WORD, values[i]));
    return total;
}

GROUP_KERNEL void reduceRuns(global const WORD* restrict values, ulong count, ulong runLength,
                             global TOTAL* restrict runTotals) {
    local TOTAL shares[GROUP_SIZE];
    const uint item = get_local_id(0);
    shares[item] = reduceShare(values, ownRun(count, runLength));
    for (uint step = GROUP_SIZE / 2; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < step)
            shares[item] = COMBINE(shares[item], shares[item + step]);
    }
    if (item == 0)
        runTotals[groupIndex()] = shares[0];
}
