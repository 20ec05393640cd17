#include "ui/kit/views/canvas.h"

#include "ui/kit/basics/fitted_text.h"
#include "ui/kit/views/legend.h"
#include "ui/kit/views/plot_marks.h"
#include "ui/kit/views/ticks.h"

#include <QScopedValueRollback>

namespace seedbed::ui {
namespace {

void setUpAxis(QCPAxis& axis, const PlotAxis& wanted, const QFont& font) {
    axis.setLabel(wanted.titled ? wanted.title : QString());
    axis.setScaleType(wanted.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    axis.setTicker(tickerFor(wanted));
    axis.setNumberFormat("gb");
    axis.setLabelFont(font);
    axis.setTickLabelFont(unshaped(font));
    axis.setLabelPadding(2);
    axis.setTickLabelPadding(3);
    axis.setPadding(2);
    axis.setTickLength(0, 4);
    axis.setSubTickLength(0, 2);
    const QPen pen(colourOf(Ink::Muted), 0);
    axis.setBasePen(pen);
    axis.setTickPen(pen);
    axis.setSubTickPen(pen);
    axis.setLabelColor(colourOf(Ink::Text));
    axis.setTickLabelColor(colourOf(Ink::Muted));
    QColor faint = pen.color();
    faint.setAlpha(36);
    axis.grid()->setPen(QPen(faint, 0));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

QCPColorGradient rampGradient() {
    QCPColorGradient gradient;
    for (std::size_t i = 0; i < colourRamp().size(); i += 15)
        gradient.setColorStopAt(i / 255.0, QColor::fromRgb(colourRamp()[i]));
    return gradient;
}

constexpr int rightMargin = 12;
constexpr double legendLeft = 4;

/// Wide enough for most tick labels, so that the frame stands still as they change.
int leftMargin(const Canvas& canvas) {
    return canvas.fontMetrics().horizontalAdvance("-1000") + canvas.fontMetrics().height() + 8;
}

Legend legendOf(const Canvas& canvas, const QFont& font, double frameRight) {
    return {canvas.content(), font, frameRight - legendLeft};
}

/// The frame gives way to the legend, unless that would take half of the canvas.
int topMargin(const Canvas& canvas, const QFont& font) {
    const double most = std::max(canvas.height() / 2.0, QFontMetricsF(font).height());
    const double wanted = legendOf(canvas, font, canvas.width() - rightMargin - 1).height();
    return std::max(6, qCeil(std::min(wanted, most)) + 3);
}

class Marks : public QCPLayerable {
public:
    explicit Marks(Canvas* canvas) : QCPLayerable(canvas, "main"), m_canvas(*canvas) {}

protected:
    QRect clipRect() const override { return m_canvas.axisRect()->rect(); }
    void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override {}
    void draw(QCPPainter* painter) override {
        const auto toPixel = [this](QPointF at) { return m_canvas.pixelOf(at); };
        painter->setFont(m_canvas.xAxis->labelFont());
        const Inks inks = Inks::onScreen();
        paintMarks(*painter, m_canvas.content(), {clipRect(), m_canvas.xRange(), m_canvas.yRange(), toPixel, inks});
        painter->setClipping(false);
        legendOf(m_canvas, painter->font(), clipRect().right()).paint(*painter, {legendLeft, 0}, inks);
    }

private:
    const Canvas& m_canvas;
};

} // namespace

Canvas::Canvas() {
    new Marks(this);
    setLocale(QLocale::c());
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(120, 90);
    setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    // The plots of one preview then reach the screen together, and nothing is painted beneath them.
    setPlottingHint(QCP::phImmediateRefresh, false);
    setAttribute(Qt::WA_OpaquePaintEvent);
    // A second paint buffer would be cleared and blended at every repaint.
    layer("overlay")->setMode(QCPLayer::lmLogical);
    plotLayout()->setColumnSpacing(0);
    for (const QCPAxis* axis : {xAxis, yAxis})
        connect(axis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this, [this] {
            if (!m_fitting)
                m_zoom = {xRange(), yRange()};
        });
    restyle();
}

void Canvas::setContent(PlotContent content) {
    const auto same = [](const PlotAxis& one, const PlotAxis& other) {
        return one.title == other.title && one.logarithmic == other.logarithmic;
    };
    if (!same(content.x, m_content.x) || !same(content.y, m_content.y))
        m_zoom.reset();
    m_content = std::move(content);
    m_isBehind = !isVisible();
    m_isBehind ? applyContent() : restyle();
}

void Canvas::zoomTo(Interval x, Interval y) {
    xAxis->setRange(x.low, x.high);
    yAxis->setRange(y.low, y.high);
    replot(rpQueuedReplot);
}

void Canvas::resetZoom() {
    m_zoom.reset();
    restyle();
}

void Canvas::restyle() {
    applyContent();
    replot(rpQueuedReplot);
}

void Canvas::showEvent(QShowEvent* /*event*/) {
    if (std::exchange(m_isBehind, false))
        replot();
}

void Canvas::applyContent() {
    const QScopedValueRollback fitting(m_fitting, true);
    QFont small = font();
    small.setPointSizeF(QFontInfo(small).pointSizeF() * 0.9);
    setBackground(QGuiApplication::palette().base());
    axisRect()->setMinimumMargins({leftMargin(*this), topMargin(*this, small), rightMargin, 0});
    setUpAxis(*xAxis, m_content.x, small);
    setUpAxis(*yAxis, m_content.y, small);
    setUpColourBar(small);
    fitRanges();
}

/// The margins follow the tick labels, which follow the size of the frame within the margins.
void Canvas::updateLayout() {
    const auto labels = [this] { return std::pair(xAxis->tickVectorLabels(), yAxis->tickVectorLabels()); };
    QCustomPlot::updateLayout();
    const auto measured = labels();
    fitRanges();
    if (labels() != measured) {
        QCustomPlot::updateLayout();
        fitRanges();
    }
}

void Canvas::resizeEvent(QResizeEvent* /*event*/) {
    setViewport(rect());
    restyle();
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const int across = (key == Qt::Key_Right) - (key == Qt::Key_Left);
    const int down = (key == Qt::Key_Down) - (key == Qt::Key_Up);
    const int inwards = (key == Qt::Key_Plus || key == Qt::Key_Equal) - (key == Qt::Key_Minus);
    if (key == Qt::Key_Home) {
        resetZoom();
    } else if (across || down || inwards) {
        const QRect area = axisRect()->rect();
        const QPoint shift(across * area.width() / 10, down * area.height() / 10);
        const QPoint inset(inwards * area.width() / 8, inwards * area.height() / 8);
        const QPointF low = pointAt(area.bottomLeft() + shift + QPoint(inset.x(), -inset.y()));
        const QPointF high = pointAt(area.topRight() + shift + QPoint(1 - inset.x(), inset.y() - 1));
        zoomTo({low.x(), high.x()}, {low.y(), high.y()});
    } else {
        event->ignore();
    }
}

void Canvas::paintEvent(QPaintEvent* event) {
    QCustomPlot::paintEvent(event);
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        QPainter painter(this);
        painter.setPen(palette().color(QPalette::Highlight));
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }
}

void Canvas::setUpColourBar(const QFont& font) {
    if (!m_content.colourBar) {
        if (m_bar)
            plotLayout()->remove(std::exchange(m_bar, nullptr));
        plotLayout()->simplify();
        return;
    }
    if (!m_bar) {
        m_bar = new QCPColorScale(this);
        plotLayout()->addElement(0, 1, m_bar);
        m_bar->setBarWidth(10);
        m_bar->setGradient(rampGradient());
        m_bar->setRangeDrag(false);
        m_bar->setRangeZoom(false);
        m_bar->setMinimumMargins({0, fontMetrics().height() / 2 + 1,
                                  fontMetrics().horizontalAdvance("100") + fontMetrics().height() + 10, 0});
        m_bar->setMarginGroup(QCP::msTop | QCP::msBottom, m_level);
        axisRect()->setMarginGroup(QCP::msTop | QCP::msBottom, m_level);
    }
    m_bar->setMargins({}); // or else they only ever grow, and hold the frame's with them
    const ColourBar& bar = *m_content.colourBar;
    setUpAxis(*m_bar->axis(), {.title = bar.title, .logarithmic = bar.logarithmic, .whole = bar.whole}, font);
    m_bar->setDataRange({bar.range.low, bar.range.high});
}

void Canvas::fitRanges() {
    const QScopedValueRollback fitting(m_fitting, true);
    const auto [x, y] = m_zoom ? *m_zoom : std::pair(homeOfX(m_content), homeOfY(m_content));
    xAxis->setRange(x.low, x.high);
    yAxis->setRange(y.low, y.high);
    if (m_content.equalScales && !axisRect()->rect().isEmpty()) {
        const double across = xAxis->range().size() / axisRect()->width();
        const double up = yAxis->range().size() / axisRect()->height();
        if (std::abs(across / up - 1) > 1e-6)
            across < up ? xAxis->setScaleRatio(yAxis) : yAxis->setScaleRatio(xAxis);
    }
    xAxis->ticker()->setTickCount(std::max(3, axisRect()->width() / (5 * fontMetrics().height())));
    yAxis->ticker()->setTickCount(std::max(3, axisRect()->height() / (3 * fontMetrics().height())));
    axisRect()->update(QCPLayoutElement::upPreparation);
}

} // namespace seedbed::ui
