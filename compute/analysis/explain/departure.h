#pragma once

#include "compute/analysis/explain/track_loss.h"
#include "compute/stages/tracks/follow.h"

namespace seedbed {

/// Where and why a trace left the particle whose hits are the rising rows `own` of `hits`. If it never did, the reason
/// is that its hits were not reached.
TrackLoss findDeparture(const SeedTrace& trace, std::span<const shared::TrackHit> hits,
                        std::span<const std::uint32_t> own, const Pass& pass);

} // namespace seedbed
