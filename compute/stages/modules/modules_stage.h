#pragma once

#include "compute/pipeline/job.h"

namespace seedbed {

namespace stages {
inline constexpr StageId modules{"modules"};
} // namespace stages

namespace jobs {
inline const Job detector{.name = "detector",
                          .help = "Place the modules, nominal or misaligned; INPUT may be a geometry file alone",
                          .needsEvents = false};
} // namespace jobs

namespace tables {
inline constexpr TableId modules{stages::modules, "modules"};
} // namespace tables

} // namespace seedbed
