#include "ui/kit/views/overlay.h"

#include <QTransform>

#include <algorithm>

namespace seedbed::ui {

Position positionOf(const Table& hits, std::size_t row) {
    return {hits["x"].values<float>()[row], hits["y"].values<float>()[row], hits["z"].values<float>()[row]};
}

QPointF project(Position position, Projection projection, Beam beam) {
    if (projection == Projection::XY)
        return {position.x, position.y};
    return {position.z, shared::radiusOf(position.x - beam.x, position.y - beam.y)};
}

Overlay::Overlay(Beam beam, Ink ink, const QString& name, double width) : m_beam(beam), m_style{name, ink, width} {}

Lines Overlay::seenAs(const std::function<QPointF(Position)>& flattened) const {
    Lines lines = m_style;
    for (const auto& [from, to] : m_segments)
        lines.segments.emplace_back(flattened(from), flattened(to));
    std::ranges::transform(m_rings, std::back_inserter(lines.rings), flattened);
    return lines;
}

Lines Overlay::seenIn(Projection projection) const {
    return seenAs([&](Position position) { return project(position, projection, m_beam); });
}

QTransform pixelsOf(const Viewport& viewport) {
    return QTransform::fromScale(viewport.width / (double{viewport.right} - viewport.left),
                                 viewport.height / (double{viewport.bottom} - viewport.top))
        .translate(-viewport.left, -viewport.top);
}

} // namespace seedbed::ui
