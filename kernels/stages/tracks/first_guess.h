// Where the filter starts: parameters from three hits, and errors so wide that they count for nothing.
#pragma once

#include "kernels/stages/tracks/track_hit.h"

SHARED_BEGIN

/// The helix through three hits in their order of flight, at the first. Without a field it is the line through the
/// first and the last, with the q/pT that is assumed. Hits that coincide across the beam give NaN.
SHARED TrackPoint helixThrough(GLOBAL const TrackHit* first, GLOBAL const TrackHit* middle, GLOBAL const TrackHit* last,
                               FieldView field, float assumedQOverPt) {
    const float dx = last->x - first->x;
    const float dy = last->y - first->y;
    const float chord = sqrt(dx * dx + dy * dy);
    TrackPoint point = {first->x,       first->y, first->z, dx / chord, dy / chord, (last->z - first->z) / chord,
                        assumedQOverPt, 0.0f};
    if (field.grid.central == 0.0f)
        return point;

    // The angle between the chord and the track at either end is the one by which the way turns at the middle hit.
    const float ahead = aheadOf(point, middle->x, middle->y);
    const float left = leftOf(point, middle->x, middle->y);
    const float legs = sqrt((squared(ahead) + squared(left)) * (squared(chord - ahead) + squared(left)));
    const float sine = atMost(atLeast(-left * chord / legs, -0.99f), 0.99f);
    const float cosine = sqrt(1.0f - squared(sine));
    const float curvature = 2.0f * sine / chord;

    TrackPoint halfway = point;
    halfway.x = middle->x;
    halfway.y = middle->y;
    point.bending = bendingIn(fieldAt(field, middle->x, middle->y, middle->z), halfway);
    point.qOverPt = point.bending != 0.0f ? curvature / point.bending : assumedQOverPt;
    point.cosPhi = halfway.cosPhi * cosine + halfway.sinPhi * sine;
    point.sinPhi = halfway.sinPhi * cosine - halfway.cosPhi * sine;
    point.cotTheta = (last->z - first->z) / (2.0f * pathOfTurn(curvature, 0.5f * chord, cosine));
    return point;
}

/// The errors of widenErrors are about so many times the true ones.
#define WIDENING 5.0f

/// Errors for a guess from these two hits and those between: far wider than scattering and their resolutions can have
/// made it wrong, and yet narrow enough for floats. Fills one for each TrackParameter.
SHARED void widenErrors(TrackPoint guess, GLOBAL const TrackHit* one, GLOBAL const TrackHit* other, FieldView field,
                        float* sigmas) {
    const float spanSquared = squared(other->x - one->x) + squared(other->y - one->y);
    const float across = (one->varianceU + other->varianceU) / spanSquared;
    const float along =
        (one->varianceZ + other->varianceZ + (one->varianceW + other->varianceW) * squared(guess.cotTheta)) /
        spanSquared;
    const float scattered = squared(0.02f + 0.005f * fabs(guess.qOverPt));
    sigmas[TrackOffset] = 100.0f;
    sigmas[TrackZ] = 100.0f;
    sigmas[TrackPhi] = sqrt(scattered + 100.0f * across);
    sigmas[TrackCotTheta] = sqrt(scattered * steepnessOf(guess) + 25.0f * along);
    // Not the guess's own bending, which passes through 0 where a forward track leaves a coil.
    const float bending = CURVATURE_PER_TESLA * field.grid.central;
    sigmas[TrackQOverPt] =
        bending == 0.0f
            ? 0.0f
            : sqrt(squared(0.3f + 0.1f * fabs(guess.qOverPt)) + 400.0f * across / (spanSquared * squared(bending)));
}

SHARED_END
