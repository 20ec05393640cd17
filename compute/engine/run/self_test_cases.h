#pragma once

#include "compute/engine/run/self_test.h"

namespace seedbed {

/// Runs a test on the device and on the reference, and words the first difference. Throws what the pipelines throw.
std::optional<std::string> findDifference(SelfTest test, const Device& device, const std::stop_token& stop);

} // namespace seedbed
