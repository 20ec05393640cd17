// How a display draws the story of a particle and its tracks.
#pragma once

#include "compute/analysis/explain/track_loss.h"
#include "compute/analysis/explain/tracked_batch.h"
#include "ui/kit/views/overlay.h"

namespace seedbed::ui {

std::vector<Position> placesOfParticle(const TrackStory& story);
std::vector<Overlay> marksOfLoss(const TrackStory& story, const TrackedBatch& batch);

} // namespace seedbed::ui
