// Holds the input against itself: the truth against the hits, stated momenta against curvature, and the events against
// each other.
#pragma once

#include "compute/input/true_tracks/true_track.h"

namespace seedbed {

/// Call it before anything is estimated, since an estimate is no evidence.
EventEvidence examineTruth(const Truth& truth, const LayeredHits& hits);

Evidence weighEvidence(std::span<const EventEntry> events);

} // namespace seedbed
