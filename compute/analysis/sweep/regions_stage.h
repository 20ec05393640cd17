#pragma once

#include "compute/pipeline/metrics.h"
#include "compute/stages/truth/targets.h"

namespace seedbed {

namespace stages {
/// The efficiency in bands of |η|, pT and vertex r. Each lifts the truth cut on its axis, so it shows what a tune costs
/// beyond the targets too.
inline constexpr StageId regions{"regions"};
inline constexpr StageId trackRegions{"track_regions"};
} // namespace stages

/// From a `particles` table. The names start with the prefix.
Counts countRegions(const Table& particles, const TruthCuts& cuts, const std::string& prefix = {});

} // namespace seedbed
