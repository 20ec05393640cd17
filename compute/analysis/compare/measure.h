// Outcomes of Booklet that are made for a comparison, with their losses explained where there is truth.
#pragma once

#include "compute/analysis/compare/outcome.h"
#include "compute/base/core/progress.h"

namespace seedbed {

class Device;
class Pipeline;

/// Of the events that the pipeline has selected.
Outcome measureBatch(Pipeline& pipeline, std::string name);

/// No device means the reference. Progress counts events.
Outcome measureAllEvents(const Study& study, const std::shared_ptr<const Dataset>& data, const Device* device,
                         const Progress& progress, std::string name);

} // namespace seedbed
