// What the Kalman filter knows of a track at one place. x and y are measured from the beam, in all of this folder.
//
// Errors are taken in the upright plane across the track, and not on a sensor, so barrels and discs share all the code.
// A path is a length in the x–y plane, and negative against the direction of flight.
#pragma once

#include "kernels/base/core/polar.h"

SHARED_BEGIN

/// The factor that turns a path into one along the flight, or against it.
#define OUTWARD 1.0f
#define INWARD (-1.0f)

typedef struct TrackPoint {
    float x;
    float y;
    float z;
    float cosPhi; ///< with the next, the direction of flight across the beam
    float sinPhi;
    float cotTheta;
    float qOverPt; ///< without a field, one over the pT that is assumed for scattering
    float bending; ///< the curvature for each unit of qOverPt, in the field nearby; a positive curvature turns left
} TrackPoint;
SHARED_SIZE(TrackPoint, 32);

/// The rows of a covariance. The offset is to the left of the direction of flight.
enum TrackParameter { TrackOffset, TrackZ, TrackPhi, TrackCotTheta, TrackQOverPt, TrackParameterCount };

typedef struct TrackState {
    TrackPoint point;
    float covariance[TrackParameterCount][TrackParameterCount];
} TrackState;

SHARED float squared(float value) {
    return value * value;
}

/// These two give the limit for NaN. The languages' own min and max disagree about that.
SHARED float atLeast(float value, float limit) {
    return value > limit ? value : limit;
}

SHARED float atMost(float value, float limit) {
    return value < limit ? value : limit;
}

SHARED float curvatureAt(TrackPoint point) {
    return point.bending * point.qOverPt;
}

/// 1 / sin²θ, which is also (p / pT)².
SHARED float steepnessOf(TrackPoint point) {
    return 1.0f + squared(point.cotTheta);
}

/// How far a place lies ahead of a point, along its direction across the beam.
SHARED float aheadOf(TrackPoint point, float x, float y) {
    return (x - point.x) * point.cosPhi + (y - point.y) * point.sinPhi;
}

/// How far it lies to the left.
SHARED float leftOf(TrackPoint point, float x, float y) {
    return (y - point.y) * point.cosPhi - (x - point.x) * point.sinPhi;
}

/// A state whose errors are not correlated. `sigmas` has one for each TrackParameter.
SHARED TrackState stateWithErrors(TrackPoint point, const float* sigmas) {
    TrackState state;
    state.point = point;
    UNROLL
    for (int i = 0; i < TrackParameterCount; ++i) {
        UNROLL
        for (int j = 0; j < TrackParameterCount; ++j)
            state.covariance[i][j] = i == j ? squared(sigmas[i]) : 0.0f;
    }
    return state;
}

/// Adds to an entry off the diagonal, and to its mirror image.
SHARED void addCovariance(TrackState* state, enum TrackParameter one, enum TrackParameter other, float amount) {
    state->covariance[one][other] += amount;
    state->covariance[other][one] = state->covariance[one][other];
}

SHARED_END
