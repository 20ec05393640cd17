#include "ui/kit/views/overlay.h"

#include <QTransform>

namespace seedbed::ui {

Position positionOf(const Table& hits, std::size_t row) {
    return {hits["x"].values<float>()[row], hits["y"].values<float>()[row], hits["z"].values<float>()[row]};
}

QPointF project(Position position, Projection projection, Beam beam) {
    if (projection == Projection::XY)
        return {position.x, position.y};
    return {position.z, shared::radiusOf(position.x - beam.x, position.y - beam.y)};
}

Overlay::Overlay(Beam beam, Ink ink, const QString& name, double width)
    : m_beam(beam), m_lines{Lines{name, ink, width}, Lines{{}, ink, width}} {}

void Overlay::addSegment(Position from, Position to) {
    for (const Projection projection : {Projection::RZ, Projection::XY})
        m_lines.at(static_cast<std::size_t>(projection))
            .segments.emplace_back(project(from, projection, m_beam), project(to, projection, m_beam));
}

void Overlay::addRing(Position centre) {
    for (const Projection projection : {Projection::RZ, Projection::XY})
        m_lines.at(static_cast<std::size_t>(projection)).rings.push_back(project(centre, projection, m_beam));
}

QTransform pixelsOf(const Viewport& viewport) {
    return QTransform::fromScale(viewport.width / (double{viewport.right} - viewport.left),
                                 viewport.height / (double{viewport.bottom} - viewport.top))
        .translate(-viewport.left, -viewport.top);
}

} // namespace seedbed::ui
