// Where the input does not state a particle's momentum or vertex, its own hits give them.
#pragma once

#include "compute/input/true_tracks/true_track.h"

namespace seedbed {

/// What the input says of the particles, beyond its values.
struct ParticleListing {
    std::vector<std::uint8_t> isListed; ///< for each row of Truth::particles; empty if nothing lists any
    bool hasVertices = true;            ///< false for a format that never has them, and whose targets need none
};

/// Fills in the `eta`, `phi`, `vz` and `vr` that are missing, and Truth::curvatures. Where some particles are listed,
/// the others were left out on purpose, and stay unknown.
void estimateFromHits(Truth& truth, const LayeredHits& hits, const ParticleListing& listing);

/// Truth::particles, with the `pt` and `charge` that these curvatures give in this field, in T.
Table withEstimatedMomenta(Table particles, std::span<const float> curvatures, double field);

} // namespace seedbed
