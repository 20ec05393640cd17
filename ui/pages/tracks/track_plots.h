// What the Tracks page's figures and plots say.
#pragma once

#include "compute/stages/track_truth/track_curves.h"
#include "ui/kit/views/headlines.h"
#include "ui/pages/common/efficiency_plot.h"

namespace seedbed {
class Pipeline;
}

namespace seedbed::ui {

/// How well the tracking did, on one event or on many.
struct TrackPerformance : Performance {
    TrackPerformance() = default;
    TrackPerformance(Metrics counted, TrackCurves measured);
    /// Of the selected events.
    explicit TrackPerformance(Pipeline& pipeline);

    TrackCurves quality; ///< empty without truth
};

/// One line of a plot.
struct TrackLine {
    QString name;
    Ink ink = Ink::Primary;
    const TrackPerformance* performance = nullptr;
};

/// The fit gives no error for pT, so the pulls of q/p stand for it.
constexpr std::size_t pulledFor(std::size_t parameter) {
    return parameter == ptParameter ? qopParameter : parameter;
}
/// The first two places in comparedParameters that have a resolution: pT and d0, or without a field d0 and z0.
std::vector<std::size_t> leadingParameters(const TrackPerformance& performance);

/// Of a place in comparedParameters that has residuals.
Headline resolutionHeadline(std::size_t index, const TrackPerformance& performance, const TrackPerformance* nominal,
                            const TrackPerformance* reference);
/// The declared metrics, then the resolutions of the leading parameters. `nominal` and `reference` may be null.
std::vector<Headline> trackHeadlines(const TrackPerformance& performance, const TruthCuts& cuts,
                                     const TrackPerformance* nominal = nullptr,
                                     const TrackPerformance* reference = nullptr);

PlotContent trackEfficiencyPlot(std::span<const TrackLine> lines, const TruthCuts& cuts, CurveAxis axis);
/// Of TrackBin::fakes or TrackBin::duplicates.
PlotContent wrongTracksPlot(std::span<const TrackLine> lines, Rate TrackBin::* rate, CurveAxis axis);

// In these, `parameter` is a place in comparedParameters.
PlotContent resolutionPlot(std::span<const TrackLine> lines, const TruthCuts& cuts, std::size_t parameter,
                           CurveAxis axis);
/// The median and the width.
PlotContent pullTrendPlot(const TrackPerformance& performance, std::size_t parameter, CurveAxis axis);
/// Against a normal distribution of width 1.
TitledPlot pullHistogram(const TrackPerformance& performance, std::size_t parameter);

} // namespace seedbed::ui
