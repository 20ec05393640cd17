// The Kalman filter's update. A hit measures the offset and the z of a track, in the upright plane through that hit.
// The state may lie a few mm from there, so all the hits in a layer's depth are tried without moving it.
#pragma once

#include "kernels/stages/tracks/track_hit.h"

SHARED_BEGIN

/// Of an offset and a z.
typedef struct PlaneCovariance {
    float offset;
    float cross;
    float z;
} PlaneCovariance;

/// A hit minus a state's prediction of it.
typedef struct HitResidual {
    float offset;
    float z;
    float lead; ///< the path from the state to the hit's plane
    PlaneCovariance ofHit;
    PlaneCovariance weight; ///< the inverse of the hit's and the prediction's covariances together
    float determinant;      ///< of those together
    float projection;       ///< the area in the plane that a unit of the layer's area covers
    float chi2;             ///< infinite if rounding has left the covariance unsound
} HitResidual;

/// The covariance of a state's offset and z, a path further on.
SHARED PlaneCovariance predictedCovariance(const TrackState* state, float lead) {
    const float* offset = state->covariance[TrackOffset];
    const float* z = state->covariance[TrackZ];
    const float* phi = state->covariance[TrackPhi];
    const float* cotTheta = state->covariance[TrackCotTheta];
    const PlaneCovariance predicted = {offset[TrackOffset] + lead * (2.0f * offset[TrackPhi] + lead * phi[TrackPhi]),
                                       offset[TrackZ] +
                                           lead * (offset[TrackCotTheta] + z[TrackPhi] + lead * phi[TrackCotTheta]),
                                       z[TrackZ] + lead * (2.0f * z[TrackCotTheta] + lead * cotTheta[TrackCotTheta])};
    return predicted;
}

SHARED HitResidual residualOf(const TrackState* state, GLOBAL const TrackHit* hit) {
    const TrackPoint point = state->point;
    const float ahead = aheadOf(point, hit->x, hit->y);
    const float turn = ahead * curvatureAt(point);
    HitResidual residual;
    residual.lead = ahead * (1.0f + squared(turn) * (1.0f / 6));
    residual.offset = leftOf(point, hit->x, hit->y) - 0.5f * turn * ahead;
    residual.z = hit->z - point.z - residual.lead * point.cotTheta;

    // The direction of flight at the hit, in w and u. An error along that direction shows as one of z.
    const float cosPhi = point.cosPhi - turn * point.sinPhi;
    const float sinPhi = point.sinPhi + turn * point.cosPhi;
    const float inW = hit->wx * cosPhi + hit->wy * sinPhi;
    const float inU = hit->wx * sinPhi - hit->wy * cosPhi;
    const float alongFlight = hit->varianceU * squared(inU) + hit->varianceW * squared(inW);
    residual.ofHit.offset = hit->varianceU * squared(inW) + hit->varianceW * squared(inU);
    residual.ofHit.cross = (hit->varianceW - hit->varianceU) * inU * inW * point.cotTheta;
    residual.ofHit.z = hit->varianceZ + alongFlight * squared(point.cotTheta);
    residual.projection = fabs(hit->isOnDisc ? point.cotTheta : inW);

    const PlaneCovariance predicted = predictedCovariance(state, residual.lead);
    const PlaneCovariance sum = {predicted.offset + residual.ofHit.offset, predicted.cross + residual.ofHit.cross,
                                 predicted.z + residual.ofHit.z};
    residual.determinant = sum.offset * sum.z - squared(sum.cross);
    const float inverse = 1.0f / residual.determinant;
    const PlaneCovariance weight = {sum.z * inverse, -sum.cross * inverse, sum.offset * inverse};
    const float chi2 = residual.offset * (weight.offset * residual.offset + 2.0f * weight.cross * residual.z) +
                       weight.z * squared(residual.z);
    residual.weight = weight;
    residual.chi2 = (residual.determinant > 0.0f) & (sum.offset > 0.0f) ? atMost(chi2, INFINITY) : INFINITY;
    return residual;
}

/// Adds a vector of TrackParameterCount changes.
SHARED TrackPoint changedBy(TrackPoint point, const float* change) {
    const float cosPhi = point.cosPhi - change[TrackPhi] * point.sinPhi;
    const float sinPhi = point.sinPhi + change[TrackPhi] * point.cosPhi;
    const float scale = 1.0f / sqrt(squared(cosPhi) + squared(sinPhi));
    const TrackPoint changed = {point.x - change[TrackOffset] * point.sinPhi,
                                point.y + change[TrackOffset] * point.cosPhi,
                                point.z + change[TrackZ],
                                cosPhi * scale,
                                sinPhi * scale,
                                point.cotTheta + change[TrackCotTheta],
                                point.qOverPt + change[TrackQOverPt],
                                point.bending};
    return changed;
}

/// K: the change of a state for each unit of a residual's offset, and of its z.
typedef struct KalmanGain {
    float offset[TrackParameterCount];
    float z[TrackParameterCount];
} KalmanGain;

/// Takes a hit into a state, given their residual. Its χ² must be finite.
SHARED KalmanGain updateState(TrackState* state, HitResidual residual) {
    float withOffset[TrackParameterCount]; // C Hᵀ
    float withZ[TrackParameterCount];
    KalmanGain gain;
    float change[TrackParameterCount];
    UNROLL
    for (int i = 0; i < TrackParameterCount; ++i) {
        withOffset[i] = state->covariance[i][TrackOffset] + residual.lead * state->covariance[i][TrackPhi];
        withZ[i] = state->covariance[i][TrackZ] + residual.lead * state->covariance[i][TrackCotTheta];
        gain.offset[i] = withOffset[i] * residual.weight.offset + withZ[i] * residual.weight.cross;
        gain.z[i] = withOffset[i] * residual.weight.cross + withZ[i] * residual.weight.z;
        change[i] = gain.offset[i] * residual.offset + gain.z[i] * residual.z;
    }
    state->point = changedBy(state->point, change);

    // C − K H C would cancel to noise where the hit is far sharper than the prediction. So the two measured columns
    // come from the identity C' Hᵀ = K V, which only multiplies. It needs the other columns first.
    UNROLL
    for (int i = TrackParameterCount - 1; i >= 0; --i) {
        float* row = state->covariance[i];
        UNROLL
        for (int j = TrackPhi; j <= i; ++j)
            row[j] -= gain.offset[i] * withOffset[j] + gain.z[i] * withZ[j];
        UNROLL
        for (int j = i + 1; j < TrackParameterCount; ++j)
            row[j] = state->covariance[j][i];
        if (i >= TrackZ)
            row[TrackZ] = gain.offset[i] * residual.ofHit.cross + gain.z[i] * residual.ofHit.z -
                          residual.lead * row[TrackCotTheta];
        row[TrackOffset] =
            gain.offset[i] * residual.ofHit.offset + gain.z[i] * residual.ofHit.cross - residual.lead * row[TrackPhi];
    }
    return gain;
}

SHARED_END
