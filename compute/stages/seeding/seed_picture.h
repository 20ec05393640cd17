#pragma once

#include "compute/base/table/table.h"
#include "compute/stages/grid/picture.h"
#include "kernels/base/core/polar.h"
#include "kernels/stages/seeding/seed.h"

namespace seedbed {

enum class SeedKind : std::uint8_t {
    Unknown = shared::UnknownMatch,
    Fake = shared::FakeMatch,
    True = shared::TrueMatch
};

/// Seeds as lines through their three hits. A pixel mixes the colours of the seeds that cross it, so that no kind hides
/// another, and grows more opaque with their number.
struct SeedView {
    Projection projection = Projection::RZ;
    Viewport viewport;
    shared::Beam beam{};
    std::array<Colour, 3> colours{};  ///< by SeedKind; opaque
    std::vector<std::uint32_t> drawn; ///< rows of the `seeds` table
};

/// The seeds are in the order of the `seeds` table, and name rows of `hits`. Each has its SeedKind in `kinds`.
template <class Backend>
Picture drawSeeds(Backend& backend, const typename Backend::Table& hits,
                  const typename Backend::template Array<shared::Seed>& seeds,
                  const typename Backend::template Array<std::uint32_t>& kinds, const SeedView& view);

} // namespace seedbed
