#pragma once

#include "compute/base/settings/study.h"
#include "compute/stages/hits/hits.h"
#include "kernels/stages/blocks/block_rules.h"

namespace seedbed {

using shared::BlockRules;
using shared::SeedBlock;

/// The settings must be within their declared ranges.
std::vector<Problem> findBlockProblems(const Study& study);

/// The study must be free of blocking problems.
BlockRules blockRules(const Study& study, std::uint32_t layerCount);

template <class Backend>
struct BlockSchedule {
    BlockRules rules{};
    typename Backend::template Array<SeedBlock> blocks;           ///< `blockCount` for each event
    typename Backend::template Array<std::uint32_t> firstDynamic; ///< for each event, the first seed that was not dealt
};

/// `layerStarts` holds the first seed of each layer of each event, then the number of seeds.
BlockSchedule<Host> dealBlocks(Host& host, const std::vector<std::uint32_t>& layerStarts, std::uint32_t eventCount,
                               const BlockRules& rules);
BlockSchedule<Stream> dealBlocks(Stream& stream, const Buffer<std::uint32_t>& layerStarts, std::uint32_t eventCount,
                                 const BlockRules& rules);

/// Every block of every event. Seeds are counted within their event.
Schema blocksSchema();
template <class Backend>
Table blocksTable(Backend& backend, const Segments& segments, const BlockSchedule<Backend>& schedule);

} // namespace seedbed
