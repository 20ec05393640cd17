#pragma once

#include "compute/base/core/progress.h"
#include "ui/state/scenario_list.h"
#include "ui/tools/report/report.h"

#include <span>

namespace seedbed {
class Device;
}

namespace seedbed::ui {

struct ReportRequest {
    PreviewInput input; ///< its event is the one that is pictured
    EventRange events;  ///< that the overall figures cover
    bool verify = false;
    bool withTracks = false;
    std::vector<Pin> scenarios;
};

/// Seeds, the fold and perhaps tracks, from one pass through the events.
Job reportJob(bool withTracks = false);

/// Runs that job over the events, and draws the pages' scenes of one. Any thread may call it. No device
/// means the reference. Throws Error, also for a difference under `verify`.
Report gatherReport(const ReportRequest& request, std::span<const Device> devices, const Progress& progress = {});

/// With a user's title in place of the input's name, and a note below it. Either may be empty.
Report withHeading(Report report, const QString& title, const QString& note);

} // namespace seedbed::ui
