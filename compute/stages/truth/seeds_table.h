// The `seeds` table: each seed's hits, its track parameters and its particle.
#pragma once

#include "compute/stages/grid/grid.h"
#include "compute/stages/truth/match.h"

namespace seedbed {

/// `hits` is the input's schema, which decides how wide hit ids are.
Schema seedsSchema(const Schema& hits);

Table seedsTable(Host& host, const Grid<Host>& grid, const SortedSeeds<Host>& sorted, const TruthIndex<Host>& index,
                 const SeedMatch<Host>& match, double fieldTesla);
DeviceTable seedsTable(Stream& stream, const Grid<Stream>& grid, const SortedSeeds<Stream>& sorted,
                       const TruthIndex<Stream>& index, const SeedMatch<Stream>& match, double fieldTesla);

} // namespace seedbed
