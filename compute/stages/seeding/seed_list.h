#pragma once

#include "compute/base/table/table.h"
#include "kernels/base/core/polar.h"
#include "kernels/stages/seeding/seed.h"

namespace seedbed {

/// A batch's seeds on the host, in the order of the `seeds` table. A view takes from it only the rows that it shows.
struct SeedList {
    std::vector<shared::Seed> seeds;
    Table hits;                             ///< `hit_id`, `x`, `y` and `z` of the rows that the seeds name
    Table rows;                             ///< `event` and `row` of every row of every event
    std::vector<std::uint32_t> rowStarts;   ///< the first seed of each of those, then the number of seeds
    std::vector<std::uint32_t> nextInChain; ///< as in FoundSeeds
    shared::Beam beam{};
    double fieldTesla = 0;
    Column isTrue;
    Column particleIds;

    std::size_t size() const { return seeds.size(); }
    /// A part of the `seeds` table.
    Table table(std::size_t first, std::size_t count) const;
    /// Three rows of `hits` for each of these seeds.
    Table hitsOf(std::span<const std::uint32_t> chosen) const;
};

} // namespace seedbed
