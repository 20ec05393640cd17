#pragma once

#include "compute/engine/run/summary.h"
#include "ui/tools/report/gather.h"

namespace seedbed::ui {

/// Adds the inputs, the settings, and how to get the same figures again.
void addProvenance(Report& report, const ReportRequest& request, const Summary& summary);

} // namespace seedbed::ui
