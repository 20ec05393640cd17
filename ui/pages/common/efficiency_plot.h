#pragma once

#include "compute/pipeline/metrics.h"
#include "compute/stages/truth/curves.h"
#include "ui/kit/views/plot_content.h"
#include "ui/state/preview_input.h"

#include <span>

namespace seedbed::ui {

/// How well seeds or tracks find the particles, of one event or of many.
struct Performance {
    Metrics metrics;
    EfficiencyCurves curves;
    EfficiencyCurves seedFakes; ///< empty for tracks

    bool hasTruth() const;
};

/// "η −1 to −0.8", "pT 1 to 1.5 GeV".
QString binText(CurveAxis axis, Interval bin);
/// `source` says whose η or pT it is, such as "true".
PlotAxis curveAxis(CurveAxis axis, const QString& source);
/// A rate in per cent, with its interval.
Datum rateDatum(Interval bin, Rate rate, const QString& seriesName, CurveAxis axis);

/// For the line under a figure: how much of the data the truth covers, how tracks match, and the targets.
std::string describeJudging(const Study& study, const Dataset& data, bool ofTracks);
/// The line under a figure. It names the shown event, or else `moreEvents`.
QString sampleWithTargets(const PreviewInput& input, const QString& moreEvents = {}, bool ofTracks = false);

/// Such a line for a plot to which no truth cut applies. `all` is as "all seeds".
QString withoutTargets(const QString& sample, const QString& all);

/// One line of an efficiency plot.
struct NamedPerformance {
    QString name;
    Ink ink = Ink::Primary;
    const Performance* performance = nullptr;
};

/// Shades the part of the axis that the truth cut leaves out.
std::vector<Band> bandsBeyondCut(const TruthCuts& cuts, CurveAxis axis);
/// Adds that shade to a plot that has its series, and ends a pT axis one bin after the targets.
void frameTargets(PlotContent& content, const TruthCuts& cuts, CurveAxis axis);

PlotContent efficiencyPlot(std::span<const NamedPerformance> lines, const TruthCuts& cuts, CurveAxis axis);

/// The fake rate of seeds, against their own η or pT.
PlotContent seedFakesPlot(std::span<const NamedPerformance> lines, CurveAxis axis);
/// Ranges for a rate that should be small, from its well-filled bins.
void frameSmallRates(PlotContent& content);

} // namespace seedbed::ui
