#pragma once

#include "compute/pipeline/job.h"

#include <span>

namespace seedbed {

/// The job's tables that have these names, or its usual ones if none is named. Throws InputError for any other name.
std::vector<TableId> tablesNamed(Job job, std::span<const std::string> wanted);

} // namespace seedbed
