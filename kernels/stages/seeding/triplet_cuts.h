// The cuts on three hits.
//
// Seen from the middle hit and divided by its distance squared, every other point of a circle through that hit lands on
// one straight line, v = A u + C. A bottom and a top pair fix the line, and with it the curvature and d0.
#pragma once

#include "kernels/stages/seeding/triplet_pair_cuts.h"

SHARED_BEGIN

/// What the cuts on triplets need of a hit, besides its PolarHit. x and y are measured from the beam.
typedef struct __attribute__((aligned(16))) PlanarHit {
    float x;
    float y;
    float varianceR;
    float varianceZ;
} PlanarHit;
SHARED_SIZE(PlanarHit, 16);

typedef struct MiddleHit {
    PolarHit polar;
    PlanarHit planar;
    float cosPhi;
    float sinPhi;
} MiddleHit;

/// Another hit, seen from the middle hit.
typedef struct __attribute__((aligned(16))) HitPair {
    float slope; ///< Δz over the distance across the beam
    float u;
    float v;
    float slopeVariance;
    float inverseLength;
    float r; ///< what keeps supporters apart: its r, or else its distance from the middle hit in r and z
    uint row;
} HitPair;
SHARED_SIZE(HitPair, 32);

typedef struct TripletValues {
    float deltaU;
    float cross;       ///< C times deltaU
    float kinkSquared; ///< less what the hits' variances explain
    float pathSquared; ///< through a layer, in thicknesses
    Quotient curvatureSquared;
    Quotient sigmasSquared; ///< the kink, in widths of scattering at the triplet's own pT, or else at the least
    Quotient impact;
} TripletValues;

/// In the order in which they are blamed.
enum TripletCut { CutMinPt, CutScattering, CutImpact, TripletCutCount };

/// A hit whose own variance is missing or negative gets the setting's.
SHARED PlanarHit planarHitOf(TripletCuts cuts, float x, float y, float varianceR, float varianceZ) {
    const PlanarHit hit = {x, y, varianceR >= 0.0f ? varianceR : cuts.varianceR,
                           varianceZ >= 0.0f ? varianceZ : cuts.varianceZ};
    return hit;
}

SHARED MiddleHit middleHitOf(PolarHit polar, PlanarHit planar) {
    const MiddleHit middle = {polar, planar, planar.x / polar.r, planar.y / polar.r};
    return middle;
}

SHARED float supportRadiusOf(TripletCuts cuts, PolarHit middle, PolarHit other) {
    const float deltaR = other.r - middle.r;
    const float deltaZ = other.z - middle.z;
    return OPTIONAL_RULES && cuts.optional.measuresSupportInRz != 0 ? radiusOf(deltaR, deltaZ) : other.r;
}

SHARED HitPair pairWith(TripletCuts cuts, MiddleHit middle, PolarHit polar, PlanarHit planar, uint row, float side) {
    const float dx = planar.x - middle.planar.x;
    const float dy = planar.y - middle.planar.y;
    const float inverseSquare = 1.0f / (dx * dx + dy * dy);
    const float inverseLength = sqrt(inverseSquare);
    const float slope = side * (polar.z - middle.polar.z) * inverseLength;
    const float varianceZ = middle.planar.varianceZ + planar.varianceZ;
    const float varianceR = middle.planar.varianceR + planar.varianceR;
    const HitPair pair = {slope,
                          (dx * middle.cosPhi + dy * middle.sinPhi) * inverseSquare,
                          (dy * middle.cosPhi - dx * middle.sinPhi) * inverseSquare,
                          (varianceZ + slope * slope * varianceR) * inverseSquare,
                          inverseLength,
                          supportRadiusOf(cuts, middle.polar, polar),
                          row};
    return pair;
}

/// The variance of the difference between the two pairs' slopes.
SHARED float kinkVariance(MiddleHit middle, HitPair bottom, HitPair top) {
    const float ofMiddle = bottom.slope * middle.planar.varianceR * top.slope + middle.planar.varianceZ;
    return bottom.slopeVariance + top.slopeVariance + ofMiddle * (2.0f * bottom.inverseLength) * top.inverseLength;
}

SHARED float pathSquaredOf(HitPair pair) {
    return 1.0f + pair.slope * pair.slope;
}

SHARED TripletValues measureHelix(TripletCuts cuts, MiddleHit middle, HitPair bottom, HitPair top) {
    const float deltaU = top.u - bottom.u;
    const float deltaV = top.v - bottom.v;
    const float cross = bottom.v * top.u - top.v * bottom.u;
    const float crossSquared = cross * cross;
    const float spanSquared = deltaU * deltaU + deltaV * deltaV;
    const float kink = bottom.slope - top.slope;
    const float kinkSquared = kink * kink - kinkVariance(middle, bottom, top);
    const float pathSquared = pathSquaredOf(bottom);
    const float leastBend = cuts.optional.leastCurvatureSquared * spanSquared;
    const float scatteringBend = OPTIONAL_RULES && leastBend > crossSquared ? leastBend : crossSquared;
    const TripletValues values = {
        deltaU,
        cross,
        kinkSquared,
        pathSquared,
        quotientOf(crossSquared, spanSquared),
        quotientOf(kinkSquared * spanSquared, pathSquared * cuts.scatterSquared * scatteringBend),
        quotientOf(fabs(deltaV - cross * middle.polar.r) * middle.polar.r, fabs(deltaU))};
    return values;
}

/// Without a field, a bend across the beam is a kink like that in r–z, and the larger of the two counts. Nothing shows
/// the pT, so the least is assumed.
SHARED TripletValues measureLine(TripletCuts cuts, MiddleHit middle, HitPair bottom, HitPair top) {
    TripletValues line = measureHelix(cuts, middle, bottom, top);
    const float product = bottom.inverseLength * top.inverseLength;
    const float sum = bottom.inverseLength + top.inverseLength;
    const float bend = line.cross / product;
    const float bendSquared = (bend * bend - 2.0f * cuts.varianceR * (sum * sum - product)) * line.pathSquared;
    line.kinkSquared = bendSquared > line.kinkSquared ? bendSquared : line.kinkSquared;
    line.curvatureSquared.numerator = 0.0f;
    line.sigmasSquared = quotientOf(line.kinkSquared, line.pathSquared * cuts.scatterSquared);
    line.impact = quotientOf(fabs(top.v - bottom.v) * middle.polar.r, sqrt(line.curvatureSquared.denominator));
    return line;
}

SHARED TripletValues measureTriplet(TripletCuts cuts, MiddleHit middle, HitPair bottom, HitPair top) {
    return hasField(cuts) ? measureHelix(cuts, middle, bottom, top) : measureLine(cuts, middle, bottom, top);
}

SHARED bool passesTripletCut(TripletCuts cuts, TripletValues triplet, enum TripletCut cut) {
    switch (cut) {
    case CutMinPt:
        return (triplet.deltaU != 0.0f) & isAtMost(triplet.curvatureSquared, cuts.curvatureMax * cuts.curvatureMax);
    case CutScattering: // no triplet may kink more than one of the least pT, and searches rely on that
        return (triplet.kinkSquared <= triplet.pathSquared * cuts.kinkMaxSquared) &
               isAtMost(triplet.sigmasSquared, cuts.sigmasSquared);
    default:
        return isAtMost(triplet.impact, cuts.impactMax);
    }
}

SHARED bool isTriplet(TripletCuts cuts, TripletValues triplet) {
    bool passes = true;
    UNROLL
    for (int cut = 0; cut < TripletCutCount; ++cut)
        passes &= passesTripletCut(cuts, triplet, (enum TripletCut)cut);
    return passes;
}

/// The signed inverse diameter.
SHARED float curvatureOf(TripletValues triplet) {
    return (triplet.deltaU < 0.0f ? -triplet.cross : triplet.cross) / sqrt(triplet.curvatureSquared.denominator);
}

SHARED_END
