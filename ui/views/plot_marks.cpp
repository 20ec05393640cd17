#include "ui/views/plot_marks.h"

#include <QGuiApplication>
#include <QPainter>
#include <QPalette>

#include <algorithm>
#include <cmath>

namespace seedbed::ui {
namespace {

/// Brings what is far off, infinite, or zero on a log axis, to just outside the frame.
QPointF pixelNear(const PlotFrame& frame, double x, double y) {
    const QPointF pixel = frame.toPixel({std::clamp(x, frame.x.low, frame.x.high), //
                                         std::clamp(y, frame.y.low, frame.y.high)});
    return pixel + 8 * QPointF((x > frame.x.high) - (x < frame.x.low), (y < frame.y.low) - (y > frame.y.high));
}

QRectF rectNear(const PlotFrame& frame, Interval x, Interval y) {
    return QRectF(pixelNear(frame, x.low, y.high), pixelNear(frame, x.high, y.low)).normalized();
}

void paintImage(QPainter& painter, const PlacedImage& placed, const PlotFrame& frame) {
    const Viewport& view = placed.viewport;
    const QRectF target(frame.toPixel({view.left, view.top}), frame.toPixel({view.right, view.bottom}));
    const bool fits = (target.topLeft() - frame.area.topLeft()).manhattanLength() < 2 &&
                      (target.bottomRight() - frame.area.bottomRight()).manhattanLength() < 2;
    painter.drawImage(fits ? frame.area : target, placed.image);
}

void paintBand(QPainter& painter, const Band& band, const PlotFrame& frame) {
    const QRectF rect = rectNear(frame, band.x, band.y.value_or(frame.y));
    if (!band.outlined) {
        painter.fillRect(rect, frame.inks(band.ink, bandOpacity));
        return;
    }
    // The white halo keeps it visible on any colour of a map.
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(Qt::white, 4), QPen(frame.inks(band.ink), 2)}) {
        painter.setPen(pen);
        painter.drawRect(rect.adjusted(-1, -1, 1, 1));
    }
}

void paintDatum(QPainter& painter, const Series& series, std::size_t index, const PlotFrame& frame) {
    const Datum& datum = series.data[index];
    const QPointF left = pixelNear(frame, datum.x.low, datum.y);
    const QPointF right = pixelNear(frame, datum.x.high, datum.y);
    const QPointF middle = (left + right) / 2;
    if (series.style == SeriesStyle::Bars) {
        QRectF bar = rectNear(frame, datum.x, {0, datum.y});
        bar.setWidth(bar.width() > 4 ? bar.width() - 1 : std::max(bar.width(), 1.0));
        painter.fillRect(bar, frame.inks(series.ink, barOpacity));
    } else {
        painter.drawLine(left, right);
    }
    if (series.style == SeriesStyle::Points)
        painter.drawEllipse(middle, 2.5, 2.5);
    if (series.style == SeriesStyle::Steps) {
        const auto joins = [&](std::size_t first) {
            return first + 1 < series.data.size() && first < series.data.size() &&
                   series.data[first].x.high == series.data[first + 1].x.low &&
                   !std::isnan(series.data[first].y + series.data[first + 1].y);
        };
        painter.drawLine(right, pixelNear(frame, datum.x.high, joins(index) ? series.data[index + 1].y : 0));
        if (!joins(index - 1))
            painter.drawLine(left, pixelNear(frame, datum.x.low, 0));
    }
    if (datum.error && !std::isnan(datum.error->low + datum.error->high)) {
        const QRectF extent = rectNear(frame, datum.x, *datum.error);
        painter.drawLine(QLineF(middle.x(), extent.top(), middle.x(), extent.bottom()));
    }
}

void paintSeries(QPainter& painter, const Series& series, const PlotFrame& frame) {
    painter.setRenderHint(QPainter::Antialiasing, series.style == SeriesStyle::Points);
    painter.setPen(QPen(frame.inks(series.ink), 1));
    painter.setBrush(frame.inks(series.ink));
    for (std::size_t i = 0; i < series.data.size(); ++i)
        if (const Datum& datum = series.data[i];
            !std::isnan(datum.y) && datum.x.high >= frame.x.low && datum.x.low <= frame.x.high)
            paintDatum(painter, series, i, frame);
}

void paintLines(QPainter& painter, const Lines& lines, const PlotFrame& frame) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(frame.inks(lines.ink), lines.width));
    painter.setBrush(Qt::NoBrush);
    for (const QLineF& segment : lines.segments)
        painter.drawLine(frame.toPixel(segment.p1()), frame.toPixel(segment.p2()));
    for (const QPointF& ring : lines.rings)
        painter.drawEllipse(frame.toPixel(ring), 4, 4);
}

/// The least range that holds the numbers which an axis can show.
class Extent {
public:
    explicit Extent(const PlotAxis& axis) : m_logarithmic(axis.logarithmic) {}

    void include(double number) {
        if (std::isfinite(number) && (!m_logarithmic || number > 0))
            m_range = {std::min(m_range.low, number), std::max(m_range.high, number)};
    }

    /// With these shares of its length added at the ends. An end at zero stays there.
    Interval padded(double below, double above) const {
        const auto [low, high] = m_range.low <= m_range.high ? m_range : Interval{m_logarithmic ? 1.0 : 0.0, 1};
        if (m_logarithmic) {
            const double ratio = std::max(high / low, 10.0);
            return {low / (below > 0 ? 2 : 1), low * ratio * std::pow(ratio, above)};
        }
        const double length = high > low ? high - low : std::max(std::abs(high), 1.0);
        const double least = high > low ? 0 : 0.5;
        return {low == 0 ? 0 : low - std::max(below, least) * length, high + std::max(above, least) * length};
    }

private:
    bool m_logarithmic;
    Interval m_range{HUGE_VAL, -HUGE_VAL};
};

} // namespace

Inks Inks::onScreen() {
    Inks inks{.ground = QGuiApplication::palette().color(QPalette::Base)};
    for (std::size_t ink = 0; ink < inkCount; ++ink)
        inks.shades[ink] = colourOf(static_cast<Ink>(ink));
    return inks;
}

Inks Inks::onPaper() {
    Inks inks{.ground = Qt::white};
    for (std::size_t ink = 0; ink < inkCount; ++ink)
        inks.shades[ink] = lightColourOf(static_cast<Ink>(ink));
    return inks;
}

QColor Inks::operator()(Ink ink, float opacity) const {
    QColor colour = shades.at(static_cast<std::size_t>(ink));
    colour.setAlphaF(opacity);
    return colour;
}

Viewport atHome(Viewport viewport, const PlotContent& content) {
    const Interval x = homeOfX(content);
    const Interval y = homeOfY(content);
    viewport.left = x.low;
    viewport.right = x.high;
    viewport.bottom = y.low;
    viewport.top = y.high;
    return viewport;
}

QImage toImage(Picture picture) {
    if (picture.pixels.empty())
        return {};
    using Pixels = std::vector<Colour>;
    auto* pixels = new Pixels(std::move(picture.pixels));
    return {reinterpret_cast<uchar*>(pixels->data()),
            static_cast<int>(picture.width),
            static_cast<int>(picture.height),
            QImage::Format_ARGB32_Premultiplied,
            [](void* owned) { delete static_cast<Pixels*>(owned); },
            pixels};
}

void paintMarks(QPainter& painter, const PlotContent& content, const PlotFrame& frame) {
    for (const PlacedImage& image : content.images)
        paintImage(painter, image, frame);
    for (const Band& band : content.bands)
        paintBand(painter, band, frame);
    for (const Series& series : content.series)
        paintSeries(painter, series, frame);
    for (const Lines& lines : content.lines)
        paintLines(painter, lines, frame);
    painter.setPen(frame.inks(Ink::Muted));
    painter.drawText(frame.area, Qt::AlignCenter | Qt::TextWordWrap, content.message);
}

Interval homeOfX(const PlotContent& content) {
    Extent extent(content.x);
    for (const Series& series : content.series) {
        for (const Datum& datum : series.data) {
            extent.include(datum.x.low);
            extent.include(datum.x.high);
        }
    }
    return content.x.range.value_or(extent.padded(0, 0));
}

Interval homeOfY(const PlotContent& content) {
    Extent extent(content.y);
    for (const Series& series : content.series) {
        if (series.style != SeriesStyle::Points)
            extent.include(0);
        for (const Datum& datum : series.data) {
            const Interval error = datum.error.value_or(Interval{datum.y, datum.y});
            for (const double number : {datum.y, error.low, error.high})
                extent.include(number);
        }
    }
    return content.y.range.value_or(extent.padded(0.06, 0.12));
}

std::optional<DatumIndex> findDatum(const PlotContent& content, QPointF point) {
    std::optional<DatumIndex> nearest;
    double least = HUGE_VAL;
    for (std::size_t series = 0; series < content.series.size(); ++series) {
        const std::vector<Datum>& data = content.series[series].data;
        const auto found = std::ranges::find_if(
            data, [&](const Datum& datum) { return datum.x.low <= point.x() && point.x() < datum.x.high; });
        if (found != data.end() && std::abs(found->y - point.y()) < least) {
            least = std::abs(found->y - point.y());
            nearest = {series, static_cast<std::size_t>(found - data.begin())};
        }
    }
    return nearest;
}

} // namespace seedbed::ui
