// Outcomes that are made for a comparison. Where there is truth, the losses of Seedbed's own can be explained.
#pragma once

#include "compute/analysis/compare/outcome.h"
#include "compute/base/core/progress.h"
#include "compute/pipeline/job.h"

namespace seedbed {

class Device;
class Pipeline;

/// Of the events that the pipeline has selected. Explaining the losses of tracks replays their passes on the host.
Outcome measureBatch(Pipeline& pipeline, const Job& job, std::string name, bool explained);

/// No device means the reference. Progress counts events. The losses are explained.
Outcome measureAllEvents(const Job& job, const Study& study, const std::shared_ptr<const Dataset>& data,
                         const Device* device, const Progress& progress, std::string name);

} // namespace seedbed
