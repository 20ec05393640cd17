#include "ui/pages/design/layer_drawing.h"

#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/widgets.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QToolTip>

#include <cmath>

namespace seedbed::ui {
namespace {

constexpr double gripPixels = 6;
constexpr int slipPixels = 2;

/// A drag stops at a cell's limits, and before the ends of a disc would cross.
Range reachOfDrag(const ExampleLayer& layer, const LayerCell& cell) {
    Range range = cell.range;
    if (layer.isDisc() && &cell == &cellOfEnd(layer, true))
        range.low = std::clamp(layer.from + 1, range.low, range.high);
    if (layer.isDisc() && &cell == &cellOfEnd(layer, false))
        range.high = std::clamp(layer.to - 1, range.low, range.high);
    return range;
}

} // namespace

LayerDrawing::LayerDrawing(LayerList& list) : Plot("Layers"), m_list(list) {
    setObjectName("layerDrawing");
    QToolButton* zoom = named("zoomToLayer", flatButton("Zoom in", "Zoom in on the chosen layer"));
    zoom->setToolTip(plainTip("Zoom in on the chosen layer, as a double click on it does (Z)."));
    addTool(zoom);
    setHoverText([this](QPointF point) { return describeAt(point); });
    canvas()->installEventFilter(this);
    connect(zoom, &QToolButton::clicked, this, &LayerDrawing::zoomToLayer);
    connect(this, &Plot::clicked, this, [this](QPointF point) {
        const std::optional<Grip> grip = gripAt(point);
        m_list.choose(grip ? std::optional(grip->row) : std::nullopt);
    });
    connect(&list, &LayerList::changed, this, &LayerDrawing::present);
    connect(&list, &LayerList::choiceChanged, this, &LayerDrawing::present);
    present();
}

void LayerDrawing::setScenarios(std::vector<NamedDesign> scenarios) {
    m_scenarios = std::move(scenarios);
    present();
}

void LayerDrawing::present() {
    PlotContent picture = layerPicture(m_list, m_scenarios);
    if (m_drag) { // or the frame would run away with the outermost layer
        picture.x = content().x;
        picture.y = content().y;
    }
    setContent(std::move(picture));
    setTitle("Layers", m_list.chosen() ? m_list.describe(*m_list.chosen()) : "drag a layer, or one of its ends");
}

void LayerDrawing::zoomToLayer() {
    if (m_list.layers().empty())
        return;
    const ExampleLayer& layer = m_list.layers()[m_list.chosen().value_or(0)];
    const QPointF end = segmentOf(layer).p2();
    const double z = end.x(), r = std::max(std::abs(end.y()), 1.0), reach = std::max(std::abs(z), 1.0);
    if (layer.isDisc())
        zoomTo({z - reach / 2, z + reach / 2}, {0, 1.5 * r});
    else
        zoomTo({-1.4 * reach, 1.4 * reach}, {0, std::min(4 * r, std::max(homeOfY(content()).high, 1.3 * r))});
}

QPointF LayerDrawing::pixelSize() const {
    return pointAt({1, 0}) - pointAt({0, 1});
}

std::optional<LayerDrawing::Grip> LayerDrawing::gripAt(QPointF point) const {
    const QPointF pixel = pixelSize();
    std::optional<Grip> nearest;
    double least = gripPixels;
    for (std::size_t row = 0; row < m_list.layers().size(); ++row) {
        const ExampleLayer& layer = m_list.layers()[row];
        // With x along the layer, and y across it.
        const QPointF at = layer.isDisc() ? point.transposed() : point;
        const QPointF size = layer.isDisc() ? pixel.transposed() : pixel;
        const double pastFrom = (at.x() - layer.from) / size.x(), beforeTo = (layer.to - at.x()) / size.x();
        const double distance = std::hypot(std::min({pastFrom, beforeTo, 0.0}), (at.y() - layer.position) / size.y());
        if (distance - (row == m_list.chosen()) >= least)
            continue;
        least = distance - (row == m_list.chosen());
        const bool upper = beforeTo < pastFrom;
        if (std::min(pastFrom, beforeTo) < std::min(gripPixels, (pastFrom + beforeTo) / 5))
            nearest = {row, &cellOfEnd(layer, upper), layer.isDisc(), upper || layer.isDisc() ? 1.0 : -1.0};
        else
            nearest = {row, &cellOfPlace(layer), !layer.isDisc()};
    }
    return nearest;
}

QString LayerDrawing::describeAt(QPointF point) const {
    const std::optional<Grip> grip = gripAt(point);
    QString place = QString("z %1 mm, r %2 mm, η %3")
                        .arg(point.x(), 0, 'f', 0)
                        .arg(point.y(), 0, 'f', 0)
                        .arg(std::asinh(point.x() / std::abs(point.y())), 0, 'f', 2)
                        .replace('-', u'−');
    if (!grip)
        return place;
    const DescriptionFault* fault = m_list.faultOf(grip->row);
    return m_list.describe(grip->row) + "\n" + (fault ? toQt(fault->problem.message) : place);
}

void LayerDrawing::shift(const Grip& grip, double before, int pixels) {
    if (grip.row >= m_list.layers().size())
        return;
    const double pixel = grip.movesInR ? pixelSize().y() : pixelSize().x();
    const double wanted = roundedToStep(before + grip.sense * pixels * pixel, roundStepAbove(pixel));
    const ExampleLayer& layer = m_list.layers()[grip.row];
    const Range reach = reachOfDrag(layer, *grip.cell);
    if (const double value = pixels == 0 ? before : std::clamp(wanted, reach.low, reach.high);
        value != grip.cell->read(layer))
        m_list.setValue(grip.row, *grip.cell, value);
}

bool LayerDrawing::press(const QMouseEvent& event) {
    if (m_drag)
        return true;
    const std::optional<Grip> grip = event.button() == Qt::LeftButton ? gripAt(pointAt(event.pos())) : std::nullopt;
    if (!grip)
        return false;
    QToolTip::hideText();
    m_list.choose(grip->row);
    m_list.document().endStep();
    if (event.type() == QEvent::MouseButtonDblClick)
        zoomToLayer();
    m_drag = {*grip, event.pos(), *grip->cell->read(m_list.layers()[grip->row])};
    return true;
}

bool LayerDrawing::follow(const QMouseEvent& event) {
    if (m_drag && !event.buttons()) // a menu or another window took the release
        endDrag();
    if (!m_drag) {
        const std::optional<Grip> grip = event.buttons() ? std::nullopt : gripAt(pointAt(event.pos()));
        canvas()->setCursor(!grip ? Qt::ArrowCursor : grip->movesInR ? Qt::SizeVerCursor : Qt::SizeHorCursor);
        return false;
    }
    const QPoint moved = event.pos() - m_drag->start;
    const int pixels = m_drag->grip.movesInR ? -moved.y() : moved.x();
    m_drag->hasBegun |= std::abs(pixels) > slipPixels;
    if (m_drag->hasBegun)
        shift(m_drag->grip, m_drag->before, pixels);
    return true;
}

bool LayerDrawing::endDrag() {
    if (!std::exchange(m_drag, std::nullopt))
        return false;
    m_list.document().endStep();
    present();
    return true;
}

/// Across the chosen layer it moves, and along it, its upper end does.
void LayerDrawing::nudge(int key) {
    const ExampleLayer& layer = m_list.layers()[*m_list.chosen()];
    const bool inR = key == Qt::Key_Up || key == Qt::Key_Down;
    const LayerCell& cell = inR == layer.isDisc() ? cellOfEnd(layer, true) : cellOfPlace(layer);
    const double pixel = inR ? pixelSize().y() : pixelSize().x();
    const int pixels = qRound(roundStepAbove(pixel) / pixel);
    shift({*m_list.chosen(), &cell, inR}, *cell.read(layer),
          key == Qt::Key_Up || key == Qt::Key_Right ? pixels : -pixels);
}

bool LayerDrawing::takeKey(const QKeyEvent& event) {
    const int key = event.key();
    const std::size_t count = m_list.layers().size();
    if (m_drag && key == Qt::Key_Escape) {
        shift(m_drag->grip, m_drag->before, 0);
        endDrag();
    } else if (m_drag) {
        return true;
    } else if ((key == Qt::Key_PageDown || key == Qt::Key_PageUp) && count > 0) {
        m_list.document().endStep();
        m_list.choose(m_list.chosen() ? (*m_list.chosen() + (key == Qt::Key_PageDown ? 1 : count - 1)) % count : 0);
    } else if (key >= Qt::Key_Left && key <= Qt::Key_Down && event.modifiers() & Qt::ShiftModifier && m_list.chosen()) {
        nudge(key);
    } else if (key == Qt::Key_Delete) {
        m_list.removeChosen();
    } else if (key == Qt::Key_Z && !event.modifiers()) {
        zoomToLayer();
    } else {
        return false;
    }
    return true;
}

bool LayerDrawing::eventFilter(QObject* /*watched*/, QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        return press(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseMove:
        return follow(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseButtonRelease:
        return endDrag();
    case QEvent::Wheel:
        return m_drag.has_value();
    case QEvent::KeyPress:
        return takeKey(*static_cast<QKeyEvent*>(event));
    default:
        return false;
    }
}

} // namespace seedbed::ui
