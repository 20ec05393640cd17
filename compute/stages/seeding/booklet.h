#pragma once

#include "compute/base/settings/study.h"
#include "compute/stages/grid/grid.h"
#include "compute/stages/seeding/found_seeds.h"

#include <stop_token>

namespace seedbed {

/// By the study's method. Throws Cancelled if asked to stop.
template <class Backend>
FoundSeeds<Backend> findSeeds(Backend& backend, const Grid<Backend>& grid, const Dataset& data, const Study& study,
                              const std::stop_token& stop = {});

/// The settings must be within their declared ranges. `data` may be null; no device means the reference.
std::vector<Problem> findBookletProblems(const Study& study, const Dataset* data,
                                         const std::optional<DeviceInfo>& device);

} // namespace seedbed
