#pragma once

#include "compute/booklet/triplets.h"

namespace seedbed {

/// The search visits every layer for each middle hit. Past this many, that would outweigh the pairs themselves.
constexpr std::uint32_t mostLayersSearched = 512;

/// What findTriplets gives, in a time that does not depend on the number of layers. No cut does either.
template <class On>
FoundSeeds<On> findTripletsInBands(On& on, const Grid<On>& grid, const TripletCuts& cuts,
                                   const std::stop_token& stop = {});

} // namespace seedbed
