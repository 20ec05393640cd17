#pragma once

#include "compute/analysis/explain/explain.h"
#include "compute/pipeline/job.h"

namespace seedbed {

namespace stages {
inline constexpr StageId explain{"explain"};
} // namespace stages

namespace tables {
inline constexpr TableId explainedParticles{stages::explain, "particles"};
} // namespace tables

/// As explainLosses(). The data must have truth.
const std::vector<Loss>& lossesOf(Pipeline& pipeline);

} // namespace seedbed
