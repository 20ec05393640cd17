#pragma once

#include "compute/base/settings/stage_id.h"

namespace seedbed::stages {

/// No job has it. Whoever draws tracks adds it, for its self-test.
inline constexpr StageId drawing{"drawing"};

} // namespace seedbed::stages
