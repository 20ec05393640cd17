#pragma once

#include "compute/analysis/compare/outcome.h"

namespace seedbed {

/// The particles that only one of two results found, among those that are a target in either. Each row is from the
/// result that missed it, and so has its reason.
struct ParticleChanges {
    std::uint64_t sharedTargets = 0;
    std::uint64_t unsharedTargets = 0; ///< in one result's table alone, and left out here
    Table gained;
    Table lost;
};

/// Nothing unless the results share their particles. Ids alone do not show that, since every sample uses the same ones,
/// so the momenta must agree too. Without momenta, the input files must be the same.
std::optional<ParticleChanges> findParticleChanges(const Outcome& reference, const Outcome& current);

} // namespace seedbed
