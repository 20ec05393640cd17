// Fits one track. The way out only finds where the way in starts, and with which momentum. The way in ends at the
// perigee with every hit behind it, so its state there is the smoothed one.
#pragma once

#include "kernels/stages/fit/smoother.h"
#include "kernels/stages/tracks/first_guess.h"

SHARED_BEGIN

/// The way in starts with errors so many times those that the way out ends with. The hits then count twice by only one
/// part in its square.
#define FRESH_START 50.0f
/// A slow track ends with such large errors that this would make them radians. Floats would not hold the difference
/// between the first errors and the last, and two hits in one layer could turn the reference round. So an angle's stops
/// at WIDEST_START, unless that is under NARROW_START times the way out's.
#define WIDEST_START 0.2f
#define NARROW_START 10.0f
/// For the second try at a track whose fit has failed.
#define CAUTIOUS_START 5.0f
/// Both ways fit the same hits, and their χ² differ only through the momentum that they scatter with. On TrackML events
/// the way in has at most 6.6 times that of the way out plus 10, and one that has diverged has hundreds of times.
#define WIDEST_CHI2_RATIO 20.0f
/// For each degree of freedom. Such hits lie 100 σ from the track, which says nothing about them.
#define ABSURD_CHI2 1e4f
/// Another program's tracks may have fewer. They get no parameters, and that counts as no failure.
#define FEWEST_FITTED_HITS 3u

SHARED FilterRun filterOutward(const Fitter* fitter, TrackPoint guess) {
    float sigmas[TrackParameterCount];
    widenErrors(guess, hitAt(fitter, 0), hitAt(fitter, fitter->hitCount - 1), fitter->tracker.field, sigmas);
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
SHARED FilterRun filterInward(const Fitter* fitter, const FilterRun* outward, float qOverP, float widening) {
    const TrackState* end = &outward->state;
    float sigmas[TrackParameterCount];
    widenErrors(end->point, hitAt(fitter, 0), hitAt(fitter, fitter->hitCount - 1), fitter->tracker.field, sigmas);
    sigmas[TrackPhi] = WIDEST_START;
    sigmas[TrackCotTheta] = WIDEST_START * sqrt(steepnessOf(end->point));
    sigmas[TrackQOverPt] = 0.5f * (1.0f + fabs(end->point.qOverPt));
    UNROLL
    for (int i = TrackPhi; i < TrackParameterCount; ++i) {
        const float sigma = sqrt(end->covariance[i][i]);
        sigmas[i] = atMost(atLeast(sigmas[i], NARROW_START * sigma), widening * sigma);
    }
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

/// For a point at the first hit: whether it flies towards the track's middle.
SHARED bool fliesOnward(const Fitter* fitter, TrackPoint point) {
    GLOBAL const TrackHit* middle = hitAt(fitter, fitter->hitCount / 2);
    return aheadOf(point, middle->x, middle->y) + point.cotTheta * (middle->z - point.z) > 0.0f;
}

/// From the track's inner half if that has hits enough, where it has scattered least and the field is most even.
SHARED TrackPoint secondGuess(const Fitter* fitter, float assumedQOverPt) {
    const uint last = fitter->hitCount >= 8 ? fitter->hitCount / 2 : fitter->hitCount - 1;
    return helixThrough(hitAt(fitter, 0), hitAt(fitter, last / 2), hitAt(fitter, last), fitter->tracker.field,
                        assumedQOverPt);
}

/// Without a field the guess also says how the track scatters, which must not depend on who found it.
SHARED TrackPoint withAssumedPt(const Fitter* fitter, TrackPoint guess, float assumedQOverPt) {
    guess.qOverPt = parameterCountOf(fitter) < TrackParameterCount ? assumedQOverPt : guess.qOverPt;
    return guess;
}

SHARED FittedTrack tryFit(const Fitter* fitter, TrackPoint guess, float widening) {
    const FilterRun outward = filterOutward(fitter, guess);
    FilterRun run = filterInward(fitter, &outward, qOverPAfter(&outward), widening);
    const bool hasConverged =
        fliesOnward(fitter, run.state.point) && run.chi2 < WIDEST_CHI2_RATIO * (outward.chi2 + 10.0f);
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
    if (!(hasConverged && run.chi2 < ABSURD_CHI2 * (float)track.ndf && areFinite(track.value) &&
          areFinite(track.sigma)))
        return unfittedTrack(guess);
    if (parameterCountOf(fitter) < TrackParameterCount)
        track.charge = track.pt = track.value.qOverP = track.sigma.qOverP = missingValue();
    return track;
}

/// Takes a guess at the first hit. It is a loop so that a kernel holds the filter's code once.
SHARED FittedTrack fitTrack(const Fitter* fitter, TrackPoint guess) {
    if (fitter->hitCount < FEWEST_FITTED_HITS)
        return unfittedTrack(guess);
    TrackPoint start = guess;
    for (bool isRetry = false;; isRetry = true) {
        const FittedTrack track = tryFit(fitter, start, isRetry ? CAUTIOUS_START : FRESH_START);
        if (track.ndf > 0)
            return track;
        if (isRetry)
            return unfittedTrack(guess);
        start = secondGuess(fitter, guess.qOverPt);
    }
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
