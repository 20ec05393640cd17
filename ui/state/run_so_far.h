#pragma once

#include "compute/engine/run/run.h"
#include "compute/stages/track_truth/track_curves.h"
#include "ui/state/run_origin.h"

namespace seedbed::ui {

/// What the first events of a Go add up to, for the views that fill in as it runs.
struct RunSoFar {
    Job job;
    RunOrigin origin;
    std::uint64_t events = 0;
    std::uint64_t allEvents = 0;
    std::vector<DeviceWork> devices;
    std::shared_ptr<const FoldResult> fold; ///< of a table that has rows for each event
    Metrics metrics;
    EfficiencyCurves curves; ///< of the seeds, unless the job finds tracks
    EfficiencyCurves seedFakes;
    TrackCurves trackCurves;

    /// "120 of 1,000 events", or "1,000 events" at the end.
    std::string eventsText() const;
};

/// run(), with large tables on disk, and a report a few times a second and at the end.
Result runAndReport(RunRequest request, std::span<const Device> devices, const Progress& progress,
                    const std::function<void(RunSoFar)>& report);

} // namespace seedbed::ui
