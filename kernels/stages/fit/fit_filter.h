// Runs the Kalman filter along a track whose hits are known, outward or inward.
#pragma once

#include "kernels/stages/tracks/hit_search.h"
#include "kernels/stages/tracks/material.h"
#include "kernels/stages/tracks/navigation.h"

SHARED_BEGIN

/// What the way in leaves at one hit, for the smoother.
typedef struct __attribute__((aligned(16))) FitStep {
    TrackPoint point;  ///< once it has taken the hit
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
    Navigator navigator;
    float way;
    /// Sets the amounts of scattering and energy loss. The state's own would, after a few hits, be far off.
    float qOverP;
    float chi2; ///< infinite once the run has failed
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
    const FilterRun run = {stateWithErrors(guess, sigmas), navigatorFor(fitter->tracker, guess, way), way, qOverP,
                           0.0f};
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

/// Takes all the hits, from the one that the run starts at. A layer's material counts once, behind its last hit.
SHARED void filterHits(const Fitter* fitter, FilterRun* run) {
    const bool isInward = run->way == INWARD;
    for (uint taken = 0; taken < fitter->hitCount && run->chi2 < INFINITY; ++taken) {
        const uint place = isInward ? fitter->hitCount - 1 - taken : taken;
        GLOBAL const TrackHit* hit = hitAt(fitter, place);
        Jacobian jacobian = unitJacobian();
        if (taken > 0)
            travelTo(fitter, run, hit, &jacobian);
        const HitResidual residual = residualOf(&run->state, hit);
        const KalmanGain gain = updateState(&run->state, residual);
        run->chi2 += residual.chi2;
        if (isInward) {
            const FitStep step = {run->state.point, jacobian,   gain,         residual.weight,
                                  residual.offset,  residual.z, residual.lead};
            fitter->steps[place] = step;
        }
        if (taken + 1 == fitter->hitCount || hitAt(fitter, isInward ? place - 1 : place + 1)->layer != hit->layer) {
            passLayer(&run->navigator, fitter->tracker.layers + hit->layer);
            passMaterial(fitter, run, fitter->tracker.layers + hit->layer);
        }
    }
}

SHARED_END
