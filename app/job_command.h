#pragma once

#include "app/options.h"
#include "compute/engine/run/run.h"

namespace seedbed::app {

using JobRunner = std::function<Result(const RunRequest&, std::span<const Device>, const Progress&)>;

/// runJob, for a command that puts something else in the place of run().
void runJobWith(const Options& options, const Job& job, const JobRunner& runner);

} // namespace seedbed::app
