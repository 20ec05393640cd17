// The helix that a track would follow if the field stayed as it is at one point.
#pragma once

#include "kernels/stages/tracks/track_state.h"

SHARED_BEGIN

/// The path to a place that the helix never gets to.
#define UNREACHABLE INFINITY

/// The sine and cosine of an angle a, in forms that lose no digits as a track straightens.
typedef struct Arc {
    float angle;
    float forward;  ///< sin a / a
    float sideways; ///< (1 − cos a) / a²
    float lag;      ///< (a − sin a) / a³
} Arc;

/// By Taylor's series, which are as good as a float up to 0.8 rad, and good to 10⁻⁴ up to 2.
SHARED Arc arcOf(float angle) {
    const float q = angle * angle;
    const float lag = (1.0f / 6) - q * ((1.0f / 120) - q * ((1.0f / 5040) - q * (1.0f / 362880)));
    const float sideways = 0.5f - q * ((1.0f / 24) - q * ((1.0f / 720) - q * (1.0f / 40320)));
    const Arc arc = {angle, 1.0f - q * lag, sideways, lag};
    return arc;
}

SHARED float sineOfArc(Arc arc) {
    return arc.angle * arc.forward;
}

SHARED float cosineOfArc(Arc arc) {
    return 1.0f - arc.angle * arc.angle * arc.sideways;
}

/// `arc` is that of the path times the curvature.
SHARED TrackPoint alongHelix(TrackPoint point, float path, Arc arc) {
    const float ahead = path * arc.forward;
    const float left = path * arc.angle * arc.sideways;
    TrackPoint moved = point;
    moved.x += ahead * point.cosPhi - left * point.sinPhi;
    moved.y += ahead * point.sinPhi + left * point.cosPhi;
    moved.z += path * point.cotTheta;
    moved.cosPhi = cosineOfArc(arc) * point.cosPhi - sineOfArc(arc) * point.sinPhi;
    moved.sinPhi = cosineOfArc(arc) * point.sinPhi + sineOfArc(arc) * point.cosPhi;
    return moved;
}

/// The path along which the helix turns by atan2(curvature × length, base). It holds for a straight line too.
SHARED float pathOfTurn(float curvature, float length, float base) {
    const float opposite = curvature * length;
    if (!(fabs(opposite) < 0.25f * base))
        return azimuthOf(base, opposite) / curvature;
    const float straight = length / base;
    const float q = squared(curvature * straight);
    return straight * (1.0f - q * ((1.0f / 3) - q * (0.2f - q * ((1.0f / 7) - q * (1.0f / 9)))));
}

/// To where the helix passes closest to a place in the x–y plane, within half a turn either way.
SHARED float pathToClosest(TrackPoint point, float x, float y) {
    const float curvature = curvatureAt(point);
    return pathOfTurn(curvature, aheadOf(point, x, y), 1.0f - curvature * leftOf(point, x, y));
}

/// To where the helix crosses a radius on its way out. r² is a quadratic in the tangent of half the angle turned.
SHARED float pathToRadius(TrackPoint point, float radius) {
    const float curvature = curvatureAt(point);
    const float gap = squared(radius) - squared(point.x) - squared(point.y);
    const float outward = -aheadOf(point, 0.0f, 0.0f);
    const float leading = 1.0f - curvature * (leftOf(point, 0.0f, 0.0f) + 0.25f * curvature * gap);
    const float discriminant = squared(outward) + gap * leading;
    if (!(discriminant > 0.0f))
        return UNREACHABLE;
    const float base = outward + sqrt(discriminant);
    return base > 0.0f ? 2.0f * pathOfTurn(curvature, 0.5f * gap, base) : UNREACHABLE;
}

SHARED float pathToZ(TrackPoint point, float z) {
    return point.cotTheta != 0.0f ? (z - point.z) / point.cotTheta : UNREACHABLE;
}

SHARED_END
