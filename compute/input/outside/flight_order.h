// The shape of a list of hits that came in any order.
#pragma once

#include "compute/base/table/table.h"
#include "kernels/base/core/polar.h"

#include <array>
#include <span>

namespace seedbed {

/// The positions in a table of hits, from the beam. A list is some of its rows.
class HitPositions {
public:
    HitPositions(const Table& hits, shared::Beam beam);

    std::array<double, 3> operator[](std::uint32_t row) const;

    /// Sorts a list by the distance from that of its two ends which is nearer to the beam. That is the order of flight
    /// in barrels and discs alike, for up to half a turn.
    void sortByFlight(std::span<std::uint32_t> list) const;

    /// Of a sorted list of three hits or more: the first, the one nearest to halfway, and the last.
    std::array<std::uint32_t, 3> spreadOver(std::span<const std::uint32_t> list) const;

    /// By how many radians such a list's dip changes at its middle hit, along the circle through those three.
    double kinkOf(std::span<const std::uint32_t> list) const;

    /// Whether such a list keeps its dip and does not turn back, as holds for any helix around the z axis.
    bool isSmooth(std::span<const std::uint32_t> list) const;

private:
    double distance(std::uint32_t one, std::uint32_t other) const;

    Column m_ids;
    Column m_x;
    Column m_y;
    Column m_z;
    shared::Beam m_beam;
};

} // namespace seedbed
