// A particle's flight through a uniform field and thin material. It is written apart from the seeding's and the
// tracker's formulas, and shares none of their constants, so that it can test them.
#pragma once

#include "kernels/input/simulate/draws.h"

SHARED_BEGIN

#define FLIGHT_GEV_PER_TESLA_MM 0.000299792458f
#define FLIGHT_HIGHLAND_GEV 0.0136f
/// The cosine to a barrel's normal, across the beam, below which a particle counts as turning back.
#define FLIGHT_LEAST_APPROACH 0.3f

/// A point on a helix. Paths are measured across the field.
typedef struct Flight {
    float x;
    float y;
    float z;
    Heading heading;
    float cotTheta;
    float curvature; ///< positive turns left
} Flight;

SHARED float outwardsOf(Flight flight) {
    return flight.x * flight.heading.x + flight.y * flight.heading.y;
}

/// p / pT.
SHARED float secantOf(Flight flight) {
    return sqrt(1.0f + flight.cotTheta * flight.cotTheta);
}

/// For up to half a turn.
SHARED Flight flownBy(Flight flight, float path) {
    const float halfTurn = 0.5f * flight.curvature * path;
    const float chord = path * sineRatioOf(halfTurn);
    const Heading byHalf = headingAt(halfTurn);
    const Heading middle = turnedBy(flight.heading, byHalf);
    flight.x += chord * middle.x;
    flight.y += chord * middle.y;
    flight.z += path * flight.cotTheta;
    flight.heading = turnedBy(middle, byHalf);
    return flight;
}

/// atan(t) / t.
SHARED float arcTangentRatioOf(float t) {
    const float q = t * t;
    return q < 0.02f ? 1.0f + q * (-1.0f / 3.0f + q * (1.0f / 5.0f - q * (1.0f / 7.0f))) : azimuthOf(1.0f, t) / t;
}

/// To where it crosses this radius outwards, or infinity. r² is a quadratic in the tangent of half the angle turned.
SHARED float flightToRadius(Flight flight, float radius) {
    const float gap = radius * radius - flight.x * flight.x - flight.y * flight.y;
    const float outwards = outwardsOf(flight);
    const float leftwards = flight.y * flight.heading.x - flight.x * flight.heading.y;
    const float square = 1.0f + flight.curvature * (leftwards - 0.25f * gap * flight.curvature);
    const float discriminant = square * gap + outwards * outwards;
    const float divisor = discriminant > 0.0f ? outwards + sqrt(discriminant) : 0.0f;
    if (!(divisor > 0.0f))
        return INFINITY;
    const float straight = gap / divisor;
    return straight * arcTangentRatioOf(0.5f * flight.curvature * straight);
}

/// Flies on to the plane that touches this radius where its normal points. The sine of the angle to the normal changes
/// in proportion to the way along it. False if the particle would graze the plane.
SHARED bool flyToPlane(Flight* flight, Heading normal, float radius) {
    const Heading back = {normal.x, -normal.y};
    const Heading before = turnedBy(flight->heading, back);
    const float ahead = radius - flight->x * normal.x - flight->y * normal.y;
    const float sine = before.y + flight->curvature * ahead;
    const float cosineSquared = 1.0f - sine * sine;
    if (!(before.x > FLIGHT_LEAST_APPROACH && cosineSquared > FLIGHT_LEAST_APPROACH * FLIGHT_LEAST_APPROACH))
        return false;
    const Heading after = {sqrt(cosineSquared), sine};
    const float slope = (before.y + after.y) / (before.x + after.x);
    const float chord = ahead * sqrt(1.0f + slope * slope);
    const float halfSine = 0.5f * flight->curvature * chord;
    const float halfCosine = sqrt(1.0f - halfSine * halfSine);
    flight->x += ahead * (normal.x - slope * normal.y);
    flight->y += ahead * (normal.y + slope * normal.x);
    flight->z += chord / halfCosine * arcTangentRatioOf(halfSine / halfCosine) * flight->cotTheta;
    flight->heading = turnedBy(after, normal);
    return true;
}

/// Highland's width of the scattering angle in one plane, after so many radiation lengths along the path.
SHARED float highlandAngleOf(float radiationLengths, float betaP) {
    const float correction = 1.0f + 0.038f * logarithmOf(radiationLengths);
    return correction > 0.0f ? FLIGHT_HIGHLAND_GEV / betaP * sqrt(radiationLengths) * correction : 0.0f;
}

/// Turns the direction by two small angles: to the left, and towards +z. The momentum keeps its size, so pT changes.
SHARED Flight deflectedBy(Flight flight, float leftwards, float forwards) {
    const float secant = secantOf(flight);
    const float ahead = 1.0f - forwards * flight.cotTheta;
    const float aside = leftwards * secant;
    const float across = radiusOf(ahead, aside);
    const Heading by = {ahead / across, aside / across};
    flight.heading = turnedBy(flight.heading, by);
    flight.cotTheta = (flight.cotTheta + forwards) / across;
    flight.curvature *= secantOf(flight) / secant;
    return flight;
}

SHARED_END
