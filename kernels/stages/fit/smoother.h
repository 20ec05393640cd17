// The Bryson–Frazier smoother, which goes back over the filter's steps and needs no propagation and no 5 × 5 inverse.
//
// It carries the slope and the curvature of the χ² of the hits that the filter took later. From those, a hit's unbiased
// residual follows without the difference of two nearly equal covariances, which floats could not hold.
#pragma once

#include "kernels/stages/fit/fit_filter.h"
#include "kernels/stages/fit/fitted_track.h"

SHARED_BEGIN

/// The derivatives of −χ²/2 by the filter's state at one place.
typedef struct Adjoint {
    float slope[TrackParameterCount];
    float information[TrackParameterCount][TrackParameterCount]; ///< minus the second; also the slope's covariance
} Adjoint;

/// The same by a hit's position on its sensor, with the opposite slope.
typedef struct HitAdjoint {
    float slopeU;
    float slopeV;
    float informationU;
    float informationUV;
    float informationV;
} HitAdjoint;

SHARED float dotOf(const float* one, const float* other) {
    float sum = 0.0f;
    UNROLL
    for (int i = 0; i < TrackParameterCount; ++i)
        sum += one[i] * other[i];
    return sum;
}

/// Adds Hᵀ times a move.
SHARED void addMeasured(float* vector, PlaneMove move, float lead) {
    vector[TrackOffset] += move.offset;
    vector[TrackZ] += move.z;
    vector[TrackPhi] += lead * move.offset;
    vector[TrackCotTheta] += lead * move.z;
}

/// Multiplies a vector by (1 − K H)ᵀ, and then by Jᵀ.
SHARED void carryBack(const FitStep* step, float* vector, PlaneMove added) {
    const PlaneMove move = {added.offset - dotOf(step->gain.offset, vector), added.z - dotOf(step->gain.z, vector)};
    addMeasured(vector, move, step->lead);
    const float offset = dotOf(step->jacobian.byOffset, vector);
    const float phi = dotOf(step->jacobian.byPhi, vector);
    vector[TrackQOverPt] = dotOf(step->jacobian.byQOverPt, vector);
    vector[TrackOffset] = offset;
    vector[TrackPhi] = phi;
    vector[TrackCotTheta] += step->jacobian.path * vector[TrackZ];
}

/// Moves an adjoint from just behind one hit to just behind the hit that the filter took before.
SHARED void stepBack(Adjoint* adjoint, const FitStep* step) {
    const PlaneCovariance weight = step->weight;
    const PlaneMove weighted = {weight.offset * step->offset + weight.cross * step->z,
                                weight.cross * step->offset + weight.z * step->z};
    carryBack(step, adjoint->slope, weighted);

    const PlaneMove nothing = {0.0f, 0.0f};
    float rows[TrackParameterCount][TrackParameterCount];
    UNROLL
    for (int i = 0; i < TrackParameterCount; ++i) {
        carryBack(step, adjoint->information[i], nothing);
        UNROLL
        for (int j = 0; j < TrackParameterCount; ++j)
            rows[j][i] = adjoint->information[i][j];
    }
    // The hit's own share is (H J)ᵀ W (H J).
    const Jacobian* by = &step->jacobian;
    const float lead = step->lead;
    const PlaneMove measured[TrackParameterCount] = {
        {by->byOffset[TrackOffset] + lead * by->byOffset[TrackPhi],
         by->byOffset[TrackZ] + lead * by->byOffset[TrackCotTheta]},
        {0.0f, 1.0f},
        {by->byPhi[TrackOffset] + lead * by->byPhi[TrackPhi], by->byPhi[TrackZ] + lead * by->byPhi[TrackCotTheta]},
        {0.0f, by->path + lead},
        {by->byQOverPt[TrackOffset] + lead * by->byQOverPt[TrackPhi],
         by->byQOverPt[TrackZ] + lead * by->byQOverPt[TrackCotTheta]}};
    UNROLL
    for (int i = 0; i < TrackParameterCount; ++i) {
        const PlaneMove own = {weight.offset * measured[i].offset + weight.cross * measured[i].z,
                               weight.cross * measured[i].offset + weight.z * measured[i].z};
        carryBack(step, rows[i], own);
        UNROLL
        for (int j = 0; j <= i; ++j)
            adjoint->information[i][j] = adjoint->information[j][i] = rows[i][j];
    }
}

/// The adjoint is that from just behind the hit.
SHARED HitAdjoint adjointOfHit(const Adjoint* adjoint, const FitStep* step, GLOBAL const TrackHit* hit) {
    // How the sensor's axes look from the track.
    const TrackPoint point = step->point;
    const float turn = step->lead * curvatureAt(point);
    const float cosPhi = point.cosPhi - turn * point.sinPhi;
    const float sinPhi = point.sinPhi + turn * point.cosPhi;
    const float inW = hit->wx * cosPhi + hit->wy * sinPhi;
    const float inU = hit->wx * sinPhi - hit->wy * cosPhi;
    const PlaneMove u = {inW, -inU * point.cotTheta};
    const PlaneMove v = {hit->isOnDisc ? -inU : 0.0f, hit->isOnDisc ? -inW * point.cotTheta : 1.0f};

    float gainU[TrackParameterCount];
    float gainV[TrackParameterCount];
    UNROLL
    for (int i = 0; i < TrackParameterCount; ++i) {
        gainU[i] = step->gain.offset[i] * u.offset + step->gain.z[i] * u.z;
        gainV[i] = step->gain.offset[i] * v.offset + step->gain.z[i] * v.z;
    }
    const PlaneMove residual = {step->offset, step->z};
    HitAdjoint sum = {productThrough(u, step->weight, residual) - dotOf(gainU, adjoint->slope),
                      productThrough(v, step->weight, residual) - dotOf(gainV, adjoint->slope),
                      productThrough(u, step->weight, u), productThrough(u, step->weight, v),
                      productThrough(v, step->weight, v)};
    UNROLL
    for (int i = 0; i < TrackParameterCount; ++i) {
        const float withV = dotOf(adjoint->information[i], gainV);
        sum.informationU += gainU[i] * dotOf(adjoint->information[i], gainU);
        sum.informationUV += gainU[i] * withV;
        sum.informationV += gainV[i] * withV;
    }
    return sum;
}

/// The χ² is a parabola in the hit's position, whose lowest point is where the other hits would have it.
SHARED UnbiasedResidual unbiasedResidualOf(HitAdjoint hit) {
    const float determinant = hit.informationU * hit.informationV - squared(hit.informationUV);
    const float u = (hit.informationV * hit.slopeU - hit.informationUV * hit.slopeV) / determinant;
    const float v = (hit.informationU * hit.slopeV - hit.informationUV * hit.slopeU) / determinant;
    const UnbiasedResidual residual = {u, v, sqrt(hit.informationV / determinant), sqrt(hit.informationU / determinant),
                                       u * hit.slopeU + v * hit.slopeV};
    const bool isSound = determinant > 0.0f && isfinite(residual.sigmaU + residual.sigmaV + residual.chi2);
    return isSound ? residual : missingResidual();
}

SHARED Adjoint emptyAdjoint(void) {
    const Adjoint adjoint = {{0.0f}, {{0.0f}}};
    return adjoint;
}

/// After the way in. Writes a residual for each of the track's hits.
SHARED void smoothTrack(const Fitter* fitter, GLOBAL UnbiasedResidual* residuals) {
    Adjoint adjoint = emptyAdjoint();
    for (uint place = 0; place < fitter->hitCount; ++place) {
        const FitStep step = fitter->steps[place];
        residuals[place] = unbiasedResidualOf(adjointOfHit(&adjoint, &step, hitAt(fitter, place)));
        stepBack(&adjoint, &step);
    }
}

SHARED_END
