#pragma once

#include "compute/base/device/stream.h"
#include "compute/base/settings/study.h"
#include "compute/base/table/host.h"
#include "kernels/stages/blocks/block_rules.h"

namespace seedbed {

using shared::BlockRules;
using shared::SeedBlock;

/// The study must be free of blocking problems.
BlockRules blockRules(const Study& study, std::uint32_t rowCount);

template <class Backend>
struct BlockSchedule {
    typename Backend::template Array<SeedBlock> blocks;           ///< `blockCount` for each event
    typename Backend::template Array<std::uint32_t> firstDynamic; ///< for each event, the first seed that was not dealt
};

/// `rowStarts` holds the first seed of each row of each event, then the number of seeds.
BlockSchedule<Host> dealBlocks(Host& host, const std::vector<std::uint32_t>& rowStarts, std::uint32_t eventCount,
                               const BlockRules& rules);
BlockSchedule<Stream> dealBlocks(Stream& stream, const Buffer<std::uint32_t>& rowStarts, std::uint32_t eventCount,
                                 const BlockRules& rules);

} // namespace seedbed
