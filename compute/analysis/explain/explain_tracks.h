// Why particles have no track. It replays each pass on the host, with the code that made the choices.
#pragma once

#include "compute/analysis/explain/track_loss.h"
#include "compute/analysis/explain/tracked_batch.h"

namespace seedbed {

// Both throw Cancelled if asked to stop.

/// One for each target that no track matches, by event and particle id.
std::vector<TrackLoss> explainTrackLosses(const TrackedBatch& batch);

/// It need not be a target. Throws InputError if the batch has no such particle.
TrackStory explainTrackOf(const TrackedBatch& batch, ParticleKey particle);

} // namespace seedbed
