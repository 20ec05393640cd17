// What a reader must be told beside a rate, and which rates to show.
#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/dataset/dataset.h"
#include "compute/pipeline/metrics.h"

namespace seedbed {

/// "by double majority".
std::string matchRuleText(const Study& study);

/// For a figure: "truth for volumes 7–9 only (53% of hits); tracks match by double majority". The first part is left
/// out where all hits have truth, and the second unless these stages judge tracks.
std::string judgingText(const Study& study, const Dataset& data, const Stages& stages);

/// Those to show to people. Each pass makes seeds of its own, so beside the tracks' figures Booklet's would mislead.
Metrics shownMetrics(const Metrics& metrics);

} // namespace seedbed
