#pragma once

#include "compute/core/progress.h"
#include "ui/report/report.h"
#include "ui/state/subject.h"

#include <span>

namespace seedbed {
class Device;
}

namespace seedbed::ui {

struct ReportRequest {
    Subject subject;   ///< its event is the one that is pictured
    EventRange events; ///< that the overall figures cover
    bool verify = false;
};

/// Runs Booklet and Fold over the events, and draws the pages' scenes of one. Any thread may call it. No device
/// means the reference. Throws Error, also for a difference under `verify`.
Report gatherReport(const ReportRequest& request, std::span<const Device> devices, const Progress& progress = {});

} // namespace seedbed::ui
