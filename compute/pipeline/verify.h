#pragma once

#include "compute/pipeline/pipeline.h"

namespace seedbed {

/// Compares a job's tables and counts exactly, and words the first difference. Both must have the same selection.
std::optional<std::string> findDifference(Pipeline& actual, Pipeline& reference, const Job& job);

} // namespace seedbed
