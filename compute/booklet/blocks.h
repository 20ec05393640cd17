#pragma once

#include "compute/device/stream.h"
#include "compute/study/study.h"
#include "compute/table/host.h"
#include "kernels/block_rules.h"

namespace seedbed {

using shared::BlockRules;
using shared::SeedBlock;

/// The study must be free of blocking problems.
BlockRules blockRules(const Study& study, std::uint32_t rowCount);

template <class On>
struct BlockSchedule {
    typename On::template Array<SeedBlock> blocks;           ///< `blockCount` for each event
    typename On::template Array<std::uint32_t> firstDynamic; ///< for each event, the first seed that was not dealt
};

/// `rowStarts` holds the first seed of each row of each event, then the number of seeds.
BlockSchedule<Host> dealBlocks(Host& host, const std::vector<std::uint32_t>& rowStarts, std::uint32_t eventCount,
                               const BlockRules& rules);
BlockSchedule<Stream> dealBlocks(Stream& stream, const Buffer<std::uint32_t>& rowStarts, std::uint32_t eventCount,
                                 const BlockRules& rules);

} // namespace seedbed
