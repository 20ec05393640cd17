#pragma once

#include "compute/pipeline/job.h"
#include "compute/stages/blocks/settings.h"

namespace seedbed::tables {
inline constexpr TableId blocks{stages::blocks, "blocks"};
} // namespace seedbed::tables
