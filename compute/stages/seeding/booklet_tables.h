// The Booklet's tables, on the host. `hits` is the input's schema, which decides how wide hit ids are.
// The `particles` table is TruthMatch::particles.
#pragma once

#include "compute/stages/seeding/booklet.h"
#include "compute/stages/seeding/seed_list.h"

namespace seedbed {

Schema seedsSchema(const Schema& hits);
/// `hits` holds the grid's hits, with the columns that SeedList needs.
template <class Backend>
SeedList listSeeds(Backend& backend, const Grid<Backend>& grid, const Booklet<Backend>& booklet,
                   const TruthMatch& match, const Table& hits);
template <class Backend>
Table seedsTable(Backend& backend, const Grid<Backend>& grid, const Booklet<Backend>& booklet, const TruthMatch& match);

/// Every row of every event. Here and in `blocks`, seeds are counted within their event.
Schema rowsSchema();
template <class Backend>
Table rowsTable(const Grid<Backend>& grid, const Booklet<Backend>& booklet);

Schema blocksSchema();
template <class Backend>
Table blocksTable(Backend& backend, const Grid<Backend>& grid, const Booklet<Backend>& booklet);

/// Ordered by event, layer and hit id, so that the grid does not change it.
Schema middlesSchema(const Schema& hits);
template <class Backend>
Table middlesTable(Backend& backend, const Grid<Backend>& grid, const FoundSeeds<Backend>& found);

/// Grid's `events` table, with `pairs`, `triplets` and `seeds` filled in as UInt64.
template <class Backend>
Table withSeedCounts(Table events, const FoundSeeds<Backend>& found, const Booklet<Backend>& booklet);

/// One column of the hits, on the host.
Column hitColumn(Host& host, const Hits<Host>& hits, std::string_view name);
Column hitColumn(Stream& stream, const Hits<Stream>& hits, std::string_view name);

} // namespace seedbed
