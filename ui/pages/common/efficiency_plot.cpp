#include "ui/pages/common/efficiency_plot.h"

#include "compute/stages/track_truth/judging.h"
#include "compute/stages/track_truth/settings.h"
#include "compute/stages/truth/truth_index.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/binning.h"
#include "ui/studies/study_words.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace seedbed::ui {
namespace {

std::vector<Series> seriesOfCurves(std::span<const NamedPerformance> lines, EfficiencyCurves Performance::* curves,
                                   CurveAxis axis) {
    std::vector<Series> all;
    for (const auto& [name, ink, performance] : lines) {
        Series series{lines.size() > 1 ? name : QString(), SeriesStyle::Points, ink};
        for (const CurvePoint& point : (performance->*curves).at(static_cast<std::size_t>(axis)))
            series.data.push_back(rateDatum({point.low, point.high}, point.efficiency, series.name, axis));
        if (!series.data.empty())
            all.push_back(std::move(series));
    }
    return all;
}

/// From 90%, 85%, 80%, 70%, 50% or 0, so that a loss of a few points shows, and the axis seldom moves during a drag.
Interval rangeOfEfficiencies(const PlotContent& content) {
    double least = content.series.empty() ? 0 : 100;
    constexpr double longestWholeBar = 8; // longer ones would flatten the well-filled bins
    for (const Datum* datum : telling(content.series, content.x.range)) {
        const bool showsBar = datum->error && datum->y < 100 && datum->y - datum->error->low < longestWholeBar;
        least = std::min(least, showsBar ? datum->error->low : datum->y - 1);
    }
    const double span = least > 90 ? 10 : least > 85 ? 15 : least > 80 ? 20 : least > 70 ? 30 : least > 50 ? 50 : 100;
    return {100 - 1.03 * span, 100 + 0.05 * span};
}

} // namespace

bool Performance::hasTruth() const {
    return std::ranges::any_of(metrics.all(), &Metric::needsTruth, &Measurement::metric);
}

QString binText(CurveAxis axis, Interval bin) {
    return QString(axis == CurveAxis::Pt ? "pT %1 to %2 GeV" : "η %1 to %2")
        .arg(bin.low, 0, 'g', 3)
        .arg(bin.high, 0, 'g', 3);
}

PlotAxis curveAxis(CurveAxis axis, const QString& source) {
    const bool ofPt = axis == CurveAxis::Pt;
    return {.title = source + (ofPt ? " pT [GeV]" : " η"), .logarithmic = ofPt};
}

Datum rateDatum(Interval bin, Rate rate, const QString& seriesName, CurveAxis axis) {
    Datum datum = datumOf(bin, rate);
    // toText() would search for the interval again.
    datum.hover = (seriesName.isEmpty() ? "" : seriesName + ", ") +
                  QString("%1: %2 (%3 of %4; %5–%6%)")
                      .arg(binText(axis, bin), toQt(percentText(rate)), countText(rate.part), countText(rate.whole),
                           QString::number(datum.error->low, 'f', 2), QString::number(datum.error->high, 'f', 2));
    return datum;
}

std::string describeJudging(const Study& study, const Dataset& data, bool ofTracks) {
    const std::string words = judgingText(study, data, ofTracks ? Stages{stages::trackMatching} : Stages());
    return (words.empty() ? "" : words + " · ") + "targets: " + toText(truthCuts(study, data));
}

QString sampleWithTargets(const PreviewInput& input, const QString& moreEvents, bool ofTracks) {
    const std::string event = "event " + std::to_string(input.data->events[input.event].number);
    const std::string line = sampleLine(input.study, moreEvents.isEmpty() ? event : moreEvents.toStdString());
    return toQt(hasTruth(*input.data) ? line + " · " + describeJudging(input.study, *input.data, ofTracks) : line);
}

QString withoutTargets(const QString& sample, const QString& all) {
    return sample.section(" · targets: ", 0, 0) + " · " + all;
}

std::vector<Band> bandsBeyondCut(const TruthCuts& cuts, CurveAxis axis) {
    const bool ofPt = axis == CurveAxis::Pt;
    std::vector<Band> bands;
    for (const Interval beyond : {ofPt ? Interval{0, cuts.minPt} : Interval{-HUGE_VAL, -cuts.maxEta},
                                  Interval{ofPt ? cuts.maxPt : cuts.maxEta, HUGE_VAL}})
        if (beyond.low < beyond.high)
            bands.push_back({"not targets", beyond});
    return bands;
}

void frameTargets(PlotContent& content, const TruthCuts& cuts, CurveAxis axis) {
    content.bands = bandsBeyondCut(cuts, axis);
    // Else a band of low pT would be a sliver beside two decades of grey.
    const Interval all = homeOfX(content);
    if (axis != CurveAxis::Pt || cuts.maxPt <= all.low || cuts.maxPt >= all.high)
        return;
    double end = all.high;
    for (const Series& series : content.series)
        for (const Datum& datum : series.data)
            if (std::midpoint(datum.x.low, datum.x.high) > cuts.maxPt)
                end = std::min(end, datum.x.high);
    content.x.range = {all.low, end};
}

PlotContent efficiencyPlot(std::span<const NamedPerformance> lines, const TruthCuts& cuts, CurveAxis axis) {
    PlotContent content{.x = curveAxis(axis, cuts.momentaAreEstimates ? "estimated" : "true"),
                        .series = seriesOfCurves(lines, &Performance::curves, axis)};
    if (content.series.empty())
        content.message = lines.front().performance->hasTruth()
                              ? "No particle both passes the truth cuts and has this quantity."
                              : "The input has no truth.";
    else
        frameTargets(content, cuts, axis);
    content.y = {"efficiency [%]", rangeOfEfficiencies(content)};
    return content;
}

PlotContent seedFakesPlot(std::span<const NamedPerformance> lines, CurveAxis axis) {
    PlotContent content{.x = curveAxis(axis, "seed"), .series = seriesOfCurves(lines, &Performance::seedFakes, axis)};
    content.y = {"fake rate [%]"};
    frameSmallRates(content);
    if (content.series.empty())
        content.message = lines.front().performance->hasTruth() ? "No seed is both known and has this quantity."
                                                                : "The input has no truth.";
    return content;
}

void frameSmallRates(PlotContent& content) {
    double highest = 0;
    Interval span{HUGE_VAL, -HUGE_VAL};
    for (const Datum* datum : telling(content.series)) {
        highest = std::max(highest, datum->y);
        span = {std::min(span.low, datum->x.low), std::max(span.high, datum->x.high)};
    }
    const double top = std::clamp(1.4 * highest, 2.0, 105.0);
    content.y.range = {-0.03 * top, top};
    if (span.low < span.high)
        content.x.range = span;
}

} // namespace seedbed::ui
