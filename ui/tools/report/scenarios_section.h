#pragma once

#include "ui/tools/report/gather.h"

namespace seedbed::ui {

/// Runs the request's scenarios, and sets their figures, settings and curves side by side. One that cannot run gives a
/// warning. No device means the reference.
void addScenarios(Report& report, const ReportRequest& request, const Device* device, const Progress& progress);

} // namespace seedbed::ui
