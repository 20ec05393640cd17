// A seed's track parameters. They are worked out in doubles, since a stiff track's bend is in the last digits.
#pragma once

#include "kernels/base/core/elementary.h"
#include "kernels/base/core/wide.h"
#include "kernels/stages/seeding/seed.h"

SHARED_BEGIN

/// A vector across the beam. It is a complex number here, so that a product turns it.
typedef struct Transverse {
    Wide x;
    Wide y;
} Transverse;

/// A position whose x and y are measured from the beam.
typedef struct BeamPoint {
    Transverse across;
    Wide z;
} BeamPoint;

/// A track at one of its hits.
typedef struct LocalHelix {
    BeamPoint at;
    Transverse heading; ///< of unit length
    Wide curvature;     ///< positive turns left
    Wide cotTheta;
} LocalHelix;

/// A track where it passes closest to the beam. What the hits do not show is NaN.
typedef struct Perigee {
    float phi;
    float eta;
    float d0; ///< a distance, without a sign
    float z0;
    float charge; ///< ±1, from the way it bends
} Perigee;

SHARED Wide squaredLengthOf(Transverse v) {
    return plus(times(v.x, v.x), times(v.y, v.y));
}

SHARED Wide lengthOf(Transverse v) {
    return squareRoot(squaredLengthOf(v));
}

SHARED float angleOf(Transverse v) {
    return azimuthOf(narrowed(v.x), narrowed(v.y));
}

/// In the frame whose x axis points along `axis`, and times its length.
SHARED Transverse seenAlong(Transverse v, Transverse axis) {
    const Transverse seen = {plus(times(v.x, axis.x), times(v.y, axis.y)),
                             minus(times(v.y, axis.x), times(v.x, axis.y))};
    return seen;
}

SHARED Transverse unitVectorOf(Transverse v) {
    const Wide scale = over(widened(1.0f), lengthOf(v));
    const Transverse unit = {times(v.x, scale), times(v.y, scale)};
    return unit;
}

SHARED Transverse chordBetween(BeamPoint from, BeamPoint to) {
    const Transverse chord = {minus(to.across.x, from.across.x), minus(to.across.y, from.across.y)};
    return chord;
}

SHARED LocalHelix lineThrough(BeamPoint inner, BeamPoint outer) {
    const Transverse chord = chordBetween(inner, outer);
    const LocalHelix line = {inner, unitVectorOf(chord), widened(0.0f), over(minus(outer.z, inner.z), lengthOf(chord))};
    return line;
}

/// θ comes from the inner two hits, between which the track has scattered least.
SHARED LocalHelix helixThrough(BeamPoint inner, BeamPoint middle, BeamPoint outer) {
    // A chord leaves the tangent by the angle under which the circle's third point sees it.
    const Transverse halfTurn = unitVectorOf(seenAlong(chordBetween(middle, outer), chordBetween(inner, outer)));
    if (isZero(halfTurn.y))
        return lineThrough(inner, middle);
    const Transverse chord = chordBetween(inner, middle);
    const Wide curvature = over(plus(halfTurn.y, halfTurn.y), lengthOf(chord));
    const Wide arc = over(widened(2.0f * angleOf(halfTurn)), curvature);
    const LocalHelix helix = {inner, seenAlong(unitVectorOf(chord), halfTurn), curvature,
                              over(minus(middle.z, inner.z), arc)};
    return helix;
}

/// It does not go by way of the circle's centre, which for a stiff track is too far off to keep the digits.
SHARED Perigee perigeeOf(LocalHelix track, float fieldTesla) {
    const float unknown = as_float(QUIET_NAN_BITS);
    Perigee perigee = {unknown, unknown, unknown, unknown, unknown};
    if (!isFinite(track.cotTheta)) // it flies along the beam
        return perigee;
    const Wide one = widened(1.0f), curvature = track.curvature;
    const Transverse place = seenAlong(track.at.across, track.heading);
    const Transverse turn = {plus(one, times(curvature, place.y)), times(curvature, place.x)}; // since the perigee
    const Wide arc = isZero(curvature) ? place.x : over(widened(angleOf(turn)), curvature);
    const Wide offset = plus(plus(place.y, place.y), times(curvature, squaredLengthOf(place)));
    perigee.phi = angleOf(seenAlong(track.heading, turn));
    perigee.eta = pseudorapidityOf(1.0f, narrowed(track.cotTheta));
    perigee.d0 = fabs(narrowed(over(offset, plus(one, lengthOf(turn)))));
    perigee.z0 = narrowed(minus(track.at.z, times(arc, track.cotTheta)));
    if (!isZero(curvature))
        perigee.charge = isLess(curvature, widened(0.0f)) == (fieldTesla > 0.0f) ? 1.0f : -1.0f;
    return perigee;
}

/// The helix through three hits in their order along a track, which flies from the end that is nearer to the beam.
/// Without a field, the line through the two ends.
SHARED Perigee perigeeThrough(BeamPoint first, BeamPoint middle, BeamPoint last, float fieldTesla) {
    // A chain can run inwards, as one does that flies towards −z through discs.
    const bool inwards = isLess(squaredLengthOf(last.across), squaredLengthOf(first.across));
    const BeamPoint inner = inwards ? last : first, outer = inwards ? first : last;
    return perigeeOf(fieldTesla == 0.0f ? lineThrough(inner, outer) : helixThrough(inner, middle, outer), fieldTesla);
}

SHARED BeamPoint beamPointOf(GLOBAL const float* x, GLOBAL const float* y, GLOBAL const float* z, Beam beam, uint row) {
    const BeamPoint point = {{minus(widened(x[row]), widened(beam.x)), minus(widened(y[row]), widened(beam.y))},
                             widened(z[row])};
    return point;
}

/// A chain is taken by its first, middle and last hit, since neighbouring rows show little of a bend.
SHARED Perigee perigeeOfSeed(Seed seed, GLOBAL const uint* nextInChain, GLOBAL const float* x, GLOBAL const float* y,
                             GLOBAL const float* z, Beam beam, float fieldTesla) {
    for (uint length = 4; length <= seed.length && nextInChain; ++length) {
        seed.top = nextInChain[seed.top];
        if (length % 2 == 1)
            seed.middle = nextInChain[seed.middle];
    }
    return perigeeThrough(beamPointOf(x, y, z, beam, seed.bottom), beamPointOf(x, y, z, beam, seed.middle),
                          beamPointOf(x, y, z, beam, seed.top), fieldTesla);
}

SHARED_END
