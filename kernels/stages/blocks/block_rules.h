// How sorted seeds are dealt into blocks.
#pragma once

#include "kernels/base/core/portable.h"

SHARED_BEGIN

typedef struct BlockRules {
    uint layerCount;
    uint blockSize; ///< in seeds
    uint layerStep;
    uint blockCount;
    uint fixedCount;
} BlockRules;
SHARED_SIZE(BlockRules, 20);

/// A run of one event's sorted seeds, which count from 0.
typedef struct SeedBlock {
    uint start;
    uint count;
} SeedBlock;
SHARED_SIZE(SeedBlock, 8);

SHARED_END
