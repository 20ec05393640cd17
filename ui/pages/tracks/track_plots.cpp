#include "ui/pages/tracks/track_plots.h"

#include "compute/analysis/compare/measure.h"
#include "compute/base/core/text.h"
#include "compute/stages/track_truth/track_truth_stage.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/binning.h"
#include "ui/pages/common/metric_headlines.h"
#include "ui/pages/common/resolution_words.h"

#include <cmath>
#include <numbers>

namespace seedbed::ui {
namespace {

const std::vector<TrackBin>& binsAlong(const TrackPerformance& performance, CurveAxis axis) {
    return performance.quality.along.at(static_cast<std::size_t>(axis));
}

/// A bin with too few tracks leaves a gap, and still counts if a figure merges it with others.
void addSpread(Series& series, const TrackBin& bin, CurveAxis axis, const BinSpread& spread) {
    if (spread.values.count() == 0)
        return;
    Datum& datum = series.data.emplace_back(datumOf({bin.low, bin.high}, spread));
    datum.hover = (series.name.isEmpty() ? "" : series.name + ", ") +
                  QString("%1: %2, from %3")
                      .arg(binText(axis, datum.x), QString::number(datum.y, 'g', 3),
                           toQt(counted(spread.values.count(), "track")));
}

/// Drops the series that have no points, and says why if that leaves none.
PlotContent finished(PlotContent content, const TrackPerformance& performance, const QString& whyEmpty) {
    std::erase_if(content.series, [](const Series& series) {
        return std::ranges::all_of(series.data, [](const Datum& datum) { return std::isnan(datum.y); });
    });
    if (content.series.empty())
        return {
            .x = content.x, .y = content.y, .message = performance.hasTruth() ? whyEmpty : "The input has no truth."};
    return content;
}

QString whyNoResiduals() {
    return QString("No bin has %1 matched tracks whose fit and truth both give this parameter.")
        .arg(leastValuesInSpread);
}

} // namespace

TrackPerformance::TrackPerformance(Metrics counted, TrackCurves measured)
    : Performance{std::move(counted), measured.efficiency}, quality(std::move(measured)) {}

TrackPerformance::TrackPerformance(Pipeline& pipeline)
    : TrackPerformance({jobs::tracks.ownStages(), pipeline.counts(jobs::tracks.stages())}, trackCurvesOf(pipeline)) {}

std::vector<std::size_t> leadingParameters(const TrackPerformance& performance) {
    const auto isMeasured = [&](std::size_t i) {
        return performance.quality.overall.residuals[i].count() >= leastValuesInSpread;
    };
    std::vector<std::size_t> leading;
    for (std::size_t i = 0; i < comparedParameters.size() && leading.size() < 2; ++i)
        if (isMeasured(i))
            leading.push_back(i == qopParameter && isMeasured(ptParameter) ? ptParameter : i);
    return leading;
}

Headline resolutionHeadline(std::size_t index, const TrackPerformance& performance, const TrackPerformance* nominal,
                            const TrackPerformance* reference) {
    const ComparedParameter& parameter = comparedParameters.at(index);
    const auto residualsIn = [index](const TrackPerformance* some) {
        return some && some->quality.overall.residuals[index].count() > 0 ? &some->quality.overall.residuals[index]
                                                                          : nullptr;
    };
    const Distribution& residuals = *residualsIn(&performance);
    const std::size_t pulled = pulledFor(index);
    Headline headline{resolutionLabel(parameter), resolutionText(residuals.width(), parameter),
                      (pulled == index ? "pull width " : "q/p pull width ") +
                          QString::number(performance.quality.overall.pulls[pulled].width(), 'f', 2),
                      "Half the range that holds the central 68.3% of fitted minus true, over the tracks of " +
                          toQt(counted(residuals.count(), "target")) +
                          ".\n\nThe pull width is 1 if the fit's errors are right. Above that, the detector may have "
                          "more material or less precision than assumed, or another field."};
    if (const Distribution* unmoved = residualsIn(nominal))
        headline.detail.prepend("nominal " + resolutionText(unmoved->width(), parameter) + "\n");
    if (const Distribution* before = residualsIn(reference)) {
        const double was = scaleOf(parameter) * before->width(), now = scaleOf(parameter) * residuals.width();
        // The width of thousands of residuals is good to a per cent or two.
        const bool matters = std::abs(now / was - 1) > 0.01;
        headline.setChange(was, now, decimalsOfWidth(now), matters ? Better::Lower : Better::Neither);
        headline.help += "\nIn the reference: " + resolutionText(before->width(), parameter) + ".";
    }
    return headline;
}

std::vector<Headline> trackHeadlines(const TrackPerformance& performance, const TruthCuts& cuts,
                                     const TrackPerformance* nominal, const TrackPerformance* reference) {
    std::vector<Headline> headlines = headlinesOf(performance.metrics, cuts);
    for (Headline& headline : headlines) {
        // They stand above the line that names the targets, which does not apply to them.
        if (headline.metric == "track_fake_rate" || headline.metric == "track_duplicate_rate")
            headline.detail.insert(headline.detail.indexOf('\n'), ", any pT");
        if (const Measurement unknown = performance.metrics["unknown_tracks"];
            headline.metric == "tracks" && unknown.count() > 0) {
            headline.detail = countText(unknown.count()) + " lack truth";
            headline.help.prepend(toQt(unknown.metric->help) + "\n\n");
        }
        if (nominal)
            addNominal(headline, nominal->metrics);
    }
    for (const std::size_t parameter : leadingParameters(performance))
        headlines.push_back(resolutionHeadline(parameter, performance, nominal, reference));
    return headlines;
}

PlotContent trackEfficiencyPlot(std::span<const TrackLine> lines, const TruthCuts& cuts, CurveAxis axis) {
    std::vector<NamedPerformance> named;
    for (const auto& [name, ink, performance] : lines)
        named.push_back({name, ink, performance});
    return efficiencyPlot(named, cuts, axis);
}

PlotContent wrongTracksPlot(std::span<const TrackLine> lines, Rate TrackBin::* rate, CurveAxis axis) {
    PlotContent content{.x = curveAxis(axis, "fitted"),
                        .y = {rate == &TrackBin::fakes ? "fakes [%]" : "duplicates [%]"}};
    for (const auto& [name, ink, performance] : lines) {
        Series& series =
            content.series.emplace_back(Series{lines.size() > 1 ? name : QString(), SeriesStyle::Points, ink});
        for (const TrackBin& bin : binsAlong(*performance, axis))
            if ((bin.*rate).whole > 0)
                series.data.push_back(rateDatum({bin.low, bin.high}, bin.*rate, series.name, axis));
    }
    frameSmallRates(content);
    return finished(std::move(content), *lines.front().performance, "No track is both known and has this quantity.");
}

PlotContent resolutionPlot(std::span<const TrackLine> lines, const TruthCuts& cuts, std::size_t parameter,
                           CurveAxis axis) {
    const ComparedParameter& compared = comparedParameters.at(parameter);
    PlotContent content{.x = curveAxis(axis, "true"), .y = {resolutionAxisTitle(compared)}};
    for (const auto& [name, ink, performance] : lines) {
        Series& series =
            content.series.emplace_back(Series{lines.size() > 1 ? name : QString(), SeriesStyle::Points, ink});
        for (const TrackBin& bin : binsAlong(*performance, axis))
            addSpread(series, bin, axis, {bin.residuals[parameter], scaleOf(compared)});
    }
    frameTargets(content, cuts, axis);
    double highest = 0;
    for (const Datum* datum : telling(content.series, content.x.range))
        highest = std::fmax(highest, datum->y);
    content.y.range = Interval{0, highest > 0 ? 1.25 * highest : 1};
    return finished(std::move(content), *lines.front().performance, whyNoResiduals());
}

PlotContent pullTrendPlot(const TrackPerformance& performance, std::size_t parameter, CurveAxis axis) {
    PlotContent content{.x = curveAxis(axis, "true"),
                        .y = {"pull of " + toQt(comparedParameters.at(parameter).label), Interval{-1, 2}},
                        .bands = {{"within 0.1 of ideal", {-HUGE_VAL, HUGE_VAL}, Interval{-0.1, 0.1}},
                                  {{}, {-HUGE_VAL, HUGE_VAL}, Interval{0.9, 1.1}}},
                        .series = {{"width", SeriesStyle::Points}, {"median", SeriesStyle::Points, Ink::Good}}};
    Interval& range = *content.y.range;
    for (const TrackBin& bin : binsAlong(performance, axis)) {
        const Distribution& pulls = bin.pulls[parameter];
        addSpread(content.series[0], bin, axis, {pulls});
        addSpread(content.series[1], bin, axis, {.values = pulls, .isMedian = true});
        if (pulls.count() >= leastValuesInSpread) {
            range = {std::min(range.low, 1.2 * pulls.median()),
                     std::max({range.high, 1.2 * pulls.median(), 1.2 * pulls.width()})};
        }
    }
    return finished(std::move(content), performance, whyNoResiduals());
}

TitledPlot pullHistogram(const TrackPerformance& performance, std::size_t parameter) {
    constexpr double reach = 6;
    const Distribution& pulls = performance.quality.overall.pulls.at(parameter);
    const QString label = toQt(comparedParameters[parameter].label);
    const auto count = static_cast<double>(pulls.count());
    const int bins = count < 1000 ? 24 : 48;
    PlotContent content{.x = {"(fitted − true) / σ", Interval{-reach, reach}},
                        .y = {.title = "tracks", .whole = true},
                        .series = {{"targets' tracks"}, {"normal, width 1", SeriesStyle::Steps, Ink::Text}}};
    const auto normalBelow = [&](double value) { return count * std::erfc(-value / std::numbers::sqrt2) / 2; };
    for (int bin = 0; bin < bins && count > 0; ++bin) {
        const Interval span{reach * (2.0 * bin / bins - 1), reach * (2.0 * (bin + 1) / bins - 1)};
        content.series[0].data.push_back(
            {.x = span, .y = pulls.countBelow(span.high) - pulls.countBelow(span.low), .source = BinSum()});
        content.series[1].data.push_back(
            {.x = span, .y = normalBelow(span.high) - normalBelow(span.low), .source = BinSum()});
    }
    QString note;
    if (count > 0)
        note = QString("median %1, width %2, %3 beyond ±%4")
                   .arg(pulls.median(), 0, 'f', 2)
                   .arg(pulls.width(), 0, 'f', 2)
                   .arg(countText(std::llround(count - pulls.countBelow(reach) + pulls.countBelow(-reach))))
                   .arg(reach)
                   .replace('-', u'−');
    return {"Pulls of " + label, note,
            finished(std::move(content), performance,
                     "No target has a track whose fit and truth both give this parameter.")};
}

} // namespace seedbed::ui
