#include "ui/pages/tracks/track_display.h"

#include "compute/stages/tracks/following_stage.h"
#include "ui/kit/views/arrange.h"
#include "ui/kit/views/plot.h"

#include <cmath>
#include <numbers>

namespace seedbed::ui {
namespace {

constexpr std::size_t indexOfAngle(TrackAngle angle) {
    return static_cast<std::size_t>(angle);
}

Lines seenBy(const Camera& camera, const Overlay& mark) {
    return mark.seenAs([&](Position position) {
        const auto [across, up] = camera.seen({position.x, position.y, position.z});
        return QPointF(across, up);
    });
}

/// A ring at each end of the detector, and four lines between them.
Overlay outlineOf(const DisplayRegion& region, Beam beam) {
    constexpr int sides = 48;
    const auto onRim = [&](int corner, double z) {
        const double phi = 2 * std::numbers::pi * corner / sides;
        return Position{static_cast<float>(beam.x + region.r * std::cos(phi)),
                        static_cast<float>(beam.y + region.r * std::sin(phi)), static_cast<float>(z)};
    };
    Overlay outline(beam, Ink::Module);
    for (int corner = 0; corner < sides; ++corner) {
        for (const double z : {region.z.low, region.z.high})
            outline.addSegment(onRim(corner, z), onRim(corner + 1, z));
        if (corner % (sides / 4) == 0)
            outline.addSegment(onRim(corner, region.z.low), onRim(corner, region.z.high));
    }
    return outline;
}

Overlay beamAxisOf(const DisplayRegion& region, Beam beam) {
    const auto at = [&](double z, double y = 0) {
        return Position{beam.x, static_cast<float>(beam.y + y), static_cast<float>(z)};
    };
    const double barb = 0.012 * (region.z.high - region.z.low);
    Overlay axis(beam, Ink::Muted, "z");
    axis.addSegment(at(region.z.low), at(region.z.high));
    for (const double side : {-0.5, 0.5})
        axis.addSegment(at(region.z.high), at(region.z.high - 2 * barb, side * barb));
    return axis;
}

} // namespace

PlacedImage TrackDisplay::Illustrator::picture(Pipeline& pipeline, Drawing& drawing, TrackAngle angle,
                                               const TrackView& view) const {
    const std::size_t i = indexOfAngle(angle);
    const bool isDrawn =
        view == m_shown.views[i] && drawing.flat.input.agreesWith(m_shown.flat.input, upTo(stages::following));
    drawing.views[i] = view;
    drawing.images[i] = isDrawn ? m_shown.images[i] : toImage(drawTracks(pipeline, view));
    return {drawing.images[i], view.camera.viewport};
}

void TrackDisplay::Illustrator::addSpace(Pipeline& pipeline, Drawing& drawing) const {
    const PreviewInput& input = drawing.flat.input;
    const Beam beam = input.data->beam;
    const DisplayRegion region = wholeDetector(*input.data);
    const Camera camera = m_viewpoint.camera(region, beam, m_spaceSize);
    const auto dot = static_cast<float>(m_artist.pixelsPerDot());
    TrackView view = drawing.styles.viewFor(camera, beam, m_artist.inks(), dot, m_viewpoint.zoom);
    // The hits lie under the tracks, so they take the first stroke.
    const double crowding = input.data->events[input.event].hitCount / 3000.0 / m_viewpoint.zoom;
    view.strokes.insert(view.strokes.begin(), {m_artist.inks()(Ink::Muted).rgb(),
                                               static_cast<float>(0.6 / std::sqrt(1 + crowding)), 1.5F * dot});
    view.strokeOfHits = 0;
    for (std::uint32_t& stroke : view.strokeOfTrack)
        stroke += stroke != NO_STROKE;
    const Viewport& port = camera.viewport;
    // Drawn first: GCC 12 destroys the axes twice if a cancelled preview throws within the braces below.
    const PlacedImage image = picture(pipeline, drawing, TrackAngle::Space, view);
    drawing.space = {.x = {"across the view [mm]", Interval{port.left, port.right}},
                     .y = {"up the view [mm]", Interval{port.bottom, port.top}},
                     .equalScales = true,
                     .images = {image},
                     .lines = {seenBy(camera, outlineOf(region, beam)), seenBy(camera, beamAxisOf(region, beam))},
                     .keys = drawing.styles.keys()};
}

TrackDisplay::Drawing TrackDisplay::Illustrator::draw(Pipeline& pipeline, const PreviewInput& input,
                                                      TrackStyles styles) const {
    Drawing drawing{m_artist.draw(pipeline, input), std::move(styles)};
    for (const TrackAngle angle : {TrackAngle::RZ, TrackAngle::XY}) {
        if (!m_artist.draws(static_cast<Projection>(angle)))
            continue;
        const HitView& hits = drawing.flat.views[indexOfAngle(angle)];
        PlotContent& content = drawing.flat.contents[indexOfAngle(angle)];
        const double zoom = (content.y.range->high - content.y.range->low) / (hits.viewport.top - hits.viewport.bottom);
        const TrackView view =
            drawing.styles.viewFor(Camera::of(hits.projection, hits.viewport), input.data->beam, m_artist.inks(),
                                   static_cast<float>(m_artist.pixelsPerDot()), zoom);
        content.images.push_back(picture(pipeline, drawing, angle, view));
        std::ranges::copy(drawing.styles.keys(), std::back_inserter(content.keys));
    }
    if (m_drawsSpace)
        addSpace(pipeline, drawing);
    return drawing;
}

TrackDisplay::TrackDisplay() : m_space(new SpaceView) {
    insertWidget(0, stacked({{plot(Projection::RZ), 48}, {m_space, 52}}));
    setSizes({5000, 5000});
    m_space->installEventFilter(this);
    connect(m_space, &SpaceView::viewportChanged, this, &EventDisplay::viewportChanged);
    connect(m_space, &SpaceView::clicked, this, [this](QPointF point) { emit clickedAt(TrackAngle::Space, point); });
    connect(this, &EventDisplay::clicked, this, [this](Projection projection, QPointF point) {
        emit clickedAt(static_cast<TrackAngle>(projection), point);
    });
}

/// A low display, as above a picked track, has no room for one view above another.
void TrackDisplay::resizeEvent(QResizeEvent* event) {
    const bool isLow = 5 * height() < 2 * width();
    if (auto* pair = static_cast<QSplitter*>(widget(0)); isLow != (pair->orientation() == Qt::Horizontal)) {
        pair->setOrientation(isLow ? Qt::Horizontal : Qt::Vertical);
        pair->setSizes({isLow ? 5400 : 4800, isLow ? 4600 : 5200});
        setSizes({isLow ? 7000 : 5000, isLow ? 3000 : 5000});
    }
    EventDisplay::resizeEvent(event);
}

TrackDisplay::Illustrator TrackDisplay::illustrator() const {
    Illustrator made(artist());
    made.m_shown = m_drawing;
    made.m_drawsSpace = m_space->isVisible();
    made.m_viewpoint = m_space->viewpoint();
    made.m_spaceSize = m_space->pictureSize();
    return made;
}

void TrackDisplay::present(const Drawing& drawing, std::vector<Overlay> marks) {
    m_drawing = drawing;
    if (const std::optional<TrackView>& view = drawing.views[indexOfAngle(TrackAngle::Space)]) {
        PlotContent content = drawing.space;
        for (const Overlay& mark : marks)
            content.lines.push_back(seenBy(view->camera, mark));
        m_space->setContent(std::move(content));
    }
    EventDisplay::present(drawing.flat);
    setMarks(std::move(marks));
}

} // namespace seedbed::ui
