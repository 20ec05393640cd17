// The Booklet's tables, on the host. `hits` is the input's schema, which decides how wide hit ids are.
// The `particles` table is TruthMatch::particles.
#pragma once

#include "compute/booklet/booklet.h"
#include "compute/booklet/seed_list.h"

namespace seedbed {

Schema seedsSchema(const Schema& hits);
/// `hits` holds the grid's hits, with the columns that SeedList needs.
template <class On>
SeedList listSeeds(On& on, const Grid<On>& grid, const Booklet<On>& booklet, const TruthMatch& match,
                   const Table& hits);
template <class On>
Table seedsTable(On& on, const Grid<On>& grid, const Booklet<On>& booklet, const TruthMatch& match);

/// Every row of every event. Here and in `blocks`, seeds are counted within their event.
Schema rowsSchema();
template <class On>
Table rowsTable(const Grid<On>& grid, const Booklet<On>& booklet);

Schema blocksSchema();
template <class On>
Table blocksTable(On& on, const Grid<On>& grid, const Booklet<On>& booklet);

/// Ordered by event, layer and hit id, so that the grid does not change it.
Schema middlesSchema(const Schema& hits);
template <class On>
Table middlesTable(On& on, const Grid<On>& grid, const FoundSeeds<On>& found);

/// Grid's `events` table, with `pairs`, `triplets` and `seeds` filled in as UInt64.
template <class On>
Table withSeedCounts(Table events, const FoundSeeds<On>& found, const Booklet<On>& booklet);

/// One column of the hits, on the host.
Column hitColumn(Host& host, const Hits<Host>& hits, std::string_view name);
Column hitColumn(Stream& stream, const Hits<Stream>& hits, std::string_view name);

} // namespace seedbed
