#include "ui/pages/design/design_plots.h"

#include "compute/analysis/design/crossings.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/pages/common/resolution_words.h"
#include "ui/pages/tracks/track_plots.h"

#include <cmath>

namespace seedbed::ui {
namespace {

constexpr int coverageSteps = 140;

/// The particles' range, but wide enough for a curve.
Interval etaRangeOf(const ParticleGun& gun) {
    const Range allowed = settings::exampleEta.range;
    const double low = std::clamp(std::min(gun.etaLow, gun.etaHigh), allowed.low, allowed.high);
    const double high = std::clamp(std::max(gun.etaLow, gun.etaHigh), allowed.low, allowed.high);
    const double lacking = std::max(1 - (high - low), 0.0);
    return {low - lacking / 2, high + lacking / 2};
}

/// It moves in steps, so that during a drag it is the curve that changes, and seldom the axis.
Interval roundRangeFromZero(const PlotContent& content) {
    double highest = 0.01;
    for (const Series& series : content.series)
        for (const Datum& datum : series.data)
            highest = std::fmax(highest, datum.y);
    const double step = roundStepAbove(highest / 5);
    return {0, step * std::ceil(1.02 * highest / step)};
}

/// The same for a logarithmic axis, which then has two ticks or more.
Interval roundRangeAround(Interval values) {
    if (!(values.low <= values.high))
        return {1, 100};
    const double low = 1 / roundStepAbove(1.1 / values.low);
    return {low, roundStepAbove(std::max(1.1 * values.high, 3 * low))};
}

std::vector<IdealCurves::Bin> idealBins(const Description& description, const TruthCuts& cuts, CurveAxis axis) {
    const ParticleGun& gun = description.particles;
    const auto [low, high] =
        axis == CurveAxis::Pt ? Interval{gun.ptLow, gun.ptHigh} : Interval{gun.etaLow, gun.etaHigh};
    const CurveBins edges(axis, cuts);
    std::vector<IdealCurves::Bin> bins;
    for (auto bin = std::lround(edges.binOf(low)); bins.empty() || edges.lowEdge(bin) < high; ++bin) {
        const Interval span{edges.lowEdge(bin), edges.lowEdge(bin + 1)};
        bins.push_back({span, idealResolutionInBin(description, cuts, axis, span.low, span.high)});
    }
    return bins;
}

/// Through the middles of the bins. One without a neighbour is drawn flat.
std::vector<QLineF> idealLine(std::span<const IdealCurves::Bin> bins, const ComparedParameter& parameter,
                              CurveAxis axis) {
    const auto pointOf = [&](std::size_t i) {
        const auto [low, high] = bins[i].span;
        return QPointF(axis == CurveAxis::Pt ? std::sqrt(low * high) : (low + high) / 2,
                       scaleOf(parameter) * bins[i].ideal.of(parameter.column));
    };
    const auto has = [&](std::size_t i) { return i < bins.size() && std::isnormal(pointOf(i).y()); };
    std::vector<QLineF> segments;
    for (std::size_t i = 0; i < bins.size(); ++i) {
        if (has(i) && has(i + 1))
            segments.emplace_back(pointOf(i), pointOf(i + 1));
        else if (has(i) && !has(i - 1))
            segments.emplace_back(bins[i].span.low, pointOf(i).y(), bins[i].span.high, pointOf(i).y());
    }
    return segments;
}

Interval positiveExtentOf(const PlotContent& content) {
    Interval extent{HUGE_VAL, 0};
    const auto include = [&](double value) {
        if (value > 0 && std::isfinite(value))
            extent = {std::min(extent.low, value), std::max(extent.high, value)};
    };
    for (const Series& series : content.series)
        for (const Datum& datum : series.data)
            include(datum.y);
    for (const Lines& lines : content.lines) {
        for (const QLineF& segment : lines.segments) {
            include(segment.y1());
            include(segment.y2());
        }
    }
    return extent;
}

/// "ideal 48.2 µm; 56.1 µm pinned", over all targets.
QString describeIdeal(std::span<const IdealCurves> curves, const ComparedParameter& parameter) {
    const auto text = [&](const IdealCurves& some) {
        const double width = some.overall.of(parameter.column);
        return std::isnan(width) ? QString("none") : resolutionText(width, parameter);
    };
    return "ideal " + text(curves.back()) + (curves.size() > 1 ? "; " + text(curves.front()) + " pinned" : "");
}

} // namespace

CoveragePlots::CoveragePlots(std::span<const NamedDesign> designs) {
    const Interval etas = etaRangeOf(designs.back().description.particles);
    const auto edge = [&](double step) { return std::lerp(etas.low, etas.high, step / coverageSteps); };
    layers = material = {.x = {"η", etas}, .sample = "straight tracks from the origin"};
    for (const NamedDesign& design : designs) {
        for (PlotContent* plot : {&layers, &material})
            plot->series.push_back({designs.size() > 1 ? design.name : QString(), SeriesStyle::Steps, design.ink});
        for (int step = 0; step < coverageSteps; ++step) {
            const Traversal crossed = traverse(design.description, edge(step + 0.5));
            layers.series.back().data.push_back({{edge(step), edge(step + 1)}, static_cast<double>(crossed.layers)});
            material.series.back().data.push_back({{edge(step), edge(step + 1)}, crossed.material});
        }
    }
    layers.y = {.title = "layers", .range = roundRangeFromZero(layers), .whole = true};
    material.y = {"x / X₀", roundRangeFromZero(material)};
}

IdealCurves::IdealCurves(NamedDesign of, const TruthCuts& targets)
    : design(std::move(of)),
      cuts(targets),
      along{idealBins(design.description, cuts, CurveAxis::Eta), idealBins(design.description, cuts, CurveAxis::Pt)},
      overall(idealResolutionInBin(design.description, cuts, CurveAxis::Eta, -cuts.maxEta, cuts.maxEta)) {}

TitledPlot withIdealCurves(PlotContent fitted, std::span<const IdealCurves> curves, std::size_t parameter,
                           CurveAxis axis) {
    const ComparedParameter& compared = comparedParameters.at(parameter);
    TitledPlot plot{toQt(compared.label), {}, std::move(fitted)};
    PlotContent& content = plot.content;
    content.x = curveAxis(axis, "true");
    for (const IdealCurves& some : curves) {
        const std::vector<IdealCurves::Bin>& bins = some.along.at(static_cast<std::size_t>(axis));
        const bool isLast = &some == &curves.back();
        content.lines.push_back({isLast ? "ideal" : "", some.design.ink, 1.5, idealLine(bins, compared, axis)});
        if (!isLast)
            continue;
        content.x.range = {bins.front().span.low, bins.back().span.high};
        content.bands = bandsBeyondCut(some.cuts, axis);
        plot.note = describeIdeal(curves, compared);
        if (!content.lines.back().segments.empty())
            content.message.clear();
    }
    content.y = {resolutionAxisTitle(compared), roundRangeAround(positiveExtentOf(content)), true};
    return plot;
}

} // namespace seedbed::ui
