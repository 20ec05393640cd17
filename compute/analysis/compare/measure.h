// Outcomes that are made for a comparison. Where there is truth, the losses of Seedbed's own can be explained.
#pragma once

#include "compute/analysis/compare/outcome.h"
#include "compute/base/core/progress.h"
#include "compute/engine/scheduling/run_request.h"

namespace seedbed {

class Device;
class Pipeline;

/// Of the selected events; empty without truth.
TrackCurves trackCurvesOf(Pipeline& pipeline);
EfficiencyCurves seedFakesOf(Pipeline& pipeline);

/// Of the events that the pipeline has selected. Explaining the losses of tracks replays their passes on the host.
Outcome measureBatch(Pipeline& pipeline, const Job& job, std::string name, bool explained);

/// Of the request's events. No device means the reference. Progress counts events.
Outcome measureRun(RunRequest request, const Device* device, const Progress& progress, std::string name,
                   bool explained);

} // namespace seedbed
