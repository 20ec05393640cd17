#include "ui/pages/fold/fold_drawing.h"

#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/quantities.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace seedbed::ui {
namespace {

/// More marks than this are slow to paint, and no screen could tell them apart.
constexpr std::size_t mostFoldMarks = 2000;
constexpr std::size_t mostOutlinedBars = 250;
constexpr std::size_t mostMapTiles = 10'000;

/// Maps an interval onto 0 to `length`.
class Ruler {
public:
    Ruler(Interval range, bool logarithmic, double length)
        : m_logarithmic(logarithmic), m_origin(scaled(range.low)), m_scale(length / (scaled(range.high) - m_origin)) {}

    double operator()(double value) const { return (scaled(value) - m_origin) * m_scale; }

private:
    double scaled(double value) const { return m_logarithmic ? std::log(std::max(value, 1e-300)) : value; }

    bool m_logarithmic;
    double m_origin;
    double m_scale;
};

/// The groups that have a place on every axis and a value that the scale can show. Notes those that lack the latter.
std::vector<std::size_t> drawableGroups(const FoldScene& scene, std::span<const double> values, bool logarithmic,
                                        FoldDrawing& drawing) {
    std::vector<std::size_t> groups;
    groups.reserve(values.size());
    std::size_t offScale = 0;
    for (std::size_t group = 0; group < values.size(); ++group) {
        const double value = values[group];
        if (std::isnan(value) || !scene.hasPlace(group))
            continue;
        if (std::isinf(value) || (logarithmic && value <= 0))
            ++offScale;
        else
            groups.push_back(group);
    }
    if (offScale > 0)
        drawing.note = toQt(counted(offScale, "group")) + (logarithmic ? " off the log scale" : " at infinity");
    if (groups.empty())
        drawing.content.message = scene.fold->rowCount() == 0 ? "There are no rows." : "No group can be drawn.";
    return groups;
}

/// The lowest and the highest of the groups in each narrow strip of the axis.
template <class StripOf>
std::vector<std::size_t> extremesOf(const std::vector<std::size_t>& groups, std::span<const double> values,
                                    const StripOf& stripOf) {
    std::vector<std::size_t> kept;
    for (auto first = groups.begin(); first != groups.end();) {
        const auto end = std::find_if(first, groups.end(),
                                      [&, strip = stripOf(*first)](auto group) { return stripOf(group) != strip; });
        const auto [low, high] =
            std::ranges::minmax(std::span(first, end), {}, [&](std::size_t group) { return values[group]; });
        kept.push_back(std::min(low, high));
        if (low != high)
            kept.push_back(std::max(low, high));
        first = end;
    }
    return kept;
}

/// A histogram's says how wide its bins are: "hits / 2 mm".
QString heightTitle(const FoldKey& key, const Plottable& plotted, bool normalised) {
    const QString name = normalised ? "share of " + plotted.name : plotted.name;
    if (!key.binning || plotted.statistic != Statistic::Count)
        return normalised ? name : withUnit(name, plotted.unit);
    if (key.binning->spacing != BinSpacing::Even)
        return name + " / bin";
    const double width = (key.binning->edges.back() - key.binning->edges.front()) / key.binning->count();
    return (name + " / " + QString::number(width, 'g', 3) + " " + unitOf(key.expression.field().name)).trimmed();
}

/// What the values are divided by, for each place of the key that splits them into curves; without one, under 0.
/// Rows outside the bins do not count.
std::map<double, double> curveTotals(const FoldScene& scene, std::span<const double> values,
                                     std::optional<std::size_t> split) {
    std::map<double, double> totals;
    for (std::size_t group = 0; group < values.size(); ++group)
        if (std::isfinite(values[group]) && scene.hasPlace(group))
            totals[split ? scene.axes[*split].placeOf(group)->low : 0] += values[group];
    return totals;
}

Datum datumOf(const FoldScene& scene, const Plottable& plotted, std::size_t group, Datum datum, double divisor) {
    datum.y /= divisor;
    if (const auto bar = plotted.value ? scene.fold->errorBar(*plotted.value, group) : std::nullopt) {
        const auto [low, high] = std::minmax({bar->low / divisor, bar->high / divisor});
        datum.error = {low, high};
    }
    return datum;
}

void drawSeries(const FoldScene& scene, const Plottable& plotted, const FoldStyle& style, FoldDrawing& drawing) {
    const std::vector<double> values = scene.fold->table[plotted.column].numbers();
    const FoldAxis& along = scene.axes[0];
    PlotContent& content = drawing.content;
    const double total = style.normalised ? curveTotals(scene, values, std::nullopt)[0] : 1;
    std::vector<std::size_t> groups = drawableGroups(scene, values, style.logY, drawing);
    drawing.followsViewport = groups.size() > mostFoldMarks;
    if (drawing.followsViewport) {
        constexpr double strips = mostFoldMarks / 2.0;
        const Ruler ruler(style.isZoomed ? Interval{style.viewport.left, style.viewport.right} : *content.x.range,
                          content.x.logarithmic, strips);
        groups = extremesOf(groups, values, [&](std::size_t group) {
            return static_cast<int>(std::clamp(ruler(along.placeOf(group)->low), -1.0, strips) + 1);
        });
        drawing.note += QString(drawing.note.isEmpty() ? "" : "; ") + "where groups crowd, the lowest and the highest";
    }
    Series series{.style = plotted.adds() ? SeriesStyle::Bars : SeriesStyle::Points};
    for (const std::size_t group : groups)
        series.data.push_back(datumOf(scene, plotted, group, {*along.placeOf(group), values[group]}, total));
    content.series.push_back(series);
    // The lower half of an error bar would be lost in a bar of its own colour.
    if (plotted.statistic == Statistic::Count && groups.size() <= mostOutlinedBars)
        content.series.push_back({{}, SeriesStyle::Steps, Ink::Text, std::move(series.data)});
}

void drawCurves(const FoldScene& scene, const Plottable& plotted, const FoldStyle& style, FoldDrawing& drawing) {
    constexpr std::array<Ink, mostFoldCurves> inks{Ink::Primary,  Ink::Secondary, Ink::Good,
                                                   Ink::Tertiary, Ink::Bad,       Ink::Text};
    const std::vector<double> values = scene.fold->table[plotted.column].numbers();
    const FoldAxis& split = scene.axes[*scene.splitKey];
    const std::size_t along = 1 - *scene.splitKey;
    const std::map<double, double> totals = curveTotals(scene, values, scene.splitKey);
    std::map<double, Series> curves;
    for (const std::size_t group : drawableGroups(scene, values, style.logY, drawing)) {
        const double place = split.placeOf(group)->low;
        Series& curve = curves[place];
        curve.name = split.describe(group);
        curve.data.push_back(datumOf(scene, plotted, group, {*scene.axes[along].placeOf(group), values[group]},
                                     style.normalised ? totals.at(place) : 1));
        drawing.marks.push_back({group, curve.data.back().x, curve.data.back().y});
    }
    for (auto& [place, curve] : curves) {
        curve.ink = inks.at(drawing.content.series.size());
        curve.style = plotted.adds() ? SeriesStyle::Steps : SeriesStyle::Points;
        drawing.content.series.push_back(std::move(curve));
    }
    drawing.title += ", by " + split.symbol();
}

/// The pixels from `low` to `high` that are in a picture: at least one, unless they lie outside it.
std::pair<std::size_t, std::size_t> pixelsBetween(double low, double high, double size) {
    const double first = high - low < 1 ? std::floor((low + high) / 2) : std::round(low);
    const double end = std::max(std::round(high), first + 1);
    return {static_cast<std::size_t>(std::clamp(first, 0.0, size)),
            static_cast<std::size_t>(std::clamp(end, 0.0, size))};
}

/// Where groups share a pixel, the highest shows.
Picture paintGroups(const FoldScene& scene, const std::vector<std::size_t>& groups, std::span<const double> values,
                    const PlotContent& content, const Viewport& view) {
    const Ruler across({view.left, view.right}, content.x.logarithmic, view.width);
    const Ruler down({view.top, view.bottom}, content.y.logarithmic, view.height);
    const Ruler shade(content.colourBar->range, content.colourBar->logarithmic, colourRamp().size() - 1);
    std::vector<std::int16_t> levels(std::size_t{view.width} * view.height, -1);
    for (const std::size_t group : groups) {
        const Interval x = *scene.axes[0].placeOf(group);
        const Interval y = *scene.axes[1].placeOf(group);
        const auto [left, right] = pixelsBetween(across(x.low), across(x.high), view.width);
        const auto [top, bottom] = pixelsBetween(down(y.high), down(y.low), view.height);
        const auto level = static_cast<std::int16_t>(std::lround(shade(values[group])));
        for (std::size_t row = top; row < bottom; ++row)
            for (std::int16_t& pixel : std::span(levels).subspan(row * view.width + left, right - left))
                pixel = std::max(pixel, level);
    }
    Picture picture{view.width, view.height, std::vector<Colour>(levels.size())};
    std::ranges::transform(levels, picture.pixels.begin(),
                           [&ramp = colourRamp()](std::int16_t level) { return level < 0 ? 0 : ramp[level]; });
    return picture;
}

/// The highest come last, so that they lie on top as in the picture. Too many for a file give none.
std::vector<MapTile> tilesOf(const FoldScene& scene, const std::vector<std::size_t>& groups,
                             std::span<const double> values, const ColourBar& bar) {
    if (groups.size() > mostMapTiles)
        return {};
    std::vector<std::size_t> rising = groups;
    std::ranges::stable_sort(rising, {}, [&](std::size_t group) { return values[group]; });
    const Ruler shade(bar.range, bar.logarithmic, colourRamp().size() - 1);
    return mapped(rising, [&](std::size_t group) {
        return MapTile{*scene.axes[0].placeOf(group), *scene.axes[1].placeOf(group),
                       colourRamp()[std::lround(shade(values[group]))]};
    });
}

void drawGroupMap(const FoldScene& scene, const Plottable& plotted, const FoldStyle& style, FoldDrawing& drawing) {
    const Column& column = scene.fold->table[plotted.column];
    const std::vector<double> values = column.numbers();
    PlotContent& content = drawing.content;
    content.y = scene.axes[1].axis(style.logY);
    drawing.title += " and " + scene.axes[1].symbol();
    const std::vector<std::size_t> groups = drawableGroups(scene, values, style.logColour, drawing);
    if (groups.empty())
        return;
    const auto [lowest, highest] = std::ranges::minmax(groups, {}, [&](std::size_t group) { return values[group]; });
    Interval range{values[lowest], values[highest]};
    if (range.low == range.high)
        range.high += std::max(std::abs(range.high), 1.0);
    content.colourBar = {withUnit(plotted.name, plotted.unit), range, style.logColour, isInteger(column.type())};
    const Viewport viewport = style.isZoomed ? style.viewport : atHome(style.viewport, content);
    // Bins narrower than a float's step leave nothing to spread the pixels over.
    if (viewport.left < viewport.right && viewport.bottom < viewport.top)
        content.images.push_back({toImage(paintGroups(scene, groups, values, content, viewport)), viewport,
                                  tilesOf(scene, groups, values, *content.colourBar)});
    drawing.followsViewport = true;
}

} // namespace

FoldDrawing drawFold(const FoldScene& scene, FoldStyle style, std::optional<std::size_t> pickedGroup) {
    FoldDrawing drawing;
    const std::vector<Plottable> values = scene.plottables();
    if (scene.axes.empty() || scene.axes.size() > 2 || values.empty())
        return drawing;
    drawing.value = (std::ranges::find(values, style.value, &Plottable::column) - values.begin()) % values.size();
    const Plottable& plotted = values[drawing.value];
    const bool hasCurves = scene.splitKey && !style.asMap;
    const bool isMap = drawing.isMap = scene.axes.size() == 2 && !hasCurves;
    const std::size_t along = hasCurves ? 1 - *scene.splitKey : 0;
    drawing.canNormalise = !isMap && plotted.adds() && plotted.value;
    style.normalised = style.normalised && drawing.canNormalise;
    drawing.title = plotted.name + " against " + scene.axes[along].symbol();
    drawing.content.x = scene.axes[along].axis(style.logX);
    drawing.content.y = {.title = heightTitle(scene.fold->plan.keys[along], plotted, style.normalised),
                         .logarithmic = style.logY,
                         .whole = !style.normalised && isInteger(scene.fold->table[plotted.column].type())};
    (isMap ? drawGroupMap : hasCurves ? drawCurves : drawSeries)(scene, plotted, style, drawing);
    if (pickedGroup) {
        const std::optional<Interval> x = scene.axes[along].placeOf(*pickedGroup);
        const std::optional<Interval> y = isMap ? scene.axes[1].placeOf(*pickedGroup) : std::nullopt;
        if (x && y.has_value() == isMap)
            drawing.content.bands.push_back({{}, *x, y, Ink::Picked, isMap});
    }
    return drawing;
}

} // namespace seedbed::ui
