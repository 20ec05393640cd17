#include "ui/pages/losses/cut_gauge.h"

#include "compute/analysis/explain/cut_words.h"
#include "compute/analysis/explain/explain.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/value_text.h"
#include "compute/input/tables/uhi.h"
#include "ui/forms/controls.h"
#include "ui/kit/basics/fitted_text.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/theme.h"
#include "ui/kit/basics/widgets.h"
#include "ui/kit/views/plot_export.h"
#include "ui/kit/views/quantities.h"
#include "ui/state/setting_words.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace seedbed::ui {
namespace {

constexpr std::size_t gaugeBins = 64;

/// The cut's slider, stretched towards the values by at most its own length, or a factor of 10.
Slider gaugeAxis(const SettingInfo& cut, std::span<const float> values) {
    const Slider usual = asShown(cut).slider.value_or(Slider{1, 500, true});
    const double length = usual.high - usual.low;
    Slider axis = usual;
    for (const double value : values) {
        axis.low = std::min(axis.low, shownValue(cut, value));
        axis.high = std::max(axis.high, shownValue(cut, value));
    }
    axis.low = std::max(axis.low, usual.logarithmic ? usual.low / 10 : usual.low - length);
    axis.high = std::min(axis.high, usual.logarithmic ? usual.high * 10 : usual.high + length);
    return axis;
}

/// The most telling first, since those that find no room are left out.
std::vector<double> gaugeTicks(const Slider& axis) {
    std::vector<double> ticks;
    if (axis.logarithmic) {
        for (const double digit : {1, 3})
            for (int power = qFloor(std::log10(axis.low)); power <= qCeil(std::log10(axis.high)); ++power)
                ticks.push_back(digit * std::pow(10.0, power));
    } else {
        const double unit = std::pow(10.0, std::floor(std::log10((axis.high - axis.low) / 2)));
        for (const double step : {2 * unit, unit})
            for (int i = qCeil(axis.low / step); i <= qFloor(axis.high / step); ++i)
                ticks.push_back(i * step);
    }
    std::erase_if(ticks, [&](double tick) { return tick < axis.low || tick > axis.high; });
    return ticks;
}

bool isRoomy(const QWidget& gauge) {
    return gauge.height() > 4 * gauge.fontMetrics().height();
}

class GaugedEditor : public Editor {
public:
    GaugedEditor(Document& document, const SettingInfo& cut)
        : Editor(document, cut), m_usual(makeEditor(document, cut)) {
        CutGauge* gauge = named("gauge:" + toQt(cut.key), new CutGauge(document));
        gauge->setFixedHeight(2 * fontMetrics().height() + 4);
        gauge->present(cut, {});
        tightColumnIn(this, {m_usual, gauge}, 1);
        gauge->hide();
        setFocusProxy(m_usual);
        connect(&document, &Document::changed, m_usual, &Editor::follow);
    }
    void showValue() override { m_usual->follow(); }

private:
    Editor* m_usual;
};

} // namespace

CutSpread::CutSpread(const SettingInfo& cut, std::vector<float> measured)
    : axis(gaugeAxis(cut, measured)), values(std::move(measured)), counts(gaugeBins) {
    for (const float value : values)
        if (!std::isnan(value))
            ++counts[std::min(static_cast<std::size_t>(shareAlong(axis, shownValue(cut, value)) * gaugeBins),
                              gaugeBins - 1)];
}

CutGauge::CutGauge(Document& document) : m_document(document) {
    setCursor(Qt::SplitHCursor);
    new PlotExport(*this, *this, [this] { return asPlot(); });
    connect(&document, &Document::changed, this, [this] {
        if (limit() != m_paintedLimit)
            update();
    });
}

void CutGauge::present(const SettingInfo& cut, std::shared_ptr<const CutSpread> spread) {
    m_latest = std::move(spread);
    m_dragging = m_dragging && m_latest && m_cut == &cut;
    m_cut = &cut;
    if (!m_dragging)
        m_spread = m_latest;
    setAccessibleName(toQt(asShown(cut).label) + " of true combinations");
    update();
}

std::optional<double> CutGauge::limit() const {
    return m_cut ? limitOf(*m_cut, m_document.study()) : std::nullopt;
}

QString CutGauge::summary() const {
    const std::optional<double> line = limit();
    if (!m_spread || !line)
        return {};
    if (m_spread->values.empty())
        return "no true triplet passes the other cuts";
    const auto beyond = std::ranges::count_if(m_spread->values, [&, lower = isLowerLimit(*m_cut)](float value) {
        return lower ? value < *line : value > *line;
    });
    return toQt("removes " + withCommas(beyond) + " of " + counted(m_spread->values.size(), "true triplet"));
}

TitledPlot CutGauge::asPlot() const {
    const std::optional<double> line = limit();
    if (!m_spread || !line)
        return {accessibleName()};
    const Slider& axis = m_spread->axis;
    Series bars;
    for (double bin = 0; const std::uint32_t count : m_spread->counts) {
        const Interval edges{valueAlong(m_spread->axis, bin / gaugeBins),
                             valueAlong(m_spread->axis, (bin + 1) / gaugeBins)};
        bars.data.push_back({edges, static_cast<double>(count)});
        ++bin;
    }
    const double edge = shownValue(*m_cut, *line);
    const Interval removed = isLowerLimit(*m_cut) ? Interval{-HUGE_VAL, edge} : Interval{edge, HUGE_VAL};
    return {accessibleName(),
            summary() + "; the end bins hold what lies beyond them",
            {.x = {withUnit(toQt(asShown(*m_cut).label), toQt(m_cut->unit)), Interval{axis.low, axis.high},
                   axis.logarithmic},
             .y = {.title = "true triplets", .logarithmic = true, .whole = true},
             .bands = {{.name = "removed", .x = removed, .ink = Ink::Secondary}},
             .series = {bars}}};
}

QFont CutGauge::tickFont() const {
    QFont small = unshaped(font());
    small.setPointSizeF(QFontInfo(small).pointSizeF() * (isRoomy(*this) ? 0.9 : 0.7));
    return small;
}

QRectF CutGauge::barArea() const {
    return QRectF(rect()).adjusted(3, isRoomy(*this) ? fontMetrics().height() : 1, -3,
                                   -QFontMetrics(tickFont()).height() - 4);
}

double CutGauge::xOf(double value, const QRectF& area) const {
    return area.left() + area.width() * shareAlong(m_spread->axis, value);
}

QPoint CutGauge::pixelOf(double value) const {
    return {qRound(xOf(shownValue(*m_cut, value), barArea())), height() / 2};
}

bool CutGauge::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(),
                       plainTip(toQt(asShown(*m_cut).label) + ": " + summary() +
                                ".\n\nThis cut's quantity for the triplets of a target's own hits that pass "
                                "all the other cuts. Those on the shaded side are removed. Heights are logarithmic, "
                                "and the end bins hold what lies beyond them. Drag the line to move the cut."),
                       this);
    return true;
}

void CutGauge::paintEvent(QPaintEvent* /*event*/) {
    const std::optional<double> line = m_paintedLimit = limit();
    if (!m_spread || !line)
        return;
    QPainter painter(this);
    const QRectF area = barArea();
    const double x = xOf(shownValue(*m_cut, *line), area);
    QRectF removed = area;
    isLowerLimit(*m_cut) ? removed.setRight(x) : removed.setLeft(x);
    QColor shade = colourOf(Ink::Muted);
    shade.setAlpha(40);
    painter.fillRect(area, palette().base());
    painter.fillRect(removed, shade);
    paintBars(painter, area, removed);
    paintTicks(painter, area);
    if (isRoomy(*this)) {
        // Cut short, it would show another number.
        const QString scale = toQt("Log heights, up to " + withCommas(std::ranges::max(m_spread->counts)));
        for (const QString& words : {QString("Shaded side: removed. " + scale), scale}) {
            if (painter.fontMetrics().horizontalAdvance(words) <= width() - 8) {
                painter.drawText(rect().adjusted(8, 0, 0, 0), Qt::AlignTop, words);
                break;
            }
        }
    }
    painter.fillRect(QRectF(x - 1, area.top(), 2, area.height() + 2), colourOf(Ink::Text));
    painter.fillRect(QRectF(x - 3, area.top(), 6, 4), colourOf(Ink::Text));
}

void CutGauge::paintBars(QPainter& painter, const QRectF& area, const QRectF& removed) const {
    const double width = area.width() / gaugeBins;
    const double tallest = std::log1p(std::max(std::ranges::max(m_spread->counts), 1U));
    const QColor keptColour = colourOf(Ink::Primary);
    const QColor removedColour = colourOf(Ink::Secondary);
    for (std::size_t bin = 0; bin < gaugeBins; ++bin) {
        if (m_spread->counts[bin] == 0)
            continue;
        const double height = area.height() * std::log1p(m_spread->counts[bin]) / tallest;
        const QRectF bar(area.left() + width * bin, area.bottom() - height, width, height);
        painter.fillRect(bar, keptColour);
        if (bar.intersects(removed))
            painter.fillRect(bar & removed, removedColour);
    }
}

void CutGauge::paintTicks(QPainter& painter, const QRectF& area) const {
    painter.setFont(tickFont());
    painter.setPen(colourOf(Ink::Muted));
    painter.drawLine(area.bottomLeft(), area.bottomRight());
    QRegion taken;
    for (const double tick : gaugeTicks(m_spread->axis)) {
        const QString text = QString::number(tick);
        const int wide = painter.fontMetrics().horizontalAdvance(text) + 2;
        const int x = qRound(xOf(tick, area));
        const QRect label(std::max(0, std::min(x - wide / 2, width() - wide)), qRound(area.bottom()) + 1, wide,
                          painter.fontMetrics().height());
        if (taken.intersects(label))
            continue;
        taken += label.adjusted(-8, 0, 8, 0);
        painter.drawLine(x, label.top() - 1, x, label.top());
        painter.drawText(label.left() + 1, label.top() + painter.fontMetrics().ascent(), text);
    }
}

void CutGauge::mousePressEvent(QMouseEvent* event) {
    m_dragging = m_spread && event->button() == Qt::LeftButton;
    mouseMoveEvent(event);
}

void CutGauge::mouseMoveEvent(QMouseEvent* event) {
    if (!m_dragging)
        return;
    const double share = std::clamp((event->position().x() - barArea().left()) / barArea().width(), 0.0, 1.0);
    const double value = valueAlong(m_spread->axis, share);
    const bool isWhole = m_cut->type == ValueType::Integer;
    const double rounded = isWhole ? std::round(value) : QString::number(value, 'g', 3).toDouble();
    m_document.setValue(m_cut->key, valueFor(*m_cut, storedValue(*m_cut, rounded)));
}

void CutGauge::mouseReleaseEvent(QMouseEvent* /*event*/) {
    m_dragging = false;
    m_spread = m_latest;
    update();
}

Editor* gaugedEditor(Document& document, const SettingInfo& info) {
    return std::ranges::count(measuredCuts(), &info) > 0 ? new GaugedEditor(document, info) : nullptr;
}

} // namespace seedbed::ui
