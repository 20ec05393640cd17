#pragma once

#include "compute/base/settings/stage_id.h"

namespace seedbed::stages {

/// The resolutions of d0, z0 and pT over all targets.
inline constexpr StageId resolutions{"resolutions"};

} // namespace seedbed::stages
