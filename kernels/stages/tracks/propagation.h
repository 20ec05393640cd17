// Moves a state through the field, in helix steps that each take the field at their middle.
#pragma once

#include "kernels/stages/tracks/helix.h"
#include "kernels/stages/tracks/magnetic_field.h"

#ifdef __OPENCL_VERSION__
#define nullptr 0
#endif

SHARED_BEGIN

/// In rad. The series of an Arc are exact up to here.
#define WIDEST_STEP 0.7f
/// Only a track that circles for ever needs more, since no field's step is under a 200th of the detector's size.
#define MOST_STEPS 1000

/// The entries of one step's Jacobian that are neither 0 nor 1.
///
/// A change at the start also moves the track's end ahead, by `lead…`. Taking it back to the plane in which errors are
/// measured then changes its z and its φ.
typedef struct Transport {
    float offsetByOffset;
    float offsetByPhi;
    float offsetByQOverPt;
    float leadByOffset;
    float leadByPhi;
    float leadByQOverPt;
    float phiByQOverPt;
    float cotThetaByQOverPt;
    float path;
    float curvature;
    float cotTheta;
} Transport;

/// Multiplies a vector of TrackParameterCount changes by the Jacobian.
SHARED void transportVector(Transport by, float* change) {
    const float offset = change[TrackOffset];
    const float phi = change[TrackPhi];
    const float qOverPt = change[TrackQOverPt];
    const float lead = by.leadByOffset * offset + by.leadByPhi * phi + by.leadByQOverPt * qOverPt;
    const float dip = by.cotThetaByQOverPt * qOverPt;
    change[TrackOffset] = by.offsetByOffset * offset + by.offsetByPhi * phi + by.offsetByQOverPt * qOverPt;
    change[TrackZ] += by.path * (change[TrackCotTheta] + 0.5f * dip) - by.cotTheta * lead;
    change[TrackPhi] += by.phiByQOverPt * qOverPt - by.curvature * lead;
    change[TrackCotTheta] += dip;
}

/// The Jacobian of several steps, by its columns. A change of z stays as it is, and one of cot θ only adds `path` times
/// itself to z.
typedef struct Jacobian {
    float byOffset[TrackParameterCount];
    float byPhi[TrackParameterCount];
    float byQOverPt[TrackParameterCount];
    float path;
} Jacobian;

SHARED Jacobian unitJacobian(void) {
    Jacobian unit = {{0.0f}, {0.0f}, {0.0f}, 0.0f};
    unit.byOffset[TrackOffset] = unit.byPhi[TrackPhi] = unit.byQOverPt[TrackQOverPt] = 1.0f;
    return unit;
}

SHARED void extendJacobian(Jacobian* jacobian, Transport by) {
    transportVector(by, jacobian->byOffset);
    transportVector(by, jacobian->byPhi);
    transportVector(by, jacobian->byQOverPt);
    jacobian->path += by.path;
}

/// C becomes J C Jᵀ.
SHARED void transportCovariance(Transport by, TrackState* state) {
    UNROLL
    for (int i = 0; i < TrackParameterCount; ++i)
        transportVector(by, state->covariance[i]);
    UNROLL
    for (int j = 0; j < TrackParameterCount; ++j) {
        float column[TrackParameterCount];
        UNROLL
        for (int i = 0; i < TrackParameterCount; ++i)
            column[i] = state->covariance[i][j];
        transportVector(by, column);
        UNROLL
        for (int i = 0; i <= j; ++i)
            state->covariance[i][j] = state->covariance[j][i] = column[i];
    }
}

/// A kick of this variance in an angle, spread evenly over the path behind.
SHARED void addSpreadKick(TrackState* state, enum TrackParameter place, enum TrackParameter angle, float variance,
                          float path) {
    state->covariance[angle][angle] += variance;
    state->covariance[place][place] += variance * path * path * (1.0f / 3);
    addCovariance(state, place, angle, variance * path * 0.5f);
}

/// Where a field departs from its central value it is least known, in its direction as in its size.
SHARED void addFieldUncertainty(TrackState* state, FieldGrid grid, FieldValue value, float path) {
    const float doubt = grid.uncertainty * CURVATURE_PER_TESLA * (value.axial - grid.central);
    const float steepness = steepnessOf(state->point);
    const float variance = squared(doubt * state->point.qOverPt * path) * steepness;
    addSpreadKick(state, TrackOffset, TrackPhi, variance, path);
    addSpreadKick(state, TrackZ, TrackCotTheta, variance * steepness, path);
}

/// One step, over which the track turns by at most WIDEST_STEP.
SHARED Transport stepBy(TrackState* state, FieldView field, float path) {
    TrackPoint start = state->point;
    const TrackPoint middle = alongHelix(start, 0.5f * path, arcOf(0.5f * path * curvatureAt(start)));
    const FieldValue value = fieldAt(field, middle.x, middle.y, middle.z);
    start.bending = bendingIn(value, middle);

    // A radial field tilts the track, which changes its pT and not its p.
    const float tilt = -CURVATURE_PER_TESLA * value.radialPerR * leftOf(middle, 0.0f, 0.0f) * path;
    const float cotThetaByQOverPt = tilt * steepnessOf(start);
    const float cotThetaChange = cotThetaByQOverPt * start.qOverPt;
    const float qOverPtChange = tilt * start.cotTheta * squared(start.qOverPt);
    start.cotTheta += 0.5f * cotThetaChange;
    start.qOverPt += 0.5f * qOverPtChange;

    const Arc arc = arcOf(path * curvatureAt(start));
    const float turnByQOverPt = start.bending * path;
    const Transport transport = {.offsetByOffset = cosineOfArc(arc),
                                 .offsetByPhi = path * arc.forward,
                                 .offsetByQOverPt = turnByQOverPt * path * arc.sideways,
                                 .leadByOffset = sineOfArc(arc),
                                 .leadByPhi = path * arc.angle * arc.sideways,
                                 .leadByQOverPt = turnByQOverPt * path * arc.angle * arc.lag,
                                 .phiByQOverPt = turnByQOverPt,
                                 .cotThetaByQOverPt = cotThetaByQOverPt,
                                 .path = path,
                                 .curvature = curvatureAt(start),
                                 .cotTheta = start.cotTheta};
    transportCovariance(transport, state);
    state->point = alongHelix(start, path, arc);
    state->point.cotTheta += 0.5f * cotThetaChange;
    state->point.qOverPt += 0.5f * qOverPtChange;
    addFieldUncertainty(state, field.grid, value, path);
    return transport;
}

enum DestinationKind { ToRadius, ToZ, ToClosest };

typedef struct Destination {
    enum DestinationKind kind;
    float at; ///< the radius, the z, or the x of the place to pass closest to
    float y;
} Destination;

SHARED Destination destinationOf(enum DestinationKind kind, float at, float y) {
    const Destination destination = {kind, at, y};
    return destination;
}

SHARED float pathTo(TrackPoint point, Destination to) {
    if (to.kind == ToRadius)
        return pathToRadius(point, to.at);
    return to.kind == ToZ ? pathToZ(point, to.at) : pathToClosest(point, to.at, to.y);
}

/// `path` is pathTo the destination. False if the track does not get there within half a turn. The last step is aimed
/// with the field of the one before, so the state may end a little short or long; residuals allow for that. The
/// steps extend the Jacobian, unless it is null.
SHARED bool propagateWith(TrackState* state, FieldView field, Destination to, float path, Jacobian* jacobian) {
    for (int step = 0; step < MOST_STEPS; ++step) {
        const float turn = fabs(path * curvatureAt(state->point));
        if (!(turn <= PI_FLOAT))
            return false;
        const float lengthSquared = squared(path) * steepnessOf(state->point);
        const bool isLast = (turn <= WIDEST_STEP) & (lengthSquared <= squared(field.grid.longestStep));
        const float share = isLast ? 1.0f : atMost(WIDEST_STEP / turn, field.grid.longestStep / sqrt(lengthSquared));
        const Transport transport = stepBy(state, field, share * path);
        if (jacobian)
            extendJacobian(jacobian, transport);
        if (isLast)
            return true;
        path = pathTo(state->point, to);
    }
    return false;
}

SHARED bool propagate(TrackState* state, FieldView field, Destination to, float path) {
    return propagateWith(state, field, to, path, nullptr);
}

SHARED_END
