// Which targets have tracks. It runs on the host.
#pragma once

#include "compute/pipeline/metrics.h"
#include "compute/stages/track_truth/track_match.h"

namespace seedbed {

/// A batch whose tracks have been matched.
struct MatchedBatch {
    std::span<const EventTruth> events;
    const std::vector<bool>& leftOut;
    const Table& particles; ///< Booklet's, which says what is a target
    const MatchCounts& counts;
};

/// Those of the metrics of tracks. `eventWeights` are a ScoringTruth's.
Counts countMatchedTracks(const MatchedBatch& batch, std::span<const std::uint32_t> eventWeights);
std::vector<Metric> trackTruthMetrics();

Schema trackParticlesSchema(const Dataset& data);
/// Booklet's `particles`, where `found` means that a track matches. `trackStarts` has each event's first track.
Table trackParticlesTable(const MatchedBatch& batch, std::span<const std::uint32_t> trackStarts, const Dataset& data,
                          double fieldTesla);

} // namespace seedbed
