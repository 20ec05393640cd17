#pragma once

#include <cmath>

namespace seedbed {

/// pT in GeV is this, times the field in T, times the radius of curvature in mm.
constexpr double ptPerTeslaMm = 0.000299792458;

/// In mm, with x and y measured from the beam.
struct SpacePoint {
    double x = 0;
    double y = 0;
    double z = 0;
};

inline double distanceBetween(SpacePoint one, SpacePoint other) {
    const double dx = other.x - one.x, dy = other.y - one.y, dz = other.z - one.z;
    return std::sqrt(dx * dx + dy * dy + dz * dz);
}

double distanceFromLine(SpacePoint point, SpacePoint from, SpacePoint to);

/// A track around z, which may be straight. It judges the truth, so it shares no code with the seeder.
class ThreePointHelix {
public:
    /// Through all three across the beam, and through the outer two along it. Each step is under half a turn.
    ThreePointHelix(SpacePoint first, SpacePoint middle, SpacePoint last);

    /// In 1/mm, positive for a track that turns towards rising φ.
    double curvature() const { return m_curvature; }
    /// The angle to the beam.
    double theta() const;
    double eta() const;
    /// How far its direction turns from the first point to the last, without a sign.
    double turn() const;

    /// Where it passes nearest to the beam.
    struct Perigee {
        double d0 = 0; ///< positive where it passes on the beam's left
        double z = 0;
        double phi = 0;
    };
    Perigee perigee() const;

    /// For a point within half a turn of the first.
    double distanceTo(SpacePoint point) const;

private:
    /// Where a point lies, seen along the beam.
    struct Offset {
        double along = 0; ///< the path from the first point
        double across = 0;
    };
    Offset offsetOf(SpacePoint point) const;

    SpacePoint m_first;
    double m_curvature = 0;
    double m_phi = 0;  ///< of the direction at the first point
    double m_path = 0; ///< across the beam, from the first point to the last
    double m_rise = 0; ///< in z, between the same
};

} // namespace seedbed
