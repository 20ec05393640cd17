#pragma once

#include "compute/display/picture.h"
#include "compute/io/dataset.h"

namespace seedbed {

enum class SeedKind { Unknown, Fake, True };

/// `isTrue` is the column of the `seeds` table.
SeedKind kindOf(const Column& isTrue, std::size_t seed);

struct SeedView {
    Projection projection = Projection::RZ;
    Viewport viewport;
    Beam beam{};
    std::array<Colour, 3> colours{}; ///< by SeedKind; opaque
};

/// Draws each of `seeds` as a line through its three rows of `points`, which comes from seedPoints(). A pixel mixes
/// the colours of the seeds that cross it, so that no kind hides another, and grows more opaque with their number.
Picture drawSeeds(const Table& points, const Column& isTrue, std::span<const std::uint32_t> seeds,
                  const SeedView& view);

} // namespace seedbed
