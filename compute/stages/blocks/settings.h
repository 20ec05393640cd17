#pragma once

#include "compute/base/settings/setting.h"
#include "compute/stages/seeding/row_settings.h"

namespace seedbed::stages {
inline constexpr StageId blocks{"blocks"};
} // namespace seedbed::stages

namespace seedbed::settings {

constexpr double mostThreads = 1 << 30;
constexpr double mostBlocks = 1 << 24;

inline const Setting<std::int64_t> bookletThreads{
    256,
    {.key = "booklet.threads",
     .stage = stages::blocks,
     .label = "Threads",
     .group = "Scheduling",
     .range = {1, mostThreads},
     .slider = Slider{32, 2048, true},
     .help = "Threads in a block of the track follower that would take these seeds. Each follows one seed."}};

inline const Setting<std::int64_t> bookletMemoryThreads{
    0,
    {.key = "booklet.memory_threads",
     .stage = stages::blocks,
     .label = "Memory threads",
     .group = "Scheduling",
     .range = {0, mostThreads},
     .rare = true,
     .help = "Threads of each block that only move data, and so take no seed."}};

inline const Setting<std::int64_t> bookletRowStep{
    32,
    {.key = "booklet.row_step",
     .stage = stages::blocks,
     .label = "Row step",
     .group = "Scheduling",
     .range = {1, mostRows},
     .slider = Slider{1, 256, true},
     .help = "After this many layers, the waiting seeds make a short block, so that the seeds of a block "
             "start near each other."}};

inline const Setting<std::int64_t> bookletBlocks{30,
                                                 {.key = "booklet.blocks",
                                                  .stage = stages::blocks,
                                                  .label = "Blocks",
                                                  .group = "Scheduling",
                                                  .range = {1, mostBlocks},
                                                  .slider = Slider{1, 1024, true},
                                                  .help = "Blocks that the track follower launches for an event."}};

inline const Setting<std::optional<std::int64_t>> bookletFixedBlocks{
    std::nullopt,
    {.key = "booklet.fixed_blocks",
     .stage = stages::blocks,
     .label = "Fixed blocks",
     .group = "Scheduling",
     .range = {0, mostBlocks},
     .whenUnset = "all",
     .rare = true,
     .help = "How many of the blocks get their seeds in advance. The other seeds are left for dynamic "
             "scheduling."}};

} // namespace seedbed::settings
