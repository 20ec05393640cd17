#pragma once

#include "compute/stages/grid/grid.h"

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

} // namespace seedbed
