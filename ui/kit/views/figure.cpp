#include "ui/kit/views/figure.h"

#include "compute/base/core/error.h"
#include "ui/kit/views/binning.h"
#include "ui/kit/views/plot_print.h"
#include "ui/kit/views/ratios.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <utility>

namespace seedbed::ui {
namespace {

constexpr double mmPerInch = 25.4;
constexpr double pointsPerInch = 72;
constexpr double printDpi = 300;
/// In the units of printPlot(). Any less leaves the frames no room.
constexpr QSizeF leastFigure(200, 180);

double typedNumber(QString text, const std::string& what) {
    bool isNumber = false;
    const double number = text.replace(u'−', '-').toDouble(&isNumber);
    if (!isNumber || !std::isfinite(number))
        throw InputError(what + ": '" + text.toStdString() + "' is no number", "Write it as in -2.5 or 1e-3");
    return number;
}

Interval typedRange(const TypedRange& typed, Interval range, bool logarithmic, const std::string& what) {
    if (!typed.low.trimmed().isEmpty())
        range.low = typedNumber(typed.low, what);
    if (!typed.high.trimmed().isEmpty())
        range.high = typedNumber(typed.high, what);
    const double length = range.high - range.low;
    if (!std::isfinite(length) || length <= std::max(1e-12 * std::abs(range.high), 1e-100))
        throw InputError(what + " must rise", "Give a lower start or a higher end");
    if (logarithmic && range.low <= 0)
        throw InputError(what + " is logarithmic, so it must start above 0", "Give a higher start");
    return range;
}

PlotContent withTypedBins(PlotContent content, const QString& typed) {
    static const QRegularExpression separator("[,;\\s]+");
    std::vector<double> numbers;
    for (const QString& word : typed.split(separator, Qt::SkipEmptyParts))
        numbers.push_back(typedNumber(word, "Bins"));
    if (numbers.empty() || !canRebin(content))
        return content;
    const double count = numbers.front();
    if (numbers.size() == 1 && (count < 1 || count > 1e6 || count != std::floor(count)))
        throw InputError("Bins: one number says how many to merge", "Give a whole number, or list the edges");
    const std::vector<double> edges =
        numbers.size() == 1 ? mergedEdges(content, static_cast<std::size_t>(count)) : nearestEdges(content, numbers);
    if (edges.size() < 2)
        throw InputError("Bins: all these edges fall on one of the plot's", "Set them further apart");
    if (std::holds_alternative<BinSum>(content.series.front().data.front().source))
        content.y.range.reset(); // sums grow
    if (numbers.size() > 1)
        content.x.range = {edges.front(), edges.back()};
    return rebinned(std::move(content), edges);
}

void applyLooks(PlotContent& content, const std::map<QString, SeriesLook>& looks) {
    std::erase_if(content.series, [&](const Series& series) {
        return series.data.empty() || (looks.contains(series.name) && !looks.at(series.name).isShown);
    });
    for (Series& series : content.series)
        if (const auto look = looks.find(series.name); look != looks.end())
            series.name = look->second.name;
}

void applyAxis(PlotContent& content, PlotAxis& axis, const AxisStyle& style, Interval (*home)(const PlotContent&),
               const std::string& what) {
    axis.title = style.title.value_or(axis.title);
    if (style.logarithmic && std::exchange(axis.logarithmic, *style.logarithmic) != *style.logarithmic)
        axis.range.reset();
    axis.range = typedRange(style.range, home(content), axis.logarithmic, what);
}

bool liesOutside(Interval span, Interval range) {
    return span.high <= range.low + 1e-6 * std::abs(range.low) || span.low >= range.high - 1e-6 * std::abs(range.high);
}

/// Drops the bins beyond the range of x, and the room that only they took on y. An axis from 0 still starts there.
void fitToRangeOfX(PlotContent& content) {
    for (Series& series : content.series)
        std::erase_if(series.data, [x = *content.x.range](const Datum& datum) {
            return datum.x.low < datum.x.high && liesOutside(datum.x, x);
        });
    if (!content.y.range || !content.images.empty() || !content.lines.empty() ||
        std::ranges::all_of(content.series, [](const Series& series) { return series.data.empty(); }))
        return;
    const Interval own = *std::exchange(content.y.range, std::nullopt);
    const Interval needed = homeOfY(content);
    const Interval tighter{own.low <= 0 ? own.low : std::max(own.low, needed.low), std::min(own.high, needed.high)};
    content.y.range = tighter.low < tighter.high ? tighter : own;
}

} // namespace

PlotPicture figureOf(TitledPlot plot, const FigureStyle& style) {
    plot.title = style.title.value_or(plot.title);
    plot.note = style.note.value_or(plot.note);
    plot.footer = style.footer.value_or(plot.footer);
    PlotContent& content = plot.content;
    applyLooks(content, style.looks);
    content = withTypedBins(std::move(content), style.bins);
    applyAxis(content, content.x, style.x, homeOfX, "The range of x");
    if (!(style.x.range.low + style.x.range.high).trimmed().isEmpty())
        fitToRangeOfX(content);
    applyAxis(content, content.y, style.y, homeOfY, "The range of y");
    content.withRatios = style.withRatios.value_or(content.withRatios);
    if (const std::optional<PlotContent> ratios = ratioPanel(content))
        content.ratioRange = typedRange(style.ratioRange, homeOfY(*ratios), false, "The range of the ratios");
    // A band out of sight needs no entry in the legend.
    std::erase_if(content.bands, [x = *content.x.range](const Band& band) { return liesOutside(band.x, x); });

    const QSizeF size = QSizeF(style.size.widthMm, style.size.heightMm) * pictureDpi / mmPerInch;
    const double magnification = style.size.typePoints / pointsPerInch * pictureDpi / axisPixels;
    if (size.width() < magnification * leastFigure.width() || size.height() < magnification * leastFigure.height())
        throw InputError("The type leaves the plot no room", "Make it smaller, or the figure larger");
    return {std::move(plot), size.toSize(), Inks::onPaper(), magnification, printDpi / pictureDpi};
}

} // namespace seedbed::ui
