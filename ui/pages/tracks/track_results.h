// What a page knows of how well the tracking does.
#pragma once

#include "ui/pages/tracks/compared_tracks.h"
#include "ui/state/run_origin.h"

namespace seedbed::ui {

class Comparer;
class Runner;

struct EventPerformance {
    /// Of the event that the pipeline has selected.
    EventPerformance(Pipeline& pipeline, PreviewInput of);

    PreviewInput input;
    TrackPerformance performance;
    std::optional<TrackPerformance> nominal; ///< while the detector is misaligned
};

struct GoPerformance {
    /// So far. Nothing unless it finds tracks in several events.
    static std::optional<GoPerformance> of(const Runner& runner);

    RunOrigin origin;
    QString events;
    TrackPerformance performance;
};

/// The scenarios, if there are any. Otherwise the event, and the Go for as long as the study stays the same.
ComparedTracks compareTracks(const EventPerformance& event, const std::optional<GoPerformance>& go,
                             const Comparer& comparer);

} // namespace seedbed::ui
