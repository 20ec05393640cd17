#include "ui/pages/tracks/compared_tracks.h"

#include "compute/base/core/mapped.h"
#include "compute/stages/outside/settings.h"
#include "ui/pages/compare/compare_plots.h"

namespace seedbed::ui {

TrackPerformance performanceOf(const LinedUpResult& result) {
    TrackPerformance performance(result.outcome->metrics, result.outcome->trackCurves);
    performance.curves = result.efficiency;
    return performance;
}

ComparedTracks ComparedTracks::of(const Lineup& lineup) {
    const auto performances = std::make_shared<const std::vector<TrackPerformance>>(
        mapped(lineup.results, [](const LinedUpResult& result) { return performanceOf(result); }));
    ComparedTracks compared{{}, lineup.current, lineup.cuts, lineup.sample, &lineup, performances};
    for (std::size_t i = 0; i < lineup.results.size(); ++i) {
        compared.lines.push_back({lineup.results[i].name, lineup.results[i].ink, &performances->at(i)});
        if (hasOutsideTracks(lineup.results[i].input.study))
            compared.whoseFit = "all by Seedbed's fit";
    }
    return compared;
}

PlotContent ComparedTracks::efficiency(CurveAxis axis) const {
    return completed(trackEfficiencyPlot(lines, cuts, axis));
}

PlotContent ComparedTracks::wrongTracks(Rate TrackBin::* rate, CurveAxis axis) const {
    PlotContent content = completed(wrongTracksPlot(lines, rate, axis));
    content.sample = withoutTargets(content.sample, "all tracks");
    return content;
}

PlotContent ComparedTracks::resolution(std::size_t parameter, CurveAxis axis) const {
    PlotContent content = completed(resolutionPlot(lines, cuts, parameter, axis));
    content.sample += " · σ is half the central 68.3%";
    return content;
}

PlotContent ComparedTracks::completed(PlotContent content) const {
    content.sample = sample;
    return lineup ? overRatios(std::move(content), *lineup) : content;
}

} // namespace seedbed::ui
