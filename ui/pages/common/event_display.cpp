#include "ui/pages/common/event_display.h"

#include "compute/pipeline/pipeline.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/grid/settings.h"
#include "compute/stages/misalign/misalign_stage.h"
#include "compute/stages/misalign/misalignment.h"
#include "ui/kit/views/plot.h"

#include <QCheckBox>
#include <QEvent>
#include <QPolygonF>

#include <algorithm>
#include <cmath>

namespace seedbed::ui {
namespace {

constexpr std::array bothProjections{Projection::RZ, Projection::XY};
/// Fewer hits than this would be hard to see as single pixels.
constexpr std::uint32_t sparseHitCount = 10'000;

Interval extentAlong(Axis axis, const Dataset& data) {
    Interval extent{HUGE_VAL, -HUGE_VAL};
    for (const Layout* layout : {&data.layout, &data.otherAxis})
        for (const Layer& layer : *layout)
            if (layer.axis == axis)
                extent = {std::min<double>(extent.low, layer.min), std::max<double>(extent.high, layer.max)};
    return extent.low < extent.high ? extent : Interval{-1, 1};
}

/// The axes follow the layout, so that they stand still from event to event.
PlotContent emptyDisplay(Projection projection, const Dataset& data, const std::optional<DisplayRegion>& wanted) {
    const auto [z, radius] = wanted.value_or(wholeDetector(data));
    const double r = 1.04 * radius;
    if (projection == Projection::XY)
        return {.x = {"x [mm]", Interval{data.beam.x - r, data.beam.x + r}},
                .y = {"y [mm]", Interval{data.beam.y - r, data.beam.y + r}},
                .equalScales = true};
    const double margin = 0.02 * (z.high - z.low);
    return {.x = {"z [mm]", Interval{z.low - margin, z.high + margin}}, .y = {"r [mm]", Interval{0, r}}};
}

bool sameAxes(const PlotContent& one, const PlotContent& other) {
    return one.x == other.x && one.y == other.y;
}

std::vector<ColourKey> keysOfHits(const DisplayExtras& extras) {
    std::vector<ColourKey> keys{{"hits", Ink::Muted}};
    if (extras.layer)
        keys.push_back({QString("layer %1").arg(*extras.layer), Ink::Primary});
    if (extras.cell)
        keys.push_back({QString("cell %1").arg(*extras.cell), Ink::Picked});
    return keys;
}

} // namespace

DisplayRegion wholeDetector(const Dataset& data) {
    return {extentAlong(Axis::Z, data), extentAlong(Axis::R, data).high};
}

EventDisplay::Artist EventDisplay::Artist::forPaper(const std::array<QSize, 2>& sizes) {
    Artist artist;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        artist.m_viewports[i].width = sizes[i].width();
        artist.m_viewports[i].height = sizes[i].height();
    }
    artist.m_pixelsPerDot = 2;
    artist.m_inks = Inks::onPaper();
    return artist;
}

EventDisplay::Scene EventDisplay::Artist::draw(Pipeline& pipeline, const PreviewInput& input,
                                               const DisplayExtras& extras) const {
    Scene scene{input};
    for (const Projection projection : bothProjections) {
        const auto i = static_cast<std::size_t>(projection);
        PlotContent& content = scene.contents[i] = emptyDisplay(projection, *input.data, extras.region);
        if (!draws(projection)) {
            scene.modules[i] = m_shown.modules[i]; // they take long to make
            continue;
        }
        const Viewport viewport =
            sameAxes(content, m_shown.contents[i]) ? m_viewports[i] : atHome(m_viewports[i], content);
        const bool closeUp = viewport.top - viewport.bottom < content.y.range->high / 4;
        const bool sparse = input.data->events[input.event].hitCount < sparseHitCount;
        scene.views[i] = {projection,
                          viewport,
                          m_pixelsPerDot * (closeUp || sparse ? 2 : 1),
                          extras.layer,
                          extras.cell,
                          m_inks.onGround(Ink::Muted, extras.isFaint ? 0.45F : 1).rgb(),
                          m_inks(Ink::Primary).rgb(),
                          m_inks(Ink::Picked).rgb()};
        content.keys = keysOfHits(extras);
        if (input.data->geometry && m_outlines) {
            content.keys.push_back({"modules", Ink::Module});
            ModulePlane plane{input.data, projection};
            if (extras.layer && projection == Projection::XY && input.data->layout[*extras.layer].axis == Axis::R)
                plane.layer = input.data->layout[*extras.layer];
            scene.modules[i] = m_shown.modules[i].redrawn(plane, viewport, m_inks(Ink::Module));
            scene.modules[i].addTo(content, misalignmentOf(pipeline)->shifts);
        }
        scene.hits[i] = drawHits(pipeline, input, scene.views[i]);
        content.images.push_back({scene.hits[i], viewport});
    }
    return scene;
}

QImage EventDisplay::Artist::drawHits(Pipeline& pipeline, const PreviewInput& input, const HitView& view) const {
    const auto i = static_cast<std::size_t>(view.projection);
    const auto drops = [](const PreviewInput& some) { return some.study[settings::gridOutside] == Outside::Drop; };
    const bool gridMatters = view.cell || drops(input) || drops(m_shown.input);
    if (view == m_shown.views[i] && input.agreesWith(m_shown.input, upTo(gridMatters ? stages::grid : stages::select)))
        return m_shown.hits[i];
    return toImage(drawGrid(pipeline, view));
}

EventDisplay::EventDisplay()
    : Panes(Qt::Horizontal), m_plots{new Plot("r–z"), new Plot("x–y")}, m_outlines(new QCheckBox("Modules")) {
    m_outlines->setObjectName("displayModules");
    m_outlines->setToolTip("Outline the nominal modules, and show their shifts as arrows.");
    m_outlines->setChecked(true);
    m_outlines->hide();
    plot(Projection::XY)->addTool(m_outlines);
    connect(m_outlines, &QCheckBox::toggled, this, &EventDisplay::viewportChanged);

    for (const Projection projection : bothProjections) {
        Plot* view = plot(projection);
        addWidget(view);
        view->installEventFilter(this);
        connect(view, &Plot::viewportChanged, this, &EventDisplay::viewportChanged);
        connect(view, &Plot::clicked, this, [this, projection](QPointF point) { emit clicked(projection, point); });
        view->setHoverText([view, &modules = m_scene.modules.at(static_cast<std::size_t>(projection))](QPointF point) {
            return QString("%1 %2 mm, %3 %4 mm")
                       .arg(view->content().x.title.left(1), QString::number(point.x(), 'f', 1),
                            view->content().y.title.left(1), QString::number(point.y(), 'f', 1)) +
                   modules.hoverLine(point);
        });
    }
    setSizes({6000, 4000});
}

bool EventDisplay::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Show)
        emit viewportChanged();
    return false;
}

EventDisplay::Artist EventDisplay::artist() const {
    Artist artist;
    artist.m_shown = m_scene;
    artist.m_outlines = m_outlines->isChecked();
    artist.m_viewports = {m_plots[0]->viewport(), m_plots[1]->viewport()};
    artist.m_onShow = {m_plots[0]->isVisible(), m_plots[1]->isVisible()};
    artist.m_pixelsPerDot = std::max(1, qRound(devicePixelRatioF()));
    artist.m_inks = Inks::onScreen();
    return artist;
}

void EventDisplay::present(const Scene& scene) {
    for (std::size_t i = 0; i < m_plots.size(); ++i)
        if (!sameAxes(scene.contents[i], m_scene.contents[i]))
            m_plots[i]->resetZoom();
    m_scene = scene;
    m_outlines->setVisible(scene.input.data && scene.input.data->geometry);
    showScene();
}

void EventDisplay::setMarks(std::vector<Overlay> marks) {
    m_marks = std::move(marks);
    showScene();
}

void EventDisplay::zoomAround(std::span<const Position> places) {
    if (places.empty() || !m_scene.input.data)
        return;
    for (const Projection projection : bothProjections) {
        QPolygonF points;
        for (const Position place : places)
            points << project(place, projection, m_scene.input.data->beam);
        const QRectF tight = points.boundingRect();
        const double least = 0.05 * std::max({tight.width(), tight.height(), 100.0});
        const double across = std::max(0.4 * tight.width(), least), up = std::max(0.4 * tight.height(), least);
        const double low = projection == Projection::RZ ? std::max(tight.top() - up, 0.0) : tight.top() - up;
        plot(projection)->zoomTo({tight.left() - across, tight.right() + across}, {low, tight.bottom() + up});
    }
}

void EventDisplay::showScene() {
    for (const Projection projection : bothProjections) {
        PlotContent content = m_scene.contents.at(static_cast<std::size_t>(projection));
        for (const Overlay& mark : m_marks)
            content.lines.push_back(mark.seenIn(projection));
        plot(projection)->setContent(std::move(content));
    }
}

std::optional<std::size_t> EventDisplay::findHit(const Table& hits, Projection projection, QPointF point) const {
    if (!m_scene.input.data)
        return std::nullopt;
    const QTransform toPixels = pixelsOf(plot(projection)->viewport());
    const std::array xyz{hits["x"].values<float>(), hits["y"].values<float>(), hits["z"].values<float>()};
    std::optional<std::size_t> nearest;
    double leastSquare = std::pow(12 * devicePixelRatioF(), 2);
    for (std::size_t row = 0; row < hits.rowCount(); ++row) {
        const Position position{xyz[0][row], xyz[1][row], xyz[2][row]};
        const QPointF offset = project(position, projection, m_scene.input.data->beam) - point;
        const QPointF pixels(offset.x() * toPixels.m11(), offset.y() * toPixels.m22());
        if (const double square = QPointF::dotProduct(pixels, pixels); square < leastSquare) {
            leastSquare = square;
            nearest = row;
        }
    }
    return nearest;
}

} // namespace seedbed::ui
