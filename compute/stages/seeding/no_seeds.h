#pragma once

#include "compute/base/settings/study.h"
#include "compute/pipeline/metrics.h"

namespace seedbed {

/// For hits that gave no seed, names the step of the funnel that came out empty, what a track needs to pass it, and
/// the settings to loosen. Empty if there are seeds.
std::string whyNoSeeds(const Metrics& metrics, const Study& study);

} // namespace seedbed
