// Runs the Kalman filter along a track whose hits are known, outward or inward.
//
// The first hits leave a fresh filter far off, and a Jacobian taken there would be wrong. So the state's point is a
// reference, which follows the estimate only once that is clearly better.
#pragma once

#include "kernels/stages/tracks/hit_search.h"
#include "kernels/stages/tracks/material.h"
#include "kernels/stages/tracks/navigation.h"

SHARED_BEGIN

/// In σ of the estimate: how far it may be from the reference, in each parameter.
#define WIDEST_DEVIATION 3.0f

/// A move in the plane across the track.
typedef struct PlaneMove {
    float offset;
    float z;
} PlaneMove;

SHARED float productThrough(PlaneMove one, PlaneCovariance matrix, PlaneMove other) {
    return one.offset * (matrix.offset * other.offset + matrix.cross * other.z) +
           one.z * (matrix.cross * other.offset + matrix.z * other.z);
}

/// What the way in leaves at one hit, for the smoother.
typedef struct __attribute__((aligned(16))) FitStep {
    TrackPoint point;  ///< the reference, as it comes to the hit
    Jacobian jacobian; ///< of the way here, from the hit before
    KalmanGain gain;
    PlaneCovariance weight; ///< with the next three, as in HitResidual
    float offset;
    float z;
    float lead;
} FitStep;
SHARED_SIZE(FitStep, 160);

/// What one track is fitted with.
typedef struct Fitter {
    TrackerView tracker;
    MaterialModel material;
    GLOBAL const TrackHit* hits;
    GLOBAL const uint* rows; ///< the track's own among those, in the order of flight
    uint hitCount;
    GLOBAL FitStep* steps; ///< one for each row
} Fitter;

typedef struct FilterRun {
    TrackState state;
    float deviation[TrackParameterCount]; ///< of the estimate from the state's point
    Navigator navigator;
    float way;
    /// Sets the amounts of scattering and energy loss. The state's own would, after a few hits, be far off.
    float qOverP;
    float chi2; ///< not finite once the run has failed
} FilterRun;

SHARED GLOBAL const TrackHit* hitAt(const Fitter* fitter, uint place) {
    return fitter->hits + fitter->rows[place];
}

/// At a hit, with the direction and curvature of the guess.
SHARED FilterRun startRun(const Fitter* fitter, GLOBAL const TrackHit* hit, TrackPoint guess, const float* sigmas,
                          float qOverP, float way) {
    guess.x = hit->x;
    guess.y = hit->y;
    guess.z = hit->z;
    const FilterRun run = {.state = stateWithErrors(guess, sigmas),
                           .navigator = navigatorFor(fitter->tracker, guess, way),
                           .way = way,
                           .qOverP = qOverP};
    return run;
}

SHARED void passMaterial(const Fitter* fitter, FilterRun* run, GLOBAL const TrackLayer* layer) {
    const TrackPoint before = run->state.point;
    crossMaterial(&run->state, fitter->material, layer, run->way, run->qOverP * sqrt(steepnessOf(before)));
    if (run->state.point.qOverPt != before.qOverPt)
        run->qOverP *= run->state.point.qOverPt / before.qOverPt;
}

/// For a point on the layer's surface.
SHARED bool isWithinLayer(GLOBAL const TrackLayer* layer, TrackPoint point) {
    const float r = radiusOf(point.x, point.y);
    const SearchWindow spot = {azimuthOf(point.x, point.y), 0.0f, layer->isDisc ? r : point.z, 0.0f, r};
    return coverageAt(layer, spot) != OutsideLayer;
}

/// Moves a run through the material on its way, until it is level with a hit or, without one, at its perigee.
SHARED void travelTo(const Fitter* fitter, FilterRun* run, GLOBAL const TrackHit* hit, Jacobian* jacobian) {
    for (;;) {
        const TrackPoint point = run->state.point;
        const Destination goal = hit ? levelWith(hit, point) : destinationOf(ToClosest, 0.0f, 0.0f);
        const float pathToGoal = pathTo(point, goal);
        const LayerAhead next = nextLayer(&run->navigator, fitter->tracker, point, run->way, run->way * pathToGoal,
                                          hit ? hit->layer : NO_LAYER);
        const bool isGoal = next.layer == NO_LAYER;
        GLOBAL const TrackLayer* layer = fitter->tracker.layers + (isGoal ? 0 : next.layer);
        const bool hasArrived = propagateWith(&run->state, fitter->tracker.field, isGoal ? goal : surfaceOf(layer),
                                              isGoal ? pathToGoal : run->way * next.distance, jacobian);
        if (isGoal) {
            run->chi2 = hasArrived ? run->chi2 : INFINITY;
            return;
        }
        if (hasArrived && isWithinLayer(layer, run->state.point))
            passMaterial(fitter, run, layer);
    }
}

/// `jacobian` is that of the way since the last hit.
SHARED FitStep takeHit(FilterRun* run, GLOBAL const TrackHit* hit, const Jacobian* jacobian) {
    float* deviation = run->deviation;
    const float offset = deviation[TrackOffset];
    const float phi = deviation[TrackPhi];
    deviation[TrackZ] += jacobian->path * deviation[TrackCotTheta];
    deviation[TrackOffset] = deviation[TrackPhi] = 0.0f;
    UNROLL
    for (int i = 0; i < TrackQOverPt; ++i)
        deviation[i] += jacobian->byOffset[i] * offset + jacobian->byPhi[i] * phi +
                        jacobian->byQOverPt[i] * deviation[TrackQOverPt];

    const TrackPoint reference = run->state.point;
    const HitResidual residual = residualOf(&run->state, hit);
    const FitStep step = {reference,
                          *jacobian,
                          updateState(&run->state, residual),
                          residual.weight,
                          residual.offset - deviation[TrackOffset] - residual.lead * deviation[TrackPhi],
                          residual.z - deviation[TrackZ] - residual.lead * deviation[TrackCotTheta],
                          residual.lead};
    run->state.point = reference;
    UNROLL
    for (int i = 0; i < TrackParameterCount; ++i)
        deviation[i] += step.gain.offset[i] * step.offset + step.gain.z[i] * step.z;
    const PlaneMove miss = {step.offset, step.z};
    run->chi2 += residual.chi2 < INFINITY ? productThrough(miss, step.weight, miss) : INFINITY;
    return step;
}

/// Moves the reference to the estimate, in each parameter in which they are so many σ apart.
SHARED void followEstimate(FilterRun* run, float sigmas) {
    float change[TrackParameterCount];
    UNROLL
    for (int i = 0; i < TrackParameterCount; ++i) {
        const bool isClear = squared(run->deviation[i]) > squared(sigmas) * run->state.covariance[i][i];
        change[i] = isClear ? run->deviation[i] : 0.0f;
        run->deviation[i] -= change[i];
    }
    run->state.point = changedBy(run->state.point, change);
}

/// Takes all the hits, from the one that the run starts at. A layer's material counts once, behind its last hit.
SHARED void filterHits(const Fitter* fitter, FilterRun* run) {
    const bool isInward = run->way == INWARD;
    for (uint taken = 0; taken < fitter->hitCount && run->chi2 < INFINITY; ++taken) {
        const uint place = isInward ? fitter->hitCount - 1 - taken : taken;
        GLOBAL const TrackHit* hit = hitAt(fitter, place);
        Jacobian jacobian = unitJacobian();
        if (taken > 0)
            travelTo(fitter, run, hit, &jacobian);
        const FitStep step = takeHit(run, hit, &jacobian);
        if (isInward)
            fitter->steps[place] = step;
        followEstimate(run, taken + 1 < fitter->hitCount ? WIDEST_DEVIATION : 0.0f);
        if (taken + 1 == fitter->hitCount || hitAt(fitter, isInward ? place - 1 : place + 1)->layer != hit->layer) {
            passLayer(&run->navigator, fitter->tracker.layers + hit->layer);
            passMaterial(fitter, run, fitter->tracker.layers + hit->layer);
        }
    }
}

SHARED_END
