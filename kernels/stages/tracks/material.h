// Multiple scattering and energy loss in a thin layer.
#pragma once

#include "kernels/stages/tracks/rough.h"
#include "kernels/stages/tracks/track_layer.h"

SHARED_BEGIN

/// In GeV: the width of scattering in one radiation length, times βp.
#define SCATTERING_ENERGY 0.0136f
/// The cosine to the normal at which a track is taken to leave a sensor through its side, and gains no more material.
#define GRAZING_COSINE 0.03f
/// The share of its momentum that a thin layer can take. A particle that loses more is about to stop.
#define LARGEST_LOSS 0.2f

typedef struct MaterialModel {
    float massSquared;
    float energyLoss;           ///< in GeV for each radiation length, at β = 1
    float leastInversePSquared; ///< added to 1/p² without a field, where steep tracks would seem too stiff; else 0
} MaterialModel;
SHARED_SIZE(MaterialModel, 12);

/// The radiation lengths that a track crosses.
SHARED float materialCrossed(GLOBAL const TrackLayer* layer, TrackPoint point) {
    const float normalSquared = // of the direction (cos φ, sin φ, cot θ)
        layer->isDisc ? squared(point.cotTheta)
                      : squared(aheadOf(point, 0.0f, 0.0f)) / (squared(point.x) + squared(point.y));
    return layer->material * sqrt(atMost(steepnessOf(point) / normalSquared, 1.0f / squared(GRAZING_COSINE)));
}

/// Takes a state through a layer. The amounts follow from `qOverPt`: the state's own, or a better one from an earlier
/// fit. Going INWARD gives the energy back.
SHARED void crossMaterial(TrackState* state, MaterialModel model, GLOBAL const TrackLayer* layer, float way,
                          float qOverPt) {
    const TrackPoint point = state->point;
    const float thickness = materialCrossed(layer, point);
    if (!(thickness > 0.0f))
        return;
    const float steepness = steepnessOf(point);
    const float inversePSquared = squared(qOverPt) / steepness + model.leastInversePSquared;
    const float inverseBetaSquared = 1.0f + model.massSquared * inversePSquared;
    const float highland = 1.0f + 0.038f * roughLogarithmOf(thickness * inverseBetaSquared);
    const float variance = squared(SCATTERING_ENERGY * highland) * thickness * inversePSquared * inverseBetaSquared;
    state->covariance[TrackPhi][TrackPhi] += variance * steepness;
    state->covariance[TrackCotTheta][TrackCotTheta] += variance * squared(steepness);
    if (point.bending == 0.0f)
        return;

    // Scattering keeps p, so a change of θ is one of pT too. The loss varies by about as much as its mean.
    const float lever = point.cotTheta * qOverPt;
    const float loss = atMost(model.energyLoss * thickness * sqrt(inversePSquared) * inverseBetaSquared, LARGEST_LOSS);
    addCovariance(state, TrackCotTheta, TrackQOverPt, variance * steepness * lever);
    state->covariance[TrackQOverPt][TrackQOverPt] += variance * squared(lever) + squared(loss * qOverPt);
    state->point.qOverPt *= 1.0f + way * loss;
}

SHARED_END
