#pragma once

#include "compute/analysis/explain/explain.h"
#include "compute/analysis/explain/track_loss.h"
#include "compute/pipeline/job.h"

namespace seedbed {

namespace stages {
inline constexpr StageId explain{"explain"};
inline constexpr StageId explainTracks{"explain_tracks"};
} // namespace stages

namespace tables {
inline constexpr TableId explainedParticles{stages::explain, "particles"};
inline constexpr TableId explainedTrackParticles{stages::explainTracks, "particles"};
inline constexpr TableId explainedTracks{stages::explainTracks, "tracks"};
} // namespace tables

/// As explainLosses(). The data must have truth.
const std::vector<Loss>& lossesOf(Pipeline& pipeline);
/// As explainTrackLosses(). The data must have truth.
const std::vector<TrackLoss>& trackLossesOf(Pipeline& pipeline);

} // namespace seedbed
