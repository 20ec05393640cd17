#pragma once

#include "compute/base/core/progress.h"
#include "compute/engine/results/result_folder.h"

namespace seedbed {

/// writeExample, into a folder that the user named. It replaces only files that it wrote itself and that have not
/// changed since, and does not mix its events with other data. Throws InputError before it writes anything.
std::uint64_t saveExample(const Study& study, const std::filesystem::path& folder, Overwrite overwrite,
                          const WriteGuard& guard, const Progress& progress = {});

} // namespace seedbed
