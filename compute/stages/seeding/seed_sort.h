#pragma once

#include "compute/stages/hits/hits.h"
#include "compute/stages/seeding/found_seeds.h"

namespace seedbed {

/// Both ends are included.
struct RowRange {
    std::uint32_t first = 0;
    std::uint32_t last = 0xffffffff;
};

template <class Backend>
struct SortedSeeds {
    typename Backend::template Array<Seed> seeds;
    /// The first seed of each segment, that is of each row of each event, then the number of seeds.
    std::vector<std::uint32_t> rowStarts;
    typename Backend::template Array<std::uint32_t> residentRowStarts; ///< rowStarts, where kernels can read it
};

/// Keeps the seeds whose first hit is in these rows, ordered by event, row, bottom id, middle id and top id.
SortedSeeds<Host> sortSeeds(Host& host, const Hits<Host>& hits, const std::vector<Seed>& seeds, RowRange rows);
SortedSeeds<Stream> sortSeeds(Stream& stream, const Hits<Stream>& hits, const Buffer<Seed>& seeds, RowRange rows);

} // namespace seedbed
