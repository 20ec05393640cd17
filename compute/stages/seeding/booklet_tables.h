// The tables of seeding that need no truth. `hits` is the input's schema, which decides how wide hit ids are.
#pragma once

#include "compute/stages/grid/grid.h"
#include "compute/stages/seeding/seed_sort.h"

namespace seedbed {

ColumnType hitIdType(const Schema& hits);

/// `event`, and under `name` the numbers from 0 up to `count`, for each event.
Table numberedInEvents(const Segments& segments, const char* name, std::uint32_t count);

/// Every layer of every event, from SortedSeeds::layerStarts. Seeds are counted within their event.
Schema rowsSchema();
Table rowsTable(const Segments& segments, const std::vector<std::uint32_t>& layerStarts);

/// Ordered by event, layer and hit id, so that the grid does not change it.
Schema middlesSchema(const Schema& hits);
template <class Backend>
Table middlesTable(Backend& backend, const Grid<Backend>& grid, const FoundSeeds<Backend>& found);

/// Grid's `events` table, with `pairs`, `triplets` and `seeds` filled in as UInt64.
template <class Backend>
Table withSeedCounts(Table events, const FoundSeeds<Backend>& found, const SortedSeeds<Backend>& sorted);

} // namespace seedbed
