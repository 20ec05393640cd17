#pragma once

#include "compute/base/table/table.h"
#include "compute/stages/grid/grid.h"

#include <map>

namespace seedbed {

/// The `hits` table: `event`, `layer` and `cell`, then the hits' own columns.
Schema hitsSchema(const Schema& hits);
Table hitsTable(Host& host, const Grid<Host>& grid);
DeviceTable hitsTable(Stream& stream, const Grid<Stream>& grid);

/// The `cells` table, of occupied cells only. `hits` is this grid's `hits` table.
Schema cellsSchema();
Table cellsTable(Host& host, const Grid<Host>& grid, const Table& hits);
DeviceTable cellsTable(Stream& stream, const Grid<Stream>& grid, const DeviceTable& hits);

Table layersTable(const Layout& layers);

Schema eventsSchema(bool withSeedCounts);
/// The `events` table, with the columns that Booklet fills left empty.
Table eventsTable(const Segments& segments, const Table& cells);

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
