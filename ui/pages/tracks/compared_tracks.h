#pragma once

#include "ui/pages/compare/lineup.h"
#include "ui/pages/tracks/track_plots.h"

namespace seedbed::ui {

TrackPerformance performanceOf(const LinedUpResult& result);

/// The results whose curves share the plots of tracks. It points into its maker's values, and so serves for one call.
struct ComparedTracks {
    static ComparedTracks of(const Lineup& lineup);

    PlotContent efficiency(CurveAxis axis) const;
    /// Of TrackBin::fakes or TrackBin::duplicates.
    PlotContent wrongTracks(Rate TrackBin::* rate, CurveAxis axis) const;
    PlotContent resolution(std::size_t parameter, CurveAxis axis) const;
    /// Adds the sample, and the ratios between scenarios.
    PlotContent completed(PlotContent content) const;

    /// The scenarios; or else the shown event, perhaps after its nominal twin and before the events of a Go.
    std::vector<TrackLine> lines;
    std::size_t current = 0; ///< the line for plots that take only one
    TruthCuts cuts;
    QString sample;
    const Lineup* lineup = nullptr;
    std::shared_ptr<const std::vector<TrackPerformance>> ofScenarios;
    QString whoseFit; ///< said where some tracks are another program's
};

} // namespace seedbed::ui
