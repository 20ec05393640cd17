#include "ui/kit/views/plot.h"

#include "ui/kit/basics/widgets.h"
#include "ui/kit/views/canvas.h"

#include <QToolButton>
#include <QToolTip>

namespace seedbed::ui {

Plot::Plot(const QString& title)
    : m_caption(new Caption(title)),
      m_canvas(new Canvas),
      m_export(new PlotExport(*this, *m_canvas, [this] { return asShown(); })),
      m_figure(named("makeFigure", flatButton("Figure…", "Make a figure"))) {
    m_caption->placeAbove(m_canvas, this);
    m_canvas->setAccessibleName(title);
    m_figure->setToolTip("Style this plot for a slide or a paper, and save it (Ctrl+F).");
    m_figure->setFocusPolicy(Qt::NoFocus);
    addTool(m_figure); // the first, so that no other moves as it comes and goes
    m_figure->hide();
    connect(m_figure, &QToolButton::clicked, m_export, &PlotExport::makeFigure);

    QToolButton* reset = flatButton("Reset zoom", {});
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
        const QString unbroken = "<p style='white-space: pre'>" + text.toHtmlEscaped() + "</p>";
        QToolTip::showText(event->globalPosition().toPoint(), text.isEmpty() ? text : unbroken, m_canvas);
    });
}

void Plot::setTitle(const QString& title, const QString& note) {
    m_caption->setTitle(title);
    m_caption->setNote(note);
    m_canvas->setAccessibleName(title);
}

void Plot::setContent(PlotContent content) {
    // The image may be the answer to a zoom or a size that has been undone since, and then another is needed.
    const std::vector<PlacedImage>& before = m_canvas->content().images;
    if (!content.images.empty() && (before.empty() || content.images.front().viewport != before.front().viewport))
        m_announced = {};
    if (content != m_canvas->content())
        m_canvas->setContent(std::move(content));
}

const PlotContent& Plot::content() const {
    return m_canvas->content();
}

TitledPlot Plot::asShown() const {
    TitledPlot shown{m_caption->title(), m_caption->note(), content()};
    if (isZoomed()) {
        shown.content.x.range = m_canvas->xRange();
        shown.content.y.range = m_canvas->yRange();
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
    const Interval x = m_canvas->xRange();
    const Interval y = m_canvas->yRange();
    const QSize size = (m_canvas->axisRect()->size() * devicePixelRatioF()).expandedTo({1, 1});
    return {static_cast<float>(x.low),
            static_cast<float>(x.high),
            static_cast<float>(y.low),
            static_cast<float>(y.high),
            static_cast<std::uint32_t>(size.width()),
            static_cast<std::uint32_t>(size.height())};
}

bool Plot::isZoomed() const {
    return m_canvas->isZoomed();
}

void Plot::zoomTo(Interval x, Interval y) {
    m_canvas->zoomTo(x, y);
}

void Plot::resetZoom() {
    m_canvas->resetZoom();
}

QWidget* Plot::canvas() const {
    return m_canvas;
}

QPoint Plot::pixelOf(QPointF point) const {
    return m_canvas->pixelOf(point).toPoint();
}

QPointF Plot::pointAt(QPoint pixel) const {
    return m_canvas->pointAt(pixel);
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
    if (event->type() == QEvent::Enter || event->type() == QEvent::Leave)
        m_figure->setVisible(event->type() == QEvent::Enter);
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space) {
        click(m_canvas->axisRect()->center());
        return true;
    }
    return QWidget::event(event);
}

} // namespace seedbed::ui
