#pragma once

#include "compute/base/settings/stage_id.h"

namespace seedbed {

namespace stages {
/// An example is simulated while it is loaded, before any pipeline. A job that has this stage may do so on its device,
/// which then gets the self-test. `--verify` adds it to any job, and it simulates the events again to compare them.
inline constexpr StageId simulation{"simulation"};
} // namespace stages

constexpr std::string_view simulationSelfTest = "simulate";

} // namespace seedbed
