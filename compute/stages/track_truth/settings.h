#pragma once

#include "compute/base/settings/setting.h"

namespace seedbed {

namespace stages {
inline constexpr StageId trackMatching{"track_matching"};
inline constexpr StageId trackTruth{"track_truth"};
} // namespace stages

enum class MatchRule { Double, Trackml, Lhcb };

namespace settings {

inline const Setting<MatchRule> truthMatch{
    MatchRule::Double,
    {.key = "truth.match",
     .stage = stages::trackMatching,
     .label = "Match by majority",
     .group = "Targets",
     .choices = {"double", "trackml", "lhcb"},
     .help = "With double, as in ACTS, a track and its particle share at least half of the hits of each. With trackml "
             "they share more than half. With lhcb, more than 70% of the track's hits are the particle's."}};

} // namespace settings
} // namespace seedbed
