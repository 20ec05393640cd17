// A track's quality: the log of how much likelier its hits are to come from one particle than to line up by chance.
//
// Each hit adds its density around the prediction, over the density of hits in general. The first few are predicted
// only by the wide errors that the filter starts with. So those are divided out, and replaced at the end by the density
// of real tracks at the parameters that were found.
#pragma once

#include "kernels/stages/tracks/follow_rules.h"
#include "kernels/stages/tracks/kalman.h"

SHARED_BEGIN

#define TWO_PI_FLOAT (2.0f * PI_FLOAT)

// Real tracks are taken to be spread evenly over these ranges of η and q/pT, and to have so many hits each. Other
// values would only shift every quality alike.
#define USUAL_ETA_RANGE 8.0f
#define USUAL_Q_OVER_PT_RANGE 10.0f
#define USUAL_HITS_PER_TRACK 10.0f

/// In mm. Displaced tracks start about this far from the beam, which spreads their z0 by that times p / pT.
#define USUAL_DECAY_RADIUS 10.0f

/// A track that grazes a layer is not sure to leave one hit in it, so its projection counts as no less than this.
#define LEAST_PROJECTION 0.05f

SHARED float gainOfHit(HitResidual residual, float density, float tails) {
    const float chance = TWO_PI_FLOAT * sqrt(residual.determinant) * density;
    return roughLogarithmOf(atLeast(residual.projection, LEAST_PROJECTION) / chance) -
           (0.5f * tails + 1.0f) * roughLogarithmOf(1.0f + residual.chi2 / tails);
}

/// The χ² at which a hit's gain falls to `gain`, given the area σ × σ of its residual on the layer.
SHARED float chi2AtGain(float gain, float area, float density, float tails) {
    const float fall = -roughLogarithmOf(TWO_PI_FLOAT * area * density) - gain;
    return tails * (roughExponentialOf(fall / (0.5f * tails + 1.0f)) - 1.0f);
}

/// The quality before any hit, which cancels the density of the filter's first errors. One of 0 is a fixed parameter.
SHARED float qualityAtStart(const float* sigmas) {
    float volume = 1.0f;
    UNROLL
    for (int i = 0; i < TrackParameterCount; ++i)
        volume *= sigmas[i] > 0.0f ? 2.50662827f * sigmas[i] : 1.0f; // √2π
    return logarithmOf(volume);
}

/// The density of a Student's t with five degrees of freedom.
SHARED float heavyBell(float valueSquared, float variance) {
    const float fall = variance / (variance + 0.2f * valueSquared);
    return 0.38f * fall * fall * fall / sqrt(variance);
}

/// The log of the density of real tracks at a state, which is at its perigee, in an event with so many hits to share.
SHARED float gainAtBeam(const TrackState* state, BeamSpot beam, uint eventHits) {
    const TrackPoint point = state->point;
    const float steepness = steepnessOf(point);
    const float d0Squared = squared(leftOf(point, 0.0f, 0.0f));
    const float d0Variance = atLeast(state->covariance[TrackOffset][TrackOffset], 0.0f) + beam.varianceAcross;
    const float z0Variance = atLeast(state->covariance[TrackZ][TrackZ], 0.0f) + beam.varianceZ;
    const float prompt = heavyBell(d0Squared, d0Variance) * heavyBell(squared(point.z), z0Variance);
    const float displaced =
        beam.displacedD0 / (PI_FLOAT * (squared(beam.displacedD0) + d0Squared)) * // Cauchy's density
        heavyBell(squared(point.z), z0Variance + (squared(USUAL_DECAY_RADIUS) + d0Squared) * steepness);
    const float ranges =
        TWO_PI_FLOAT * USUAL_ETA_RANGE * sqrt(steepness) * (point.bending != 0.0f ? USUAL_Q_OVER_PT_RANGE : 1.0f);
    const float place = prompt + beam.displacedShare * (displaced - prompt);
    return logarithmOf((float)eventHits / USUAL_HITS_PER_TRACK * place / ranges);
}

SHARED_END
