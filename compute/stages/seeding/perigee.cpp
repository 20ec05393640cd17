#include "compute/stages/seeding/perigee.h"

#include "kernels/base/core/elementary.h"

#include <utility>

namespace seedbed {
namespace {

// A vector across the beam is a complex number here, so that a product turns it.
struct Planar {
    double x;
    double y;

    double squared() const { return x * x + y * y; }
    double length() const { return std::sqrt(squared()); }
    float angle() const { return shared::azimuthOf(static_cast<float>(x), static_cast<float>(y)); }
    /// In the frame whose x axis points along `axis`, and times its length.
    Planar seenAlong(Planar axis) const { return {x * axis.x + y * axis.y, y * axis.x - x * axis.y}; }
};

Planar chordBetween(BeamPoint from, BeamPoint to) {
    return {to.x - from.x, to.y - from.y};
}

Planar unitVectorOf(Planar vector) {
    const double scale = 1 / vector.length();
    return {vector.x * scale, vector.y * scale};
}

/// A track at one of its hits.
struct LocalHelix {
    BeamPoint at;
    Planar heading;   ///< of unit length
    double curvature; ///< positive turns left
    double cotTheta;
};

LocalHelix lineThrough(BeamPoint inner, BeamPoint outer) {
    const Planar chord = chordBetween(inner, outer);
    return {inner, unitVectorOf(chord), 0, (outer.z - inner.z) / chord.length()};
}

/// θ comes from the inner two hits, between which the track has scattered least.
LocalHelix helixThrough(BeamPoint inner, BeamPoint middle, BeamPoint outer) {
    // A chord leaves the tangent by the angle under which the circle's third point sees it.
    const Planar halfTurn = unitVectorOf(chordBetween(middle, outer).seenAlong(chordBetween(inner, outer)));
    if (halfTurn.y == 0)
        return lineThrough(inner, middle);
    const Planar chord = chordBetween(inner, middle);
    const double curvature = 2 * halfTurn.y / chord.length();
    const double arc = 2 * halfTurn.angle() / curvature;
    return {inner, unitVectorOf(chord).seenAlong(halfTurn), curvature, (middle.z - inner.z) / arc};
}

/// It does not go by way of the circle's centre, which for a stiff track is too far off to keep the digits.
Perigee perigeeOf(const LocalHelix& track) {
    const Planar place = Planar{track.at.x, track.at.y}.seenAlong(track.heading);
    const Planar turn{1 + track.curvature * place.y, track.curvature * place.x}; // since the perigee
    const double arc = track.curvature == 0 ? place.x : turn.angle() / track.curvature;
    const double d0 = (2 * place.y + track.curvature * place.squared()) / (1 + turn.length());
    return {.phi = track.heading.seenAlong(turn).angle(),
            .eta = shared::pseudorapidityOf(1, static_cast<float>(track.cotTheta)),
            .d0 = static_cast<float>(std::abs(d0)),
            .z0 = static_cast<float>(track.at.z - arc * track.cotTheta)};
}

} // namespace

Perigee perigeeThrough(BeamPoint first, BeamPoint middle, BeamPoint last, double fieldTesla) {
    // A chain can run inwards, as one does that flies towards −z through discs.
    if (Planar{last.x, last.y}.squared() < Planar{first.x, first.y}.squared())
        std::swap(first, last);
    const LocalHelix track = fieldTesla == 0 ? lineThrough(first, last) : helixThrough(first, middle, last);
    if (!std::isfinite(track.cotTheta)) // it flies along the beam
        return {};
    Perigee perigee = perigeeOf(track);
    if (track.curvature != 0)
        perigee.charge = (track.curvature < 0) == (fieldTesla > 0) ? 1 : -1;
    return perigee;
}

} // namespace seedbed
