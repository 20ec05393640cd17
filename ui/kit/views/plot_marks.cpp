#include "ui/kit/views/plot_marks.h"

#include <QPaintEngine>

#include <algorithm>
#include <cmath>

namespace seedbed::ui {
namespace {

/// Beyond so many points, dots and error bars are plain rectangles, which are quicker to paint.
constexpr std::size_t mostSmoothPoints = 250;

/// Brings what is far off, infinite, or zero on a log axis, to just outside the frame.
QPointF pixelNear(const PlotFrame& frame, double x, double y) {
    const QPointF pixel = frame.toPixel({std::clamp(x, frame.x.low, frame.x.high), //
                                         std::clamp(y, frame.y.low, frame.y.high)});
    return pixel + 8 * QPointF((x > frame.x.high) - (x < frame.x.low), (y < frame.y.low) - (y > frame.y.high));
}

QRectF rectNear(const PlotFrame& frame, Interval x, Interval y) {
    return QRectF(pixelNear(frame, x.low, y.high), pixelNear(frame, x.high, y.low)).normalized();
}

void paintTiles(QPainter& painter, const std::vector<MapTile>& tiles, const PlotFrame& frame) {
    for (const MapTile& tile : tiles) {
        const QColor colour = QColor::fromRgb(tile.colour);
        painter.setPen(QPen(colour, 0.3)); // or viewers would show seams between them
        painter.setBrush(colour);
        painter.drawRect(rectNear(frame, tile.x, tile.y));
    }
    painter.setBrush(Qt::NoBrush);
}

void paintImage(QPainter& painter, const PlacedImage& placed, const PlotFrame& frame) {
    if (const QPaintEngine::Type engine = painter.paintEngine()->type();
        !placed.tiles.empty() && (engine == QPaintEngine::Pdf || engine == QPaintEngine::SVG))
        return paintTiles(painter, placed.tiles, frame);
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

/// A point beyond the range of y leaves an arrowhead at that edge.
void paintOffScale(QPainter& painter, double x, bool isAbove, const PlotFrame& frame) {
    const QPointF tip(x, isAbove ? frame.area.top() + 1 : frame.area.bottom() - 1);
    const double back = isAbove ? 6 : -6;
    painter.drawPolyline(QList<QPointF>{tip + QPointF(-4, back), tip, tip + QPointF(4, back)});
}

void paintDatum(QPainter& painter, const Series& series, std::size_t index, double aside, const PlotFrame& frame) {
    const Datum& datum = series.data[index];
    const QPointF left = pixelNear(frame, datum.x.low, datum.y);
    const QPointF right = pixelNear(frame, datum.x.high, datum.y);
    const QPointF middle = (left + right) / 2 + QPointF(aside * std::min(4.0, (right.x() - left.x()) / 8), 0);
    if (series.style == SeriesStyle::Bars) {
        QRectF bar = rectNear(frame, datum.x, {0, datum.y});
        bar.setWidth(bar.width() > 4 ? bar.width() - 1 : std::max(bar.width(), 1.0));
        painter.fillRect(bar, frame.inks.onGround(series.ink, barOpacity));
    } else {
        painter.drawLine(left, right);
    }
    if (series.style == SeriesStyle::Points && (datum.y < frame.y.low || datum.y > frame.y.high))
        paintOffScale(painter, middle.x(), datum.y > frame.y.high, frame);
    else if (series.style == SeriesStyle::Points && series.data.size() <= mostSmoothPoints)
        paintMarker(painter, middle, series.ink);
    else if (series.style == SeriesStyle::Points)
        painter.fillRect(QRectF(middle - QPointF(1.5, 1.5), QSizeF(3, 3)), painter.pen().color());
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
        if (series.data.size() <= mostSmoothPoints)
            painter.drawLine(QLineF(middle.x(), extent.top(), middle.x(), extent.bottom()));
        else
            painter.fillRect(QRectF(middle.x() - 0.5, extent.top(), 1, extent.height()), painter.pen().color());
    }
}

/// A bin that only touches the range would leave a sliver.
bool isInSight(const Datum& datum, Interval range) {
    const double slack = 1e-4 * std::min(datum.x.high - datum.x.low, range.high - range.low);
    return !std::isnan(datum.y) && datum.x.high - slack >= range.low && datum.x.low + slack <= range.high;
}

void paintSeries(QPainter& painter, const Series& series, double aside, const PlotFrame& frame) {
    painter.setRenderHint(QPainter::Antialiasing,
                          series.style == SeriesStyle::Points && series.data.size() <= mostSmoothPoints);
    painter.setPen(QPen(frame.inks(series.ink), 1));
    painter.setBrush(frame.inks(series.ink));
    for (std::size_t i = 0; i < series.data.size(); ++i)
        if (isInSight(series.data[i], frame.x))
            paintDatum(painter, series, i, aside, frame);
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

} // namespace

void paintMarker(QPainter& painter, QPointF centre, Ink ink) {
    const auto polygon = [&](const QPolygonF& corners) { painter.drawPolygon(corners.translated(centre)); };
    if (ink == Ink::Secondary || ink == Ink::Text)
        painter.drawRect(QRectF(centre - QPointF(2.2, 2.2), QSizeF(4.4, 4.4)));
    else if (ink == Ink::Good || ink == Ink::Caution)
        polygon(QList<QPointF>{{0, -3}, {2.8, 2}, {-2.8, 2}});
    else if (ink == Ink::Tertiary)
        polygon(QList<QPointF>{{0, -3}, {3, 0}, {0, 3}, {-3, 0}});
    else if (ink == Ink::Bad)
        polygon(QList<QPointF>{{0, 3}, {2.8, -2}, {-2.8, -2}});
    else
        painter.drawEllipse(centre, 2.5, 2.5);
}

void paintMarks(QPainter& painter, const PlotContent& content, const PlotFrame& frame) {
    for (const PlacedImage& image : content.images)
        paintImage(painter, image, frame);
    for (const Band& band : content.bands)
        if (band.ink != Ink::Picked)
            paintBand(painter, band, frame);
    // Points stand side by side in their bin, or the last of equal ones would hide the others.
    const auto abreast = std::ranges::count(content.series, SeriesStyle::Points, &Series::style);
    for (double aside = static_cast<double>(1 - abreast) / 2; const Series& series : content.series)
        paintSeries(painter, series, series.style == SeriesStyle::Points ? aside++ : 0, frame);
    for (const Band& band : content.bands)
        if (band.ink == Ink::Picked) // which a bar must not hide
            paintBand(painter, band, frame);
    for (const Lines& lines : content.lines)
        paintLines(painter, lines, frame);
    painter.setPen(frame.inks(Ink::Muted));
    painter.drawText(frame.area, Qt::AlignCenter | Qt::TextWordWrap, content.message);
}

} // namespace seedbed::ui
