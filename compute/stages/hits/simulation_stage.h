// An example is simulated while it is loaded, before any pipeline. This stage does it again, to check the device.
#pragma once

#include "compute/pipeline/stage.h"

namespace seedbed {

namespace stages {
inline constexpr StageId simulation{"simulation"};
} // namespace stages

/// The job, with that check among what `--verify` compares. It does nothing unless the input is an example.
Job withSimulation(const Job& job);

constexpr std::string_view simulationSelfTest = "simulate";
std::vector<SelfTestCase> simulationTestCases(const DeviceInfo& info);

} // namespace seedbed
