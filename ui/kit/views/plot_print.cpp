#include "ui/kit/views/plot_print.h"

#include "ui/kit/basics/fitted_text.h"
#include "ui/kit/views/legend.h"
#include "ui/kit/views/plot_marks.h"
#include "ui/kit/views/ratios.h"
#include "ui/kit/views/ticks.h"

#include <QPaintEngine>
#include <QPainterPath>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace seedbed::ui {
namespace {

constexpr int titlePixels = 12;
constexpr double axisLine = 14;
constexpr double tickRoom = 7;
constexpr double rampWidth = 10;
constexpr double rampGap = 10;
constexpr int footerPixels = 9;
constexpr double panelGap = 11;
constexpr double ratioShare = 0.3; ///< of the height of both frames

/// One line if it fits, and else two, broken at the space nearest to the middle.
QStringList titleLines(const QFontMetricsF& metrics, const QString& title, double length) {
    const qsizetype middle = title.size() / 2, before = title.lastIndexOf(' ', middle),
                    after = title.indexOf(' ', middle);
    const qsizetype space = after < 0 || (before >= 0 && middle - before < after - middle) ? before : after;
    if (space < 0 || metrics.horizontalAdvance(title) <= length)
        return {title};
    return {title.left(space), title.mid(space + 1)};
}

/// An axis along one side of a rectangle.
class PrintedAxis {
public:
    PrintedAxis(const PlotAxis& axis, Interval range, Qt::Edge side, double length)
        : m_axis(axis),
          m_range(range),
          m_side(side),
          m_ticks(ticksOf(axis, range, static_cast<int>(length / (isLevel() ? 65 : 42)))) {
        const double most = isLevel() ? length / std::max<double>(axis.names.size(), 1) - 3 : 90;
        for (QString& label : m_ticks.labels) {
            label = fitted(m_metrics, label, std::max(most, 2 * axisLine));
            m_widestLabel = std::max(m_widestLabel, m_metrics.horizontalAdvance(label));
        }
        m_title = side == Qt::LeftEdge ? titleLines(m_metrics, axis.title, length) : QStringList(axis.title);
    }

    Interval range() const { return m_range; }
    /// The room that it needs beside the rectangle.
    double depth() const {
        return tickRoom + (isLevel() ? axisLine : m_widestLabel + 4) + axisLine * static_cast<double>(m_title.size());
    }

    double place(double value, const QRectF& area) const {
        const auto scaled = [&](double some) { return m_axis.logarithmic ? std::log(std::max(some, 1e-300)) : some; };
        const double share = (scaled(value) - scaled(m_range.low)) / (scaled(m_range.high) - scaled(m_range.low));
        return isLevel() ? area.left() + share * area.width() : area.bottom() - share * area.height();
    }

    void paintGrid(QPainter& painter, const QRectF& area, const Inks& inks) const {
        painter.setPen(QPen(inks(Ink::Muted, 0.15F), 0.6));
        for (const double tick : m_ticks.major)
            painter.drawLine(at(tick, 0, area), at(tick, isLevel() ? -area.height() : -area.width(), area));
    }

    void paintTicks(QPainter& painter, const QRectF& area, const Inks& inks) const {
        painter.setPen(QPen(inks(Ink::Muted), 0.7));
        painter.drawLine(at(m_range.low, 0, area), at(m_range.high, 0, area));
        for (const auto& [ticks, length] : {std::pair(&m_ticks.major, 4), {&m_ticks.minor, 2}})
            for (const double tick : *ticks)
                painter.drawLine(at(tick, 0, area), at(tick, length, area));
    }

    /// Its title stands at `titleDepth`, so that those of two panels line up.
    void paint(QPainter& painter, const QRectF& area, const Inks& inks, double titleDepth = 0) const {
        paintTicks(painter, area, inks);
        painter.setFont(printFont(axisPixels));
        painter.setPen(inks(Ink::Text));
        paintLabels(painter, area);
        paintTitle(painter, area, std::max(titleDepth, depth()));
    }

private:
    bool isLevel() const { return m_side == Qt::BottomEdge; }

    /// So far out from the rectangle.
    QPointF at(double value, double out, const QRectF& area) const {
        if (isLevel())
            return {place(value, area), area.bottom() + out};
        return {m_side == Qt::LeftEdge ? area.left() - out : area.right() + out, place(value, area)};
    }

    /// A label that would touch the one before it is left out.
    void paintLabels(QPainter& painter, const QRectF& area) const {
        QRectF last;
        for (qsizetype i = 0; i < m_ticks.major.size(); ++i) {
            QRectF box(0, 0, m_metrics.horizontalAdvance(m_ticks.labels[i]), axisPixels);
            box.moveCenter(at(m_ticks.major[i], tickRoom + (isLevel() ? box.height() : box.width()) / 2, area));
            if (box.adjusted(-2, 0, 2, 0).intersects(last))
                continue;
            painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, m_ticks.labels[i]);
            last = box;
        }
    }

    void paintTitle(QPainter& painter, const QRectF& area, double titleDepth) const {
        const double length = (isLevel() ? area.width() : area.height()) + 2 * axisLine;
        const QPointF middle = at(m_range.low, titleDepth - axisLine / 2, area);
        painter.save();
        painter.translate(isLevel() ? area.center().x() : middle.x(), isLevel() ? middle.y() : area.center().y());
        painter.rotate(isLevel() ? 0 : -90);
        for (const QString& line : m_title) {
            painter.drawText(QRectF(-length / 2, -axisLine / 2, length, axisLine), Qt::AlignCenter | Qt::TextDontClip,
                             fitted(m_metrics, line, length, Qt::ElideMiddle));
            painter.translate(0, axisLine);
        }
        painter.restore();
    }

    PlotAxis m_axis;
    Interval m_range;
    Qt::Edge m_side;
    Ticks m_ticks;
    QStringList m_title;
    QFontMetricsF m_metrics{printFont(axisPixels)};
    double m_widestLabel = 0;
};

/// Where a note begins, on its baseline: beside the title if it fits there, and else below.
QPointF placeOfNote(const TitledPlot& plot, double width) {
    const double left = QFontMetricsF(printFont(titlePixels, true)).horizontalAdvance(plot.title) + 8;
    if (plot.title.isEmpty())
        return {0, plot.note.isEmpty() ? 0.0 : titlePixels};
    const bool fits = left + QFontMetricsF(printFont(axisPixels)).horizontalAdvance(plot.note) <= width;
    return fits || plot.note.isEmpty() ? QPointF(left, titlePixels) : QPointF(0, titlePixels + axisLine);
}

void printTitle(QPainter& painter, const TitledPlot& plot, const QRectF& room, const Inks& inks) {
    const auto write = [&](const QString& text, QPointF start, const QFont& font, Ink ink) {
        painter.setFont(font);
        painter.setPen(inks(ink));
        painter.drawText(room.topLeft() + start, fitted(QFontMetricsF(font), text, room.width()));
    };
    write(plot.title, {0, titlePixels}, printFont(titlePixels, true), Ink::Text);
    write(plot.note, placeOfNote(plot, room.width()), printFont(axisPixels), Ink::Muted);
}

void printRamp(QPainter& painter, const QRectF& ramp) {
    QLinearGradient gradient(ramp.bottomLeft(), ramp.topLeft());
    for (std::size_t i = 0; i < colourRamp().size(); i += 15)
        gradient.setColorAt(static_cast<double>(i) / 255, QColor::fromRgb(colourRamp()[i]));
    painter.fillRect(ramp, gradient);
}

/// The largest part of `area`, in its middle, in which both axes have one scale.
QRectF withEqualScales(const QRectF& area, Interval x, Interval y) {
    QRectF fitted({}, QSizeF(x.high - x.low, y.high - y.low).scaled(area.size(), Qt::KeepAspectRatio));
    fitted.moveCenter(area.center());
    return fitted;
}

/// `rim` is all that the marks may spill over.
void printMarks(QPainter& painter, const PlotContent& content, const PrintedAxis& x, const PrintedAxis& y,
                const QRectF& area, const QRectF& rim, const Inks& inks) {
    const auto toPixel = [&](QPointF at) { return QPointF(x.place(at.x(), area), y.place(at.y(), area)); };
    const PlotFrame frame{area, x.range(), y.range(), toPixel, inks};
    x.paintGrid(painter, area, inks);
    y.paintGrid(painter, area, inks);
    painter.save();
    painter.setClipRect(frame.area, Qt::IntersectClip);
    painter.setFont(printFont(axisPixels));
    paintMarks(painter, content, frame);
    painter.restore();
    // Before 6.7, Qt's SVG writer ignores clipping, so what spills over is covered up.
    if (painter.paintEngine()->type() == QPaintEngine::SVG) {
        QPainterPath outside;
        outside.addRect(rim);
        outside.addRect(frame.area);
        painter.fillPath(outside, frame.inks.ground);
    }
}

/// One legend serves the plot and its panel of ratios.
Legend legendOfBoth(PlotContent content, const std::optional<PlotContent>& ratios, double width) {
    if (ratios)
        content.bands.insert(content.bands.end(), ratios->bands.begin(), ratios->bands.end());
    return {content, printFont(axisPixels), width};
}

QStringList footerLines(const QString& footer, double width) {
    const QFontMetricsF metrics(printFont(footerPixels));
    QStringList lines;
    static const QRegularExpression gap("(?<![≤≥]) (?![≤≥])"); // a cut stays in one piece
    for (const QString& word : footer.simplified().split(gap, Qt::SkipEmptyParts)) {
        if (lines.isEmpty() || metrics.horizontalAdvance(lines.back() + ' ' + word) > width)
            lines.push_back(fitted(metrics, word, width));
        else
            lines.back() += ' ' + word;
    }
    return lines;
}

double footerHeight(qsizetype lines) {
    return lines == 0 ? 0 : 3 + static_cast<double>(lines) * (footerPixels + 2);
}

void printFooter(QPainter& painter, const QStringList& lines, const QRectF& room, const Inks& inks) {
    painter.setFont(printFont(footerPixels));
    painter.setPen(inks(Ink::Muted));
    const double top = room.bottom() - footerHeight(lines.size());
    for (qsizetype i = 0; i < lines.size(); ++i)
        painter.drawText(QPointF(room.left(), top + footerHeight(i + 1) - 2), lines[i]);
}

} // namespace

QFont printFont(int pixels, bool bold) {
    QFont font("DejaVu Sans");
    font.setStyleHint(QFont::SansSerif);
    font.setPixelSize(pixels);
    font.setBold(bold);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

void printPlot(QPainter& painter, const TitledPlot& plot, const QRectF& room, const Inks& inks) {
    const PlotContent& content = plot.content;
    const std::optional<PlotContent> ratios = ratioPanel(content);
    const Legend legend = legendOfBoth(content, ratios, room.width());
    const double titleHeight = placeOfNote(plot, room.width()).y() + 4;
    const QStringList footer = footerLines(plot.footer, room.width());
    QRectF area =
        room.adjusted(0, titleHeight + legend.height() + 6, 0, -tickRoom - 2 * axisLine - footerHeight(footer.size()));
    const double ratioHeight = ratios ? ratioShare * (area.height() - panelGap) : 0;
    area.setHeight(area.height() - (ratios ? ratioHeight + panelGap : 0));
    const PrintedAxis y(content.y, homeOfY(content), Qt::LeftEdge, area.height());
    std::optional<PrintedAxis> ratioY, colours;
    if (ratios)
        ratioY.emplace(ratios->y, homeOfY(*ratios), Qt::LeftEdge, ratioHeight);
    if (const std::optional<ColourBar>& bar = content.colourBar)
        colours.emplace(PlotAxis{.title = bar->title, .logarithmic = bar->logarithmic, .whole = bar->whole}, bar->range,
                        Qt::RightEdge, area.height());
    const double left = std::max(y.depth(), ratioY ? ratioY->depth() : 0);
    area.adjust(left, 0, colours ? -(rampGap + rampWidth + colours->depth()) : -axisLine, 0);
    if (content.equalScales)
        area = withEqualScales(area, homeOfX(content), y.range());
    const PrintedAxis x(content.x, homeOfX(content), Qt::BottomEdge, area.width());

    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::LosslessImageRendering);
    printMarks(painter, content, x, y, area, painter.transform().inverted().mapRect(QRectF(painter.window())), inks);
    if (ratios) {
        const QRectF below(area.left(), area.bottom() + panelGap, area.width(), ratioHeight);
        printMarks(painter, *ratios, x, *ratioY, below, below.adjusted(-panelGap, -panelGap, panelGap, panelGap), inks);
        x.paintTicks(painter, area, inks);
        x.paint(painter, below, inks);
        ratioY->paint(painter, below, inks, left);
    } else {
        x.paint(painter, area, inks);
    }
    y.paint(painter, area, inks, left);
    if (colours) {
        const QRectF ramp(area.right() + rampGap, area.top(), rampWidth, area.height());
        printRamp(painter, ramp);
        colours->paint(painter, ramp, inks);
    }
    printTitle(painter, plot, room, inks);
    legend.paint(painter, room.topLeft() + QPointF(0, titleHeight), inks);
    printFooter(painter, footer, room, inks);
    painter.restore();
}

} // namespace seedbed::ui
