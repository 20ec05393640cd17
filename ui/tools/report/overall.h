#pragma once

#include "compute/engine/run/summary.h"
#include "compute/stages/fold/result.h"
#include "ui/pages/booklet/booklet_scene.h"
#include "ui/pages/tracks/track_plots.h"
#include "ui/tools/report/gather.h"

namespace seedbed::ui {

/// What all of a report's events give together.
struct OverallResults {
    Summary summary;         ///< with its losses explained
    Performance performance; ///< of the seeds
    TrackPerformance tracks; ///< if they were asked for
    std::shared_ptr<const FoldResult> fold;
};

/// It keeps no table of the events, so memory does not grow with them.
OverallResults runOverall(const ReportRequest& request, std::span<const Device> devices, const Progress& progress);

/// Not beside another program's tracks, unless they come with its seeds.
bool reportsSeeds(const ReportRequest& request);

} // namespace seedbed::ui
