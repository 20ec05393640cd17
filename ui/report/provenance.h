#pragma once

#include "compute/pipeline/summary.h"
#include "ui/report/gather.h"

namespace seedbed::ui {

/// Adds the inputs, the settings, and how to get the same figures again.
void addProvenance(Report& report, const ReportRequest& request, const Summary& summary);

} // namespace seedbed::ui
