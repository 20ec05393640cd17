#include "kernels/stages/blocks/block_rules.h"

// One work-item deals one event into blocks that start out as zeros. No block spans two steps of layers, so each step's
// seeds are simply cut into pieces.
kernel void dealBlocks(BlockRules rules, uint eventCount, global const uint* restrict allLayerStarts,
                       global SeedBlock* restrict allBlocks, global uint* restrict firstDynamic) {
    const size_t event = itemIndex();
    if (event >= eventCount)
        return;
    global const uint* layerStarts = allLayerStarts + event * rules.layerCount;
    global SeedBlock* blocks = allBlocks + event * rules.blockCount;
    uint dealt = 0;
    uint block = 0;
    for (uint layer = 0; layer < rules.layerCount; layer += rules.layerStep) {
        const uint end = layerStarts[min(layer + rules.layerStep, rules.layerCount)] - layerStarts[0];
        for (; dealt < end && block < rules.fixedCount; ++block) {
            const SeedBlock next = {dealt, min(end - dealt, rules.blockSize)};
            blocks[block] = next;
            dealt += next.count;
        }
    }
    firstDynamic[event] = dealt;
}
