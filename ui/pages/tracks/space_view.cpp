#include "ui/pages/tracks/space_view.h"

#include "ui/kit/views/caption.h"
#include "ui/kit/views/legend.h"
#include "ui/kit/views/plot_export.h"
#include "ui/kit/views/plot_marks.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace seedbed::ui {

Camera Viewpoint::camera(const DisplayRegion& region, Beam beam, QSize pixels) const {
    const Viewpoint usual;
    const Camera home = Camera::turned(usual.yaw, usual.pitch, {});
    const auto reachOfRegion = [&](const std::array<float, 3>& along) {
        return region.r * std::hypot(along[0], along[1]) + 0.5 * (region.z.high - region.z.low) * std::abs(along[2]);
    };
    const double aspect = static_cast<double>(pixels.width()) / pixels.height();
    const double half = 1.03 * std::max(reachOfRegion(home.up), reachOfRegion(home.across) / aspect) / zoom;

    Camera turned = Camera::turned(yaw, pitch, {});
    const auto [across, up] =
        turned.seen({beam.x, beam.y, static_cast<float>(std::midpoint(region.z.low, region.z.high))});
    const QPointF middle = QPointF(across, up) + 2 * half * QPointF(-shift.x(), shift.y());
    turned.viewport = {static_cast<float>(middle.x() - half * aspect), static_cast<float>(middle.x() + half * aspect),
                       static_cast<float>(middle.y() - half),          static_cast<float>(middle.y() + half),
                       static_cast<std::uint32_t>(pixels.width()),     static_cast<std::uint32_t>(pixels.height())};
    return turned;
}

SpaceView::SpaceView() : m_caption(new Caption("3D")), m_canvas(new QWidget) {
    m_caption->setNote("drag to turn");
    m_caption->placeAbove(m_canvas, this);
    m_canvas->setAccessibleName("3D");
    m_canvas->setMinimumSize(120, 90);
    m_canvas->setFocusPolicy(Qt::StrongFocus);
    m_canvas->setCursor(Qt::OpenHandCursor);
    m_canvas->installEventFilter(this);
    new PlotExport(*this, *m_canvas, [this] { return TitledPlot{m_caption->title(), {}, m_content}; });
}

void SpaceView::setViewpoint(const Viewpoint& viewpoint) {
    if (std::exchange(m_viewpoint, viewpoint) != viewpoint)
        emit viewportChanged();
}

QSize SpaceView::pictureSize() const {
    return (pictureArea().size() * devicePixelRatioF()).expandedTo({1, 1});
}

void SpaceView::setContent(PlotContent content) {
    if (content == m_content)
        return;
    const QRect before = pictureArea();
    m_content = std::move(content);
    m_canvas->update();
    if (pictureArea() != before)
        emit viewportChanged();
}

Legend SpaceView::legend() const {
    QFont small = font();
    small.setPointSizeF(fontInfo().pointSizeF() * 0.9);
    return {m_content, small, m_canvas->width() - 12.0};
}

QRect SpaceView::pictureArea() const {
    const int top = std::max(fontMetrics().height(), static_cast<int>(legend().height()));
    return m_canvas->rect().adjusted(0, std::min(top, m_canvas->height() / 2), 0, 0);
}

/// Until a picture of the new size comes, the old one keeps its shape.
QTransform SpaceView::toCanvas() const {
    const Viewport& port = m_content.images.front().viewport;
    const QRectF area = pictureArea();
    const double scale = area.height() / (double{port.top} - port.bottom);
    return QTransform::fromTranslate(area.center().x(), area.center().y())
        .scale(scale, -scale)
        .translate(-std::midpoint(port.left, port.right), -std::midpoint(port.bottom, port.top));
}

void SpaceView::paintCanvas() {
    if (m_content.images.empty())
        return;
    QPainter painter(m_canvas);
    const Inks inks = Inks::onScreen();
    const auto toPixel = [transform = toCanvas()](QPointF point) { return transform.map(point); };
    painter.setClipRect(pictureArea());
    paintMarks(painter, m_content, {pictureArea(), homeOfX(m_content), homeOfY(m_content), toPixel, inks});
    painter.setClipping(false);
    legend().paint(painter, {}, inks);
    if (m_canvas->hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(palette().color(QPalette::Highlight));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(m_canvas->rect().adjusted(0, 0, -1, -1));
    }
}

void SpaceView::turnBy(QPointF pixels) {
    constexpr float radiansPerPixel = 0.008F;
    constexpr float upright = std::numbers::pi_v<float> / 2;
    Viewpoint turned = m_viewpoint;
    turned.yaw -= radiansPerPixel * static_cast<float>(pixels.x());
    turned.pitch = std::clamp(turned.pitch + radiansPerPixel * static_cast<float>(pixels.y()), -upright, upright);
    setViewpoint(turned);
}

/// About the middle of the view.
void SpaceView::zoomBy(double factor) {
    Viewpoint zoomed = m_viewpoint;
    zoomed.zoom = std::clamp(zoomed.zoom * static_cast<float>(factor), 0.25F, 1e4F);
    zoomed.shift *= zoomed.zoom / m_viewpoint.zoom;
    setViewpoint(zoomed);
}

void SpaceView::drag(const QMouseEvent& event) {
    const QPointF moved = event.position() - std::exchange(m_draggedTo, event.position());
    if (!event.modifiers().testFlag(Qt::ShiftModifier) && event.buttons() == Qt::LeftButton)
        return turnBy(moved);
    Viewpoint panned = m_viewpoint;
    panned.shift += moved / pictureArea().height();
    setViewpoint(panned);
}

bool SpaceView::takeKey(int key) {
    const QPointF arrow((key == Qt::Key_Right) - (key == Qt::Key_Left), (key == Qt::Key_Down) - (key == Qt::Key_Up));
    const int inwards = (key == Qt::Key_Plus || key == Qt::Key_Equal) - (key == Qt::Key_Minus);
    if (!arrow.isNull())
        turnBy(15 * arrow);
    else if (inwards != 0)
        zoomBy(std::pow(4.0 / 3, inwards));
    else if (key == Qt::Key_Home)
        setViewpoint({});
    else if (key == Qt::Key_Space)
        click(pictureArea().center());
    else
        return false;
    return true;
}

void SpaceView::click(QPointF pixel) {
    if (!m_content.images.empty())
        emit clicked(toCanvas().inverted().map(pixel));
}

bool SpaceView::eventFilter(QObject* /*watched*/, QEvent* event) {
    const auto mouse = [event]() -> const QMouseEvent& { return *static_cast<QMouseEvent*>(event); };
    switch (event->type()) {
    case QEvent::Paint:
        paintCanvas();
        return true;
    case QEvent::Resize:
        emit viewportChanged();
        return false;
    case QEvent::MouseButtonPress:
        m_pressedAt = m_draggedTo = mouse().position();
        return true;
    case QEvent::MouseMove:
        drag(mouse());
        return true;
    case QEvent::MouseButtonRelease:
        if (mouse().button() == Qt::LeftButton && (mouse().position() - m_pressedAt).manhattanLength() <= 3)
            click(mouse().position());
        return true;
    case QEvent::MouseButtonDblClick:
        m_draggedTo = mouse().position();
        setViewpoint({});
        return true;
    case QEvent::Wheel:
        zoomBy(std::pow(1.2, static_cast<QWheelEvent*>(event)->angleDelta().y() / 120.0));
        return true;
    case QEvent::KeyPress:
        return takeKey(static_cast<QKeyEvent*>(event)->key());
    default:
        return false;
    }
}

} // namespace seedbed::ui
