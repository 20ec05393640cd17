#pragma once

#include "compute/core/progress.h"
#include "compute/io/file_events.h"

namespace seedbed {

/// Reads every source on all cores, and joins their events in rising order of their numbers. Under `input.skip_bad`,
/// the errors of those that fail go to `skipped`.
FileEvents readSources(std::span<const HitSource> sources, const Study& study, const Progress& progress,
                       std::vector<std::string>& skipped);

} // namespace seedbed
