// What fake tracks are made of.
#pragma once

#include "compute/pipeline/pipeline.h"

namespace seedbed {

struct Ingredient {
    std::uint64_t particleId = 0;
    std::uint32_t hits = 0;
    std::uint32_t hitsOfParticle = 0;
};

struct Mixture {
    std::uint32_t row = 0;             ///< of the batch's `tracks` table
    std::vector<Ingredient> particles; ///< by falling hits
    std::uint32_t noiseHits = 0;
};

/// One for each fake track of the batch, in order.
std::vector<Mixture> mixturesOfFakes(Pipeline& pipeline);

/// "17: 4 of 11; 52: 3 of 9; noise: 1".
std::string toText(const Mixture& mixture);

/// The `tracks` table, with that text as `mixes`.
Table withMixtures(Table tracks, std::span<const Mixture> mixtures);

} // namespace seedbed
