#include "ui/tools/sweep/sweep_scene.h"

#include "compute/analysis/sweep/table.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/track_truth/resolutions_stage.h"
#include "compute/stages/truth/settings.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/quantities.h"
#include "ui/state/setting_words.h"

#include <cmath>

namespace seedbed::ui {
namespace {

constexpr int sweepMapPixels = 400;
/// More would hide the points.
constexpr std::size_t mostErrorBars = 100;
constexpr const char* noTruthMessage = "This needs truth, targets and seeds.";

Measure measureFor(const Metric* metric) {
    const bool isRate = metric->kind == MetricKind::Rate;
    const int ofQuotient = metric->key.ends_with("_resolution") ? 5 : 3; // which is in mm, or a share
    return {toQt(metric->label), isRate ? "%" : "",
            [=](const Score& score) { return (isRate ? 100 : 1) * score.metrics[metric->key].value(); },
            isRate                 ? 1
            : metric->isQuotient() ? ofQuotient
                                   : 0,
            metric};
}

/// What the best points are judged by, beside their efficiency.
Measure fakesMeasure() {
    return {"Fakes per target", "", [](const Score& score) { return score.fakesPerTarget().value_or(NAN); }, 3};
}

double measureOf(const Measure& measure, const Trial& trial) {
    return trial.score ? measure.of(*trial.score) : NAN;
}

QString titleOf(const Measure& measure) {
    return withUnit(measure.name, measure.unit);
}

/// How a goal's expression is plotted: a bare metric as in the other plots, and anything else as it was typed.
struct GoalAxis {
    QString title;
    double factor = 1;
};

GoalAxis goalAxis(const std::string& expression, const Product& of) {
    for (const Metric* metric : metricsOf(of.job.stages()))
        if (metric->key == trimmed(expression))
            return {titleOf(measureFor(metric)), metric->kind == MetricKind::Rate ? 100.0 : 1.0};
    return {toQt(expression)};
}

/// With Clopper–Pearson's interval, if what runs upwards is a rate.
Datum dotAt(QPointF place, const Measure& upwards, const Score& score) {
    Datum dot{{place.x(), place.x()}, place.y()};
    if (upwards.metric && upwards.metric->kind == MetricKind::Rate) {
        const Rate rate = score.metrics[upwards.metric->key].counts;
        const auto [low, high] = clopperPearson(rate.part, rate.whole);
        dot.error = Interval{100 * low, 100 * high};
    }
    return dot;
}

void addPlace(PointPlot& plot, std::size_t point, QPointF place) {
    if (!std::isnan(place.x() + place.y()))
        plot.places.emplace_back(point, place);
}

void ringAdopted(PointPlot& plot, std::optional<QPointF> place) {
    if (place && !std::isnan(place->x() + place->y()))
        plot.content.lines.push_back({.name = "adopted", .ink = Ink::Picked, .width = 3, .rings = {*place}});
}

/// Draws the places as dots, the best ones last.
void addDots(PointPlot& plot, const SweepScene& scene, const Measure& upwards) {
    Series others{.name = "others", .style = SeriesStyle::Points, .ink = Ink::Muted};
    Series best{.name = scene.bestName, .style = SeriesStyle::Points, .ink = Ink::Secondary};
    for (const auto& [point, place] : plot.places) {
        const SweepPoint& tried = scene.sweep.points[point];
        Datum& dot = (tried.best ? best : others).data.emplace_back(dotAt(place, upwards, *tried.swept.score));
        if (plot.places.size() > mostErrorBars && point != scene.adopted)
            dot.error.reset();
        ringAdopted(plot, point == scene.adopted ? std::optional(place) : std::nullopt);
    }
    if (!plot.places.empty())
        plot.content.series = {others, best};
    if (plot.places.empty() && scene.sweep.scoredCount() > 0)
        plot.content.message = noTruthMessage;
}

Interval rangeOf(std::span<const double> values) {
    Interval range{infinity, -infinity};
    for (const double value : values)
        range = {std::fmin(range.low, value), std::fmax(range.high, value)};
    // With one value, the scale must not run below 0 or past 100%.
    return range.low == range.high ? Interval{0, std::max(range.high, 1.0)} : range;
}

/// A search strays far at first, which would squeeze its later trials into a corner.
Interval bulkOf(std::vector<double> values, double winner) {
    std::ranges::sort(values);
    const std::size_t strays = values.size() / 10;
    const auto [low, high] = rangeOf(std::array{values[strays], values[values.size() - 1 - strays], winner});
    const double width = high - low;
    return {std::max(low - width / 4, values.front() - width / 20),
            std::min(high + width / 4, values.back() + width / 20)};
}

PlacedImage paintCells(std::span<const double> cells, Interval range, const KeyScale& x, const KeyScale& y) {
    const auto middleOf = [](int pixel) { return (pixel + 0.5) / sweepMapPixels; };
    std::vector<std::size_t> columns(sweepMapPixels);
    for (int i = 0; i < sweepMapPixels; ++i)
        columns[i] = x.cellAlong(middleOf(i));
    std::vector<Colour> colours;
    for (const double value : cells)
        colours.push_back(
            std::isnan(value) ? 0 : colourRamp()[std::lround(255 * (value - range.low) / (range.high - range.low))]);
    Picture picture{.width = sweepMapPixels, .height = sweepMapPixels};
    for (int line = 0; line < sweepMapPixels; ++line) {
        const std::size_t row = y.cellAlong(1 - middleOf(line));
        for (const std::size_t column : columns)
            picture.pixels.push_back(colours[row * x.cellCount() + column]);
    }
    return {toImage(std::move(picture)), atHome({}, {.x = x.axis(), .y = y.axis()})};
}

} // namespace

std::array<Measure, 4> sweepMeasures(const Product& of) {
    const auto ofMetric = [](std::string_view key) { return measureFor(&metricNamed(key)); };
    return {ofMetric(of.efficiency), ofMetric(of.fakeRate), ofMetric(of.name),
            Measure{"Time", "ms", [](const Score& score) { return score.ms; }, 2}};
}

std::array<Measure, 4> plottedMeasures(const SweepRequest& request) {
    std::array<Measure, 4> measures = sweepMeasures(*request.of);
    const auto isOfDesign = [](const std::string& key) { return key.starts_with("example."); };
    if (request.of == &products::tracks && std::ranges::any_of(request.plan.keys, isOfDesign))
        for (std::size_t i = 1; const Metric* metric : metricsOf({stages::resolutions}))
            measures.at(i++) = measureFor(metric);
    return measures;
}

PointPlot SweepScene::curve(const Measure& measure, const KeyScale& x) const {
    PointPlot plot{{.x = x.axis(), .y = {.title = titleOf(measure)}}};
    for (std::size_t i = 0; i < sweep.points.size(); ++i)
        addPlace(plot, i, {x.positionOf(i), measureOf(measure, sweep.points[i].swept)});
    addDots(plot, *this, measure);
    return plot;
}

PointPlot SweepScene::map(const Measure& measure, const KeyScale& x, const KeyScale& y) const {
    PointPlot plot{{.x = x.axis(), .y = y.axis()}};
    const auto placeOf = [&](std::size_t point) { return QPointF(x.positionOf(point), y.positionOf(point)); };
    const auto merit = [&](std::size_t point) { // any score beats none
        const std::optional<Score>& score = sweep.points[point].swept.score;
        return score ? score->efficiency().counts.value().value_or(0) : -1;
    };
    std::map<std::size_t, std::size_t> shown;
    for (const std::size_t point : sweep.triedPoints()) {
        const std::size_t cell = y.cellAt(y.positionOf(point)) * x.cellCount() + x.cellAt(x.positionOf(point));
        if (const auto [entry, isFirst] = shown.try_emplace(cell, point); !isFirst) {
            entry->second =
                std::max(entry->second, point, [&](auto one, auto other) { return merit(one) < merit(other); });
            plot.note = "each cell's most efficient point";
        }
    }
    std::vector<double> cells(x.cellCount() * y.cellCount(), NAN);
    Lines best{.name = bestName, .ink = Ink::Secondary, .width = 2};
    for (const auto& [cell, point] : shown) {
        cells[cell] = measureOf(measure, sweep.points[point].swept);
        addPlace(plot, point, placeOf(point));
        if (sweep.points[point].best)
            best.rings.push_back(placeOf(point));
    }
    if (const Interval range = rangeOf(cells); range.low < range.high) {
        plot.content.images = {paintCells(cells, range, x, y)};
        plot.content.colourBar = {titleOf(measure), range};
    } else if (sweep.scoredCount() > 0) {
        plot.content.message = noTruthMessage;
    }
    plot.content.lines = {best};
    ringAdopted(plot, adopted ? std::optional(placeOf(*adopted)) : std::nullopt);
    return plot;
}

PointPlot SweepScene::tradeOffs() const {
    const Measure efficiency = sweepMeasures(*sweep.request->of)[0];
    const auto placeOf = [&](const Trial& trial) {
        return QPointF(measureOf(fakesMeasure(), trial), measureOf(efficiency, trial));
    };
    PointPlot plot{{.x = {.title = titleOf(fakesMeasure())}, .y = {.title = titleOf(efficiency)}}};
    for (std::size_t i = 0; i < sweep.points.size(); ++i)
        addPlace(plot, i, placeOf(sweep.points[i].swept));
    addDots(plot, *this, efficiency);
    if (plot.places.empty())
        return plot;
    const QPointF start = placeOf(sweep.base.swept);
    std::vector<double> across{start.x()};
    for (const auto& [point, place] : plot.places)
        across.push_back(place.x());
    if (!std::isnan(start.x() + start.y())) {
        plot.content.series.push_back(
            {"start", SeriesStyle::Points, Ink::Primary, {dotAt(start, efficiency, *sweep.base.swept.score)}});
        plot.content.bands = {{"better", {-infinity, start.x()}, Interval{start.y(), infinity}, Ink::Good}};
    }
    const auto [low, high] = rangeOf(across);
    plot.content.x.range = {std::lerp(low, high, -0.05), std::lerp(low, high, 1.05)};
    return plot;
}

PointPlot SweepScene::front(const Tune& tune) const {
    const bool isBounded = tune.judge->conditionCount() > 0;
    const GoalAxis x = isBounded ? goalAxis(tune.judge->subjectText(0), *sweep.request->of) : GoalAxis{"Trial"};
    const GoalAxis y = goalAxis(tune.request->goal.objective, *sweep.request->of);
    const auto placeOf = [&](const Standing& standing, double number) {
        return standing.isJudged() ? QPointF(isBounded ? x.factor * standing.conditions.front().value : number,
                                             y.factor * standing.objective)
                                   : QPointF(NAN, NAN);
    };
    PointPlot plot{{.x = {.title = x.title}, .y = {.title = y.title}}};
    for (std::size_t i = 0; i < sweep.points.size(); ++i)
        addPlace(plot, i, placeOf(tune.history.trials[i].standing, i + 1));
    addDots(plot, *this, {});
    if (!tune.winner)
        return plot;
    if (const QPointF start = placeOf(tune.history.start.standing, 0); !std::isnan(start.x()))
        plot.content.series.push_back(
            {"start", SeriesStyle::Points, Ink::Primary, {{{start.x(), start.x()}, start.y()}}});
    const QPointF winner = placeOf(tune.best().standing, *tune.winner + 1);
    plot.content.y.range = bulkOf(mapped(plot.places, [](const auto& each) { return each.second.y(); }), winner.y());
    plot.note = "far trials are out of view";
    if (isBounded) {
        plot.content.x.range =
            bulkOf(mapped(plot.places, [](const auto& each) { return each.second.x(); }), winner.x());
        const Interval allowed = tune.judge->allowedAt(0, tune.best().standing);
        plot.content.bands = {{"required", {x.factor * allowed.low, x.factor * allowed.high}, std::nullopt, Ink::Good}};
    }
    return plot;
}

Table SweepScene::gainsAndCosts() const {
    std::array<std::vector<std::string>, 4> cells;
    const SweepPoint none;
    const SweepPoint& chosen = adopted ? sweep.points[*adopted] : none;
    const auto addRow = [&](const Measure& measure, Trial SweepPoint::* trial = &SweepPoint::swept) {
        const auto valueOf = [&](const SweepPoint& point) { return measureOf(measure, point.*trial); };
        const auto text = [&](double value, const char* format) {
            return std::isnan(value) ? "" : QString::asprintf(format, measure.decimals, value).toStdString();
        };
        if (std::isnan(valueOf(sweep.base)) && std::isnan(valueOf(chosen)))
            return;
        cells[0].push_back(trial == &SweepPoint::swept ? titleOf(measure).toStdString()
                                                       : (titleOf(measure) + ", held out").toStdString());
        cells[1].push_back(text(valueOf(sweep.base), "%.*f"));
        cells[2].push_back(text(valueOf(chosen), "%.*f"));
        cells[3].push_back(text(valueOf(chosen) - valueOf(sweep.base), "%+.*f"));
    };
    const auto [efficiency, fakeRate, count, time] = sweepMeasures(*sweep.request->of);
    for (const Measure& rate : {efficiency, fakeRate}) {
        addRow(rate);
        addRow(rate, &SweepPoint::heldOut);
    }
    Stages later = sweep.request->of->job.stages();
    std::erase_if(later, [](StageId stage) { return upTo(stages::truth).contains(stage); });
    for (const Metric* metric : metricsOf(later))
        if (metric->isQuotient() && metric != efficiency.metric && metric != fakeRate.metric)
            addRow(measureFor(metric));
    for (const Measure& measure : {fakesMeasure(), count, time})
        addRow(measure);
    return {{"figure", Column::text(cells[0])},
            {"start", Column::text(cells[1])},
            {"adopted", Column::text(cells[2])},
            {"change", Column::text(cells[3])}};
}

QString describeSettings(const SweepPlan& plan, std::size_t point, const QString& separator) {
    QStringList parts;
    for (std::size_t key = 0; key < plan.keys.size(); ++key)
        parts << labelOfKey(plan.keys[key]) + " = " + toQt(toText(plan.points[point][key]));
    return parts.join(separator);
}

QString describePoint(const Sweep& sweep, std::size_t point) {
    const SweepPoint& tried = sweep.points[point];
    std::vector<std::string> lines;
    if (const std::optional<Score>& score = tried.swept.score) {
        if (score->metrics.has("targets"))
            lines.insert(lines.end(), {"efficiency " + toText(score->efficiency().counts),
                                       "fake rate " + toText(score->fakeRate().counts),
                                       fakesPerTargetText(*score) + " fakes per target"});
        lines.push_back(score->countText() + " in " + durationText(score->ms).toStdString());
    } else {
        lines.push_back(tried.swept.problem);
    }
    return toQt(joined(lines, "\n")) + "\n\n" + describeSettings(sweep.request->plan, point, "\n");
}

} // namespace seedbed::ui
