#pragma once

#include "compute/pipeline/batch.h"

namespace seedbed {

namespace stages {
inline constexpr StageId labelling{"labelling"};
} // namespace stages

namespace tables {
/// The grid's hits, with a `particle_id` where there is truth.
inline constexpr TableId hitsWithParticles{stages::labelling, "hits"};
} // namespace tables

/// For each of the grid's hits, its particle's place among the batch's. An unlabelled hit has the place after the
/// last particle, and each event's noise one of those that follow.
template <class Backend>
typename Backend::template Array<std::uint32_t> particlesOfHits(Batch<Backend>& batch);

} // namespace seedbed
