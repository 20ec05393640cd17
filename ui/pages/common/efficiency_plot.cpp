#include "ui/pages/common/efficiency_plot.h"

#include "ui/kit/basics/plain_text.h"

#include <algorithm>
#include <cmath>

namespace seedbed::ui {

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
    const auto [low, high] = clopperPearson(rate.part, rate.whole);
    // toText() would search for the interval again.
    const QString words =
        QString("%1: %2 (%3 of %4; %5–%6%)")
            .arg(binText(axis, bin), toQt(percentText(rate)), countText(rate.part), countText(rate.whole),
                 QString::number(100 * low, 'f', 2), QString::number(100 * high, 'f', 2));
    return {bin, 100 * *rate.value(), Interval{100 * low, 100 * high},
            seriesName.isEmpty() ? words : seriesName + ", " + words};
}

std::vector<Band> bandsBeyondCut(const TruthCuts& cuts, CurveAxis axis) {
    if (axis == CurveAxis::Pt && cuts.minPt > 0)
        return {{"not targets", {0, cuts.minPt}}};
    if (axis == CurveAxis::Eta && std::isfinite(cuts.maxEta))
        return {{"not targets", {-HUGE_VAL, -cuts.maxEta}}, {.x = {cuts.maxEta, HUGE_VAL}}};
    return {};
}

PlotContent efficiencyPlot(std::span<const NamedPerformance> lines, const TruthCuts& cuts, CurveAxis axis) {
    PlotContent content{.x = curveAxis(axis, cuts.momentaAreEstimates ? "estimated" : "true"),
                        .y = {"efficiency [%]", Interval{-3, 105}}};
    for (const auto& [name, ink, performance] : lines) {
        Series series{lines.size() > 1 ? name : QString(), SeriesStyle::Points, ink};
        for (const CurvePoint& point : performance->curves.at(static_cast<std::size_t>(axis)))
            series.data.push_back(rateDatum({point.low, point.high}, point.efficiency, series.name, axis));
        if (!series.data.empty())
            content.series.push_back(std::move(series));
    }
    if (content.series.empty())
        content.message = lines.front().performance->hasTruth()
                              ? "No particle both passes the truth cuts and has this quantity."
                              : "The input has no truth.";
    else
        content.bands = bandsBeyondCut(cuts, axis);
    return content;
}

} // namespace seedbed::ui
