#include "ui/views/plot.h"

#include "ui/output/plot_actions.h"
#include "ui/views/caption.h"
#include "ui/views/legend.h"
#include "ui/views/plot_marks.h"
#include "ui/views/ticks.h"

#include <QScopedValueRollback>
#include <QTextDocument>
#include <QToolButton>
#include <QToolTip>

#include <qcustomplot.h>

namespace seedbed::ui {
namespace {

void setUpAxis(QCPAxis& axis, const PlotAxis& wanted, const QFont& font) {
    axis.setLabel(wanted.titled ? wanted.title : QString());
    axis.setScaleType(wanted.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    axis.setTicker(tickerFor(wanted));
    axis.setNumberFormat("gb");
    axis.setLabelFont(font);
    axis.setTickLabelFont(font);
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

Interval rangeOf(const QCPAxis& axis) {
    return {axis.range().lower, axis.range().upper};
}

QCPColorGradient rampGradient() {
    QCPColorGradient gradient;
    for (std::size_t i = 0; i < colourRamp().size(); i += 15)
        gradient.setColorStopAt(i / 255.0, QColor::fromRgb(colourRamp()[i]));
    return gradient;
}

class Marks : public QCPLayerable {
public:
    Marks(QCustomPlot* plot, const PlotContent& content) : QCPLayerable(plot, "main"), m_content(content) {}

protected:
    QRect clipRect() const override { return mParentPlot->axisRect()->rect(); }
    void applyDefaultAntialiasingHint(QCPPainter* /*painter*/) const override {}
    void draw(QCPPainter* painter) override {
        const QCPAxis* x = mParentPlot->xAxis;
        const QCPAxis* y = mParentPlot->yAxis;
        const auto toPixel = [x, y](QPointF at) { return QPointF(x->coordToPixel(at.x()), y->coordToPixel(at.y())); };
        painter->setFont(x->labelFont());
        const Inks inks = Inks::onScreen();
        paintMarks(*painter, m_content, {clipRect(), rangeOf(*x), rangeOf(*y), toPixel, inks});
        // The frame leaves room for one row, so that it stands still. Any more lie over the marks.
        painter->setClipping(false);
        Legend(m_content, painter->font(), clipRect().right() - 4).paint(*painter, {4, 0}, inks);
    }

private:
    const PlotContent& m_content;
};

} // namespace

/// The axes, the colour bar and the zoom.
class Canvas : public QCustomPlot {
public:
    Canvas() {
        new Marks(this, m_content);
        setLocale(QLocale::c());
        setFocusPolicy(Qt::StrongFocus);
        setMinimumSize(120, 90);
        setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
        // A second paint buffer would be cleared and blended at every repaint.
        layer("overlay")->setMode(QCPLayer::lmLogical);
        plotLayout()->setColumnSpacing(0);
        for (const QCPAxis* axis : {xAxis, yAxis})
            connect(axis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this, [this] { m_zoomed |= !m_fitting; });
        connect(this, &QCustomPlot::afterLayout, this, &Canvas::fitRanges);
        restyle();
    }

    const PlotContent& content() const { return m_content; }
    bool isZoomed() const { return m_zoomed; }
    QPointF pointAt(QPoint pixel) const { return {xAxis->pixelToCoord(pixel.x()), yAxis->pixelToCoord(pixel.y())}; }

    void setContent(PlotContent content) {
        const auto same = [](const PlotAxis& one, const PlotAxis& other) {
            return one.title == other.title && one.logarithmic == other.logarithmic;
        };
        m_zoomed = m_zoomed && same(content.x, m_content.x) && same(content.y, m_content.y);
        m_content = std::move(content);
        restyle();
    }

    void resetZoom() {
        m_zoomed = false;
        restyle();
    }

    void restyle() {
        const QScopedValueRollback fitting(m_fitting, true);
        QFont small = font();
        small.setPointSizeF(QFontInfo(small).pointSizeF() * 0.9);
        setBackground(QGuiApplication::palette().base());
        // Wide enough for most tick labels, so that the frame stands still as they change.
        const int left = fontMetrics().horizontalAdvance("-1000") + fontMetrics().height() + 8;
        const int top = Legend(m_content, small, width()).height() > 0 ? QFontMetrics(small).height() + 3 : 6;
        axisRect()->setMinimumMargins({left, top, 12, 0});
        setUpAxis(*xAxis, m_content.x, small);
        setUpAxis(*yAxis, m_content.y, small);
        setUpColourBar(small);
        fitRanges();
        replot(rpQueuedReplot);
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override {
        setViewport(rect());
        restyle();
    }

    void keyPressEvent(QKeyEvent* event) override {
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
            xAxis->setRange(low.x(), high.x());
            yAxis->setRange(low.y(), high.y());
            replot(rpQueuedReplot);
        } else {
            event->ignore();
        }
    }

    void paintEvent(QPaintEvent* event) override {
        QCustomPlot::paintEvent(event);
        if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
            QPainter painter(this);
            painter.setPen(palette().color(QPalette::Highlight));
            painter.drawRect(rect().adjusted(0, 0, -1, -1));
        }
    }

private:
    void setUpColourBar(const QFont& font) {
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
        const ColourBar& bar = *m_content.colourBar;
        setUpAxis(*m_bar->axis(), {.title = bar.title, .logarithmic = bar.logarithmic, .whole = bar.whole}, font);
        m_bar->setDataRange({bar.range.low, bar.range.high});
    }

    /// Runs again between layout and painting, when the frame's size is known.
    void fitRanges() {
        const QScopedValueRollback fitting(m_fitting, true);
        if (!m_zoomed) {
            const Interval x = homeOfX(m_content);
            const Interval y = homeOfY(m_content);
            xAxis->setRange(x.low, x.high);
            yAxis->setRange(y.low, y.high);
        }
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

    PlotContent m_content;
    QCPColorScale* m_bar = nullptr;
    QCPMarginGroup* m_level = new QCPMarginGroup(this);
    bool m_zoomed = false;
    bool m_fitting = false; ///< the ranges are changing, but not by the user's hand
};

Plot::Plot(const QString& title) : m_caption(new Caption(title)), m_canvas(new Canvas) {
    m_caption->placeAbove(m_canvas, this);
    m_canvas->setAccessibleName(title);
    addPlotActions(*this);
    auto* reset = new QToolButton;
    reset->setText("Reset zoom");
    reset->setAutoRaise(true);
    reset->setFocusPolicy(Qt::NoFocus);
    addTool(reset);
    reset->hide();
    connect(reset, &QToolButton::clicked, this, &Plot::resetZoom);
    connect(m_canvas, &QCustomPlot::mouseDoubleClick, this, &Plot::resetZoom);
    connect(m_canvas, &QCustomPlot::afterReplot, this, [this, reset] {
        reset->setVisible(isZoomed());
        const Viewport now = viewport();
        const bool drawn = !content().images.empty() && content().images.front().viewport == now;
        if (std::exchange(m_announced, now) != now && !drawn)
            emit viewportChanged();
    });
    connect(m_canvas, &QCustomPlot::mousePress, this, [this](QMouseEvent* event) { m_pressedAt = event->pos(); });
    connect(m_canvas, &QCustomPlot::mouseRelease, this, [this](QMouseEvent* event) {
        if (event->button() == Qt::LeftButton && (event->pos() - m_pressedAt).manhattanLength() <= 3)
            click(event->pos());
    });
    connect(m_canvas, &QCustomPlot::mouseMove, this, [this](QMouseEvent* event) {
        const bool hovers = !event->buttons() && m_canvas->axisRect()->rect().contains(event->pos());
        const QString text = hovers ? hoverText(m_canvas->pointAt(event->pos())) : QString();
        QToolTip::showText(event->globalPosition().toPoint(),
                           text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpacePre), m_canvas);
    });
}

void Plot::setTitle(const QString& title, const QString& note) {
    m_caption->setTitle(title);
    m_caption->setNote(note);
    m_canvas->setAccessibleName(title);
}

void Plot::addTool(QWidget* tool) {
    m_caption->addTool(tool);
}

void Plot::setContent(PlotContent content) {
    if (content != m_canvas->content())
        m_canvas->setContent(std::move(content));
}

const PlotContent& Plot::content() const {
    return m_canvas->content();
}

TitledPlot Plot::asShown() const {
    TitledPlot shown{m_caption->title(), m_caption->note(), content()};
    if (isZoomed()) {
        shown.content.x.range = rangeOf(*m_canvas->xAxis);
        shown.content.y.range = rangeOf(*m_canvas->yAxis);
    }
    return shown;
}

QString Plot::hoverText(QPointF point) const {
    if (QString text = m_describe ? m_describe(point) : QString(); !text.isEmpty())
        return text;
    const std::optional<DatumIndex> found = findDatum(content(), point);
    if (!found)
        return {};
    const Datum& datum = content().series[found->series].data[found->index];
    const auto number = [](double value) { return QString::number(value, 'g', 7); };
    return !datum.hover.isEmpty() ? datum.hover
                                  : QString("%1: %2 to %3\n%4: %5")
                                        .arg(content().x.title, number(datum.x.low), number(datum.x.high),
                                             content().y.title, number(datum.y));
}

Viewport Plot::viewport() const {
    const QCPRange x = m_canvas->xAxis->range();
    const QCPRange y = m_canvas->yAxis->range();
    const QSize size = (m_canvas->axisRect()->size() * devicePixelRatioF()).expandedTo({1, 1});
    return {static_cast<float>(x.lower),
            static_cast<float>(x.upper),
            static_cast<float>(y.lower),
            static_cast<float>(y.upper),
            static_cast<std::uint32_t>(size.width()),
            static_cast<std::uint32_t>(size.height())};
}

bool Plot::isZoomed() const {
    return m_canvas->isZoomed();
}

void Plot::zoomTo(Interval x, Interval y) {
    m_canvas->xAxis->setRange(x.low, x.high);
    m_canvas->yAxis->setRange(y.low, y.high);
    m_canvas->replot(QCustomPlot::rpQueuedReplot);
}

void Plot::resetZoom() {
    m_canvas->resetZoom();
}

QWidget* Plot::canvas() const {
    return m_canvas;
}

QPoint Plot::pixelOf(QPointF point) const {
    return QPointF(m_canvas->xAxis->coordToPixel(point.x()), m_canvas->yAxis->coordToPixel(point.y())).toPoint();
}

void Plot::click(QPoint pixel) {
    if (!m_canvas->axisRect()->rect().contains(pixel))
        return;
    const QPointF point = m_canvas->pointAt(pixel);
    emit clicked(point);
    if (const std::optional<DatumIndex> found = findDatum(content(), point))
        emit datumClicked(found->series, found->index);
}

bool Plot::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        m_canvas->restyle();
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space) {
        click(m_canvas->axisRect()->center());
        return true;
    }
    return QWidget::event(event);
}

} // namespace seedbed::ui
