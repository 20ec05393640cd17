#include "compute/input/true_tracks/helix.h"

#include <algorithm>
#include <numbers>

namespace seedbed {
namespace {

double chordBetween(SpacePoint one, SpacePoint other) {
    const double dx = other.x - one.x, dy = other.y - one.y;
    return std::sqrt(dx * dx + dy * dy);
}

double arcOver(double chord, double curvature) {
    return curvature == 0 ? chord : 2 * std::asin(std::clamp(curvature * chord / 2, -1.0, 1.0)) / curvature;
}

} // namespace

double distanceFromLine(SpacePoint point, SpacePoint from, SpacePoint to) {
    const SpacePoint step{to.x - from.x, to.y - from.y, to.z - from.z};
    const double share = ((point.x - from.x) * step.x + (point.y - from.y) * step.y + (point.z - from.z) * step.z) /
                         (step.x * step.x + step.y * step.y + step.z * step.z);
    return distanceBetween(point, {from.x + share * step.x, from.y + share * step.y, from.z + share * step.z});
}

ThreePointHelix::ThreePointHelix(SpacePoint first, SpacePoint middle, SpacePoint last)
    : m_first(first), m_rise(last.z - first.z) {
    const double inner = chordBetween(first, middle), outer = chordBetween(middle, last);
    const double cross = (middle.x - first.x) * (last.y - first.y) - (middle.y - first.y) * (last.x - first.x);
    m_curvature = cross == 0 ? 0 : 2 * cross / (inner * outer * chordBetween(first, last));
    const double innerArc = arcOver(inner, m_curvature);
    m_phi = std::atan2(middle.y - first.y, middle.x - first.x) - m_curvature * innerArc / 2;
    m_path = innerArc + arcOver(outer, m_curvature);
}

double ThreePointHelix::theta() const {
    return std::atan2(m_path, m_rise);
}

double ThreePointHelix::eta() const {
    return std::asinh(m_rise / m_path);
}

double ThreePointHelix::turn() const {
    return std::abs(m_curvature) * m_path;
}

ThreePointHelix::Perigee ThreePointHelix::perigee() const {
    const auto [along, across] = offsetOf({});
    return {across, m_first.z + m_rise * along / m_path,
            std::remainder(m_phi + m_curvature * along, 2 * std::numbers::pi)};
}

double ThreePointHelix::distanceTo(SpacePoint point) const {
    const auto [along, across] = offsetOf(point);
    const double inRz = ((point.z - m_first.z) * m_path - m_rise * along) / std::hypot(m_path, m_rise);
    return std::hypot(across, inRz);
}

ThreePointHelix::Offset ThreePointHelix::offsetOf(SpacePoint point) const {
    const double dx = point.x - m_first.x, dy = point.y - m_first.y, k = m_curvature;
    const double ahead = dx * std::cos(m_phi) + dy * std::sin(m_phi),
                 left = dy * std::cos(m_phi) - dx * std::sin(m_phi);
    // These forms have no radius in them, and so hold as the track straightens.
    return {k == 0 ? ahead : std::atan2(k * ahead, 1 - k * left) / k,
            (k * (dx * dx + dy * dy) - 2 * left) / (1 + std::hypot(k * ahead, 1 - k * left))};
}

} // namespace seedbed
