#pragma once

#include "compute/analysis/explain/explain.h"
#include "ui/kit/views/overlay.h"

namespace seedbed::ui {

/// A particle's hits, its attempt, its windows, and whatever beat it.
std::vector<Overlay> marksOfStory(const ParticleStory& story, Beam beam);

/// What an event display should zoom to: the attempt and its rivals, or else all the particle's hits.
std::vector<Position> placesOfStory(const ParticleStory& story);

} // namespace seedbed::ui
