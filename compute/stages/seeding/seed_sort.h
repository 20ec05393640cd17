#pragma once

#include "compute/base/settings/study.h"
#include "compute/stages/hits/hits.h"
#include "compute/stages/seeding/found_seeds.h"

namespace seedbed {

template <class Backend>
struct SortedSeeds {
    typename Backend::template Array<Seed> seeds;
    /// The first seed of each segment, that is of each layer of each event, then the number of seeds.
    std::vector<std::uint32_t> layerStarts;
    typename Backend::template Array<std::uint32_t> residentLayerStarts; ///< layerStarts, where kernels can read it
    typename Backend::template Array<std::uint32_t> nextInChain;         ///< as in FoundSeeds
};

/// Keeps the seeds whose first hit is from `booklet.first_row` to `booklet.last_row`, ordered by event, layer, bottom
/// id, middle id and top id.
SortedSeeds<Host> sortSeeds(Host& host, const Hits<Host>& hits, const FoundSeeds<Host>& found, const Study& study);
SortedSeeds<Stream> sortSeeds(Stream& stream, const Hits<Stream>& hits, const FoundSeeds<Stream>& found,
                              const Study& study);

} // namespace seedbed
