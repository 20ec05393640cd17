#include "kernels/stages/blocks/block_rules.h"

// One work-item deals one event into blocks that start out as zeros. No block spans two steps of rows, so each step's
// seeds are simply cut into pieces.
kernel void dealBlocks(BlockRules rules, uint eventCount, global const uint* restrict allRowStarts,
                       global SeedBlock* restrict allBlocks, global uint* restrict firstDynamic) {
    const size_t event = itemIndex();
    if (event >= eventCount)
        return;
    global const uint* rowStarts = allRowStarts + event * rules.rowCount;
    global SeedBlock* blocks = allBlocks + event * rules.blockCount;
    uint dealt = 0;
    uint block = 0;
    for (uint row = 0; row < rules.rowCount; row += rules.rowStep) {
        const uint end = rowStarts[min(row + rules.rowStep, rules.rowCount)] - rowStarts[0];
        for (; dealt < end && block < rules.fixedCount; ++block) {
            const SeedBlock next = {dealt, min(end - dealt, rules.blockSize)};
            blocks[block] = next;
            dealt += next.count;
        }
    }
    firstDynamic[event] = dealt;
}
