#pragma once

#include "compute/stages/seeding/triplets.h"

namespace seedbed {

/// The search visits every layer for each middle hit. Past this many, that would outweigh the pairs themselves.
constexpr std::uint32_t mostLayersSearched = 512;

/// What findTriplets gives, in a time that does not depend on the number of layers. No cut does either.
template <class Backend>
FoundSeeds<Backend> findTripletsInBands(Backend& backend, const Grid<Backend>& grid, const TripletCuts& cuts,
                                        const std::stop_token& stop = {});

} // namespace seedbed
