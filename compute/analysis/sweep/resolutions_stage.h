#pragma once

#include "compute/base/settings/stage_id.h"

namespace seedbed::stages {

/// The resolutions of d0, z0 and pT over all targets, which a detector's design is judged by.
inline constexpr StageId resolutions{"resolutions"};

} // namespace seedbed::stages
