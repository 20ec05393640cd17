#pragma once

#include "compute/input/dataset/dataset.h"
#include "ui/kit/views/plot_content.h"

#include <array>
#include <functional>

namespace seedbed::ui {

struct Position {
    float x = 0;
    float y = 0;
    float z = 0;
};

/// From a table's `x`, `y` and `z`.
Position positionOf(const Table& hits, std::size_t row);
QPointF project(Position position, Projection projection, Beam beam);

/// From data to the pixels of a picture.
QTransform pixelsOf(const Viewport& viewport);

/// Marks in space, as each event display sees them.
class Overlay {
public:
    /// A name gives it a line in the legend.
    Overlay(Beam beam, Ink ink, const QString& name = {}, double width = 1);

    void addSegment(Position from, Position to) { m_segments.push_back({from, to}); }
    void addRing(Position centre) { m_rings.push_back(centre); }
    bool isEmpty() const { return m_segments.empty() && m_rings.empty(); }

    Lines seenIn(Projection projection) const;
    Lines seenAs(const std::function<QPointF(Position)>& flattened) const;

private:
    Beam m_beam;
    Lines m_style;
    std::vector<std::array<Position, 2>> m_segments;
    std::vector<Position> m_rings;
};

} // namespace seedbed::ui
