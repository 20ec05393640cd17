// The truth cuts, applied to the seeds' counts on the host. An event that is flagged in `leftOut` has no particles.
#pragma once

#include "compute/stages/truth/match.h"
#include "compute/stages/truth/truth_metrics.h"

namespace seedbed {

TruthCounts judgeParticles(std::span<const EventTruth> events, const SeedCounts& counts, const Study& study,
                           const std::vector<bool>& leftOut);

Schema particlesSchema();
Table particlesTable(std::span<const EventTruth> events, const SeedCounts& counts, const Study& study,
                     const std::vector<bool>& leftOut);

/// The particles that own all the labelled hits of an unknown seed: their `event`, and as `particle` their rising rows
/// of Truth::particles.
Table claimedParticles(std::span<const EventTruth> events, const SeedCounts& counts);

std::vector<Problem> findTruthProblems(const Study& study, const Dataset& data);

} // namespace seedbed
