#include "ui/kit/views/ratios.h"

#include "ui/kit/views/binning.h"

#include <algorithm>
#include <cmath>

namespace seedbed::ui {
namespace {

bool canDivide(const Datum& datum) {
    return datum.y > 0 && std::isfinite(datum.y);
}

std::optional<Interval> errorOver(const Datum& datum, double unit) {
    return datum.error ? std::optional(Interval{datum.error->low / unit, datum.error->high / unit}) : std::nullopt;
}

Series ratiosOf(const Series& series, const Series& reference) {
    Series ratios{.style = SeriesStyle::Points, .ink = series.ink};
    for (const Datum& datum : series.data) {
        const auto unit = std::ranges::find(reference.data, datum.x, &Datum::x);
        if (unit == reference.data.end() || !canDivide(*unit) || !std::isfinite(datum.y))
            continue;
        const double ratio = datum.y / unit->y;
        ratios.data.push_back({datum.x, ratio, errorOver(datum, unit->y),
                               QString("%1 / %2, %3 to %4: %5")
                                   .arg(series.name, reference.name, QString::number(datum.x.low, 'g', 3),
                                        QString::number(datum.x.high, 'g', 3), QString::number(ratio, 'f', 3))});
    }
    return ratios;
}

/// The points on show set the range, where the reference has entries enough.
Interval rangeOfRatios(const PlotContent& panel, const Series& reference) {
    const std::vector<const Datum*> units = telling({&reference, 1});
    Interval range{1, 1};
    for (const Series& series : panel.series)
        for (const Datum& datum : series.data)
            if (datum.x.high > panel.x.range->low && datum.x.low < panel.x.range->high &&
                std::ranges::count(units, datum.x, &Datum::x) > 0)
                range = {std::min(range.low, datum.y), std::max(range.high, datum.y)};
    const double margin = std::max(0.2 * (range.high - range.low), 0.06);
    return {range.low - margin, range.high + margin};
}

/// The panel is low, so a long name is left to the legend.
QString titleOfRatios(const Series& reference) {
    constexpr qsizetype longestName = 10;
    return "ratio to " +
           (reference.name.isEmpty() || reference.name.size() > longestName ? "reference" : reference.name);
}

} // namespace

std::optional<PlotContent> ratioPanel(const PlotContent& content) {
    if (!content.withRatios || content.series.size() < 2)
        return std::nullopt;
    const Series& reference = content.series.front();
    PlotContent panel{.x = content.x};
    panel.x.range = homeOfX(content);
    for (auto series = content.series.begin() + 1; series != content.series.end(); ++series)
        if (Series ratios = ratiosOf(*series, reference); !ratios.data.empty())
            panel.series.push_back(std::move(ratios));
    if (panel.series.empty())
        return std::nullopt;
    for (const Datum& datum : reference.data)
        if (canDivide(datum) && datum.error)
            panel.bands.push_back({.x = datum.x, .y = errorOver(datum, datum.y), .ink = reference.ink});
    if (!panel.bands.empty())
        panel.bands.front().name = "error of the reference" + (reference.name.isEmpty() ? "" : ", " + reference.name);
    panel.y = {titleOfRatios(reference), content.ratioRange.value_or(rangeOfRatios(panel, reference))};
    panel.lines = {{.ink = reference.ink, .segments = {{panel.x.range->low, 1, panel.x.range->high, 1}}}};
    return panel;
}

} // namespace seedbed::ui
