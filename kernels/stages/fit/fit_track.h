// Fits one track. The way out only finds where the way in starts, and with which momentum. The way in ends at the
// perigee with every hit behind it, so its state there is the smoothed one.
#pragma once

#include "kernels/stages/fit/smoother.h"
#include "kernels/stages/tracks/first_guess.h"

SHARED_BEGIN

/// The way in starts with errors so many times those that the way out ends with. The hits then count twice by only one
/// part in its square, and floats still hold the difference between the first errors and the last.
#define FRESH_START 50.0f
/// Another program's tracks may have fewer. They get no parameters, and that counts as no failure.
#define FEWEST_FITTED_HITS 3u

SHARED FilterRun filterOutward(const Fitter* fitter, TrackPoint guess) {
    float sigmas[TrackParameterCount];
    widenErrors(guess, hitAt(fitter, 0), hitAt(fitter, fitter->hitCount - 1), sigmas);
    FilterRun run =
        startRun(fitter, hitAt(fitter, 0), guess, sigmas, guess.qOverPt / sqrt(steepnessOf(guess)), OUTWARD);
    filterHits(fitter, &run);
    return run;
}

/// For the amounts of scattering. A track whose bend is lost in its error is not known to be stiff, so this is the
/// root of the mean of 1/p².
SHARED float qOverPAfter(const FilterRun* run) {
    const TrackPoint point = run->state.point;
    const float meanSquare = squared(point.qOverPt) + run->state.covariance[TrackQOverPt][TrackQOverPt];
    return copysign(sqrt(meanSquare / steepnessOf(point)), point.qOverPt);
}

/// From the end of the way out, to behind the first hit. It fills the fitter's steps.
SHARED FilterRun filterInward(const Fitter* fitter, const FilterRun* outward, float qOverP) {
    const TrackState* end = &outward->state;
    float sigmas[TrackParameterCount];
    widenErrors(end->point, hitAt(fitter, 0), hitAt(fitter, fitter->hitCount - 1), sigmas);
    UNROLL
    for (int i = TrackPhi; i < TrackParameterCount; ++i)
        sigmas[i] = FRESH_START * sqrt(end->covariance[i][i]);
    FilterRun run = startRun(fitter, hitAt(fitter, fitter->hitCount - 1), end->point, sigmas, qOverP, INWARD);
    run.chi2 = outward->chi2 < INFINITY ? 0.0f : INFINITY;
    filterHits(fitter, &run);
    return run;
}

/// The error of `byOne` × one parameter + `byOther` × another.
SHARED float sigmaOfSum(const TrackState* state, enum TrackParameter one, float byOne, enum TrackParameter other,
                        float byOther) {
    return sqrt(byOne * (byOne * state->covariance[one][one] + 2.0f * byOther * state->covariance[one][other]) +
                squared(byOther) * state->covariance[other][other]);
}

/// For a state at its perigee.
SHARED PerigeeParameters perigeeErrorsOf(const TrackState* state) {
    const TrackPoint point = state->point;
    const float steepness = steepnessOf(point);
    const float d0 = -leftOf(point, 0.0f, 0.0f);
    // A track that is turned passes closest a little further on, where its φ and its z are others.
    const float phiByPhi = 1.0f / (1.0f + curvatureAt(point) * d0);
    const PerigeeParameters sigma = {
        fabs(phiByPhi) * sqrt(state->covariance[TrackPhi][TrackPhi]),
        sqrt(state->covariance[TrackCotTheta][TrackCotTheta]) / steepness,
        sigmaOfSum(state, TrackQOverPt, 1.0f, TrackCotTheta, -point.qOverPt * point.cotTheta / steepness) /
            sqrt(steepness),
        sqrt(state->covariance[TrackOffset][TrackOffset]),
        sigmaOfSum(state, TrackZ, 1.0f, TrackPhi, -d0 * phiByPhi * point.cotTheta)};
    return sigma;
}

/// The last step of a propagation may end a little short or long.
SHARED TrackPoint exactlyAtPerigee(TrackPoint point) {
    const float path = pathToClosest(point, 0.0f, 0.0f);
    return alongHelix(point, path, arcOf(path * curvatureAt(point)));
}

SHARED bool areFinite(PerigeeParameters all) {
    return isfinite(all.phi + all.theta + all.qOverP + all.d0 + all.z0);
}

SHARED uint parameterCountOf(const Fitter* fitter) {
    return fitter->tracker.field.grid.central != 0.0f ? TrackParameterCount : TrackParameterCount - 1;
}

/// Takes a guess at the first hit.
SHARED FittedTrack fitTrack(const Fitter* fitter, TrackPoint guess) {
    if (fitter->hitCount < FEWEST_FITTED_HITS)
        return unfittedTrack(guess);
    const FilterRun outward = filterOutward(fitter, guess);
    FilterRun run = filterInward(fitter, &outward, qOverPAfter(&outward));
    travelTo(fitter, &run, nullptr, nullptr);
    const TrackPoint point = exactlyAtPerigee(run.state.point);
    FittedTrack track = {point,
                         {azimuthOf(point.cosPhi, point.sinPhi), azimuthOf(point.cotTheta, 1.0f),
                          point.qOverPt / sqrt(steepnessOf(point)), -leftOf(point, 0.0f, 0.0f), point.z},
                         perigeeErrorsOf(&run.state),
                         point.qOverPt != 0.0f ? copysign(1.0f, point.qOverPt) : missingValue(),
                         finiteOrMissing(1.0f / fabs(point.qOverPt)),
                         pseudorapidityOf(1.0f, point.cotTheta),
                         run.chi2,
                         2 * fitter->hitCount - parameterCountOf(fitter)};
    if (!(isfinite(run.chi2) && areFinite(track.value) && areFinite(track.sigma)))
        return unfittedTrack(guess);
    if (parameterCountOf(fitter) < TrackParameterCount)
        track.charge = track.pt = track.value.qOverP = track.sigma.qOverP = missingValue();
    return track;
}

/// After fitTrack. A hit has no unbiased residual if the others are too few to fix a track.
SHARED void findResiduals(const Fitter* fitter, uint ndf, GLOBAL UnbiasedResidual* residuals) {
    if (ndf >= 2) {
        smoothTrack(fitter, residuals);
        return;
    }
    for (uint place = 0; place < fitter->hitCount; ++place)
        residuals[place] = missingResidual();
}

SHARED_END
