#pragma once

#include "kernels/stages/seeding/seed.h"

#include <vector>

namespace seedbed {

using shared::Seed;

/// What each hit did as a middle hit, in the order of Grid::hits. Hits that are no middle hits count nothing.
template <class Backend>
struct MiddleCounts {
    typename Backend::template Array<std::uint32_t> isMiddle; ///< 0 or 1
    typename Backend::template Array<std::uint32_t> bottomPairs;
    typename Backend::template Array<std::uint32_t> topPairs;
    typename Backend::template Array<std::uint64_t> triplets;
};

/// What either method finds in a batch of events.
template <class Backend>
struct FoundSeeds {
    typename Backend::template Array<Seed> seeds; ///< in any order, which may differ from run to run
    std::vector<std::uint64_t> pairs;             ///< for each event
    std::vector<std::uint64_t> triplets;          ///< for each event
    MiddleCounts<Backend> middles;
    typename Backend::template Array<std::uint32_t>
        nextInChain; ///< for each hit, the one linked above it; only for links
};

} // namespace seedbed
