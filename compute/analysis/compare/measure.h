// Outcomes that are made for a comparison. Where there is truth, Booklet's own seeds have their losses explained.
#pragma once

#include "compute/analysis/compare/outcome.h"
#include "compute/base/core/progress.h"
#include "compute/pipeline/job.h"

namespace seedbed {

class Device;
class Pipeline;

/// Of the events that the pipeline has selected.
Outcome measureBatch(Pipeline& pipeline, const Job& job, std::string name);

/// No device means the reference. Progress counts events.
Outcome measureAllEvents(const Job& job, const Study& study, const std::shared_ptr<const Dataset>& data,
                         const Device* device, const Progress& progress, std::string name);

} // namespace seedbed
