#pragma once

#include "compute/input/dataset/dataset.h"

namespace seedbed {

/// Of each particle in Truth::particles.
std::vector<std::uint32_t> countHitsOfParticles(const Truth& truth);

/// What each hit of an event with truth is worth in the TrackML score: what the truth says, or else what it was in the
/// challenge's throughput phase. Throws InputError for a weight that is negative or no number.
std::vector<double> trackmlWeights(const Event& event, bool hasTrackmlIds);

} // namespace seedbed
