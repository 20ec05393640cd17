#pragma once

#include "compute/input/dataset/dataset.h"
#include "ui/kit/views/plot_content.h"

#include <array>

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

/// Marks in space, as both event displays see them.
class Overlay {
public:
    /// A name gives it a line in the legend.
    Overlay(Beam beam, Ink ink, const QString& name = {}, double width = 1);

    void addSegment(Position from, Position to);
    void addRing(Position centre);
    const Lines& seenIn(Projection projection) const { return m_lines.at(static_cast<std::size_t>(projection)); }

private:
    Beam m_beam;
    std::array<Lines, 2> m_lines;
};

} // namespace seedbed::ui
