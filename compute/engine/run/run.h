#pragma once

#include "compute/base/core/progress.h"
#include "compute/engine/run/result.h"
#include "compute/engine/scheduling/run_request.h"

namespace seedbed {

/// Go: validates, then streams the events in batches through a few workers on each device, the best device first. No
/// device means the reference. Progress counts events. A difference under `verify` is no exception; the summary holds
/// it.
Result run(const RunRequest& request, std::span<const Device> devices, const Progress& progress = {});
Result run(const RunRequest& request, const Device* device, const Progress& progress = {});

/// The same for events that make one batch, on a pipeline that may hold some of their results already. `whole`, a
/// pipeline of the reference, likewise holds what describes the whole run.
Result runOn(Pipeline& pipeline, Pipeline& whole, const RunRequest& request, const Device* device,
             const Progress& progress);

} // namespace seedbed
