#pragma once

#include "compute/base/table/table.h"

#include <map>

namespace seedbed {

/// How evenly a grid spreads its hits.
struct Occupancy {
    std::uint64_t hits = 0;
    std::uint64_t cells = 0;
    std::uint64_t occupiedCells = 0;
    std::uint32_t fullestCell = 0;
    std::map<std::uint32_t, std::uint64_t> cellsByHits; ///< for each number of hits from 1, the cells that hold so many
};

/// From a `cells` table of `eventCount` events: one entry for each layer, then one for all of them together.
std::vector<Occupancy> measureOccupancy(const Table& cells, std::size_t eventCount, std::size_t layerCount,
                                        std::uint32_t cellsPerLayer);

} // namespace seedbed
