// The triplet search's cuts on two hits. Measuring and judging are kept apart, so that whoever asks why a pair was
// refused gets the search's own numbers.
#pragma once

#include "kernels/base/core/polar.h"
#include "kernels/stages/seeding/triplet_settings.h"

SHARED_BEGIN

/// Which side of the middle hit the other is on. A difference from the middle hit times this is outer minus inner.
#define BOTTOM_SIDE (-1.0f)
#define TOP_SIDE 1.0f

/// What the cuts on pairs need of a hit.
typedef struct __attribute__((aligned(16))) PolarHit {
    float r;
    float z;
    float phi;
    float turn; ///< φ can differ between two hits of one track by as much as this does
} PolarHit;
SHARED_SIZE(PolarHit, 16);

/// A quotient that is left undone, since comparing it needs only a product. The denominator is not negative.
typedef struct Quotient {
    float numerator;
    float denominator;
} Quotient;

/// Differences are outer minus inner.
typedef struct PairValues {
    float otherR;
    float otherZ;
    float deltaR;
    float deltaZ;
    float deltaPhi; ///< its size, the short way round
    float phiWindow;
    Quotient vertexZ;
    Quotient cotTheta; ///< its size
} PairValues;

/// In the order in which they are blamed.
enum PairCut {
    CutRMax,
    CutRMin,
    CutZMin,
    CutZMax,
    CutDeltaRMin,
    CutDeltaRMax,
    CutDeltaZ,
    CutDeltaPhi,
    CutPhiWindow,
    CutVertexZMin,
    CutVertexZMax,
    CutCotTheta,
    PairCutCount
};

SHARED Quotient quotientOf(float numerator, float denominator) {
    const Quotient quotient = {numerator, denominator};
    return quotient;
}

SHARED float valueOf(Quotient quotient) {
    return quotient.numerator / quotient.denominator;
}

SHARED bool isAtMost(Quotient quotient, float limit) {
    return quotient.numerator <= limit * quotient.denominator;
}

SHARED bool isAtLeast(Quotient quotient, float limit) {
    return quotient.numerator >= limit * quotient.denominator;
}

/// asin(x) for x in [0, ½], by a polynomial in x².
SHARED float arcSineOfSmall(float x) {
    const float s = x * x;
    float p = 0.0336908487f;
    p = fma(p, s, 0.0171492372f);
    p = fma(p, s, 0.031100663f);
    p = fma(p, s, 0.0445994015f);
    p = fma(p, s, 0.0750009454f);
    p = fma(p, s, 0.166666663f);
    return fma(p * s, x, x);
}

/// asin(min(1, x)) within 3 ulp, for x from 0. NaN counts as 1.
SHARED float arcSine(float x) {
    if (x <= 0.5f)
        return arcSineOfSmall(x);
    return 0.5f * PI_FLOAT - (x < 1.0f ? 2.0f * arcSineOfSmall(sqrt(0.5f * (1.0f - x))) : 0.0f);
}

/// Whether the slowest track with the largest d0 gets to r.
SHARED bool hasTurnAt(TripletCuts cuts, float r) {
    return (r >= cuts.impactMax) & (r * cuts.curvatureMax <= 1.0f);
}

/// How far round the beam that track is at r. It rises with r, and is NaN where the track never gets.
SHARED float turnAt(TripletCuts cuts, float r) {
    return USUAL_CASE || hasTurnAt(cuts, r) ? arcSine(r * cuts.curvatureMax) - arcSine(cuts.impactMax / r) : NAN;
}

/// The same track's turn between two radii. Where it misses one, the track that just grazes that radius turns most
/// and takes its place, so a looser cut never narrows the window.
SHARED float widestTurn(TripletCuts cuts, float innerR, float outerR) {
    const float grazing = innerR / outerR;
    const float bending = innerR * cuts.curvatureMax;
    const float offset = cuts.impactMax / outerR;
    return (arcSine(outerR * cuts.curvatureMax) - arcSine(bending < grazing ? bending : grazing)) +
           (arcSine(cuts.impactMax / innerR) - arcSine(offset < grazing ? offset : grazing));
}

/// The φ window of two hits that both have a turn, as nearly all do; else NaN.
SHARED float turnBetween(PolarHit middle, PolarHit other, float side) {
    return side * (other.turn - middle.turn);
}

SHARED float phiWindowOf(TripletCuts cuts, PolarHit middle, PolarHit other, float side) {
    const float turn = turnBetween(middle, other, side);
    if (USUAL_CASE || !isnan(turn))
        return turn;
    return widestTurn(cuts, side == TOP_SIDE ? middle.r : other.r, side == TOP_SIDE ? other.r : middle.r);
}

/// The φ window for any hit at r.
SHARED float phiWindowAt(TripletCuts cuts, PolarHit middle, float r, float side) {
    const PolarHit other = {r, 0.0f, 0.0f, turnAt(cuts, r)};
    return phiWindowOf(cuts, middle, other, side);
}

/// x and y are measured from the beam.
SHARED PolarHit polarHitOf(TripletCuts cuts, float x, float y, float z) {
    const float r = radiusOf(x, y);
    const PolarHit hit = {r, z, azimuthOf(x, y), turnAt(cuts, r)};
    return hit;
}

SHARED bool takesPart(TripletCuts cuts, PolarHit hit) {
    return hit.r < cuts.rMax && hit.r >= cuts.optional.rMin && isWithin(hit.z, cuts.optional.z);
}

/// But for the limits of triplet_middle_ranges.h.
SHARED bool isMiddleHit(TripletCuts cuts, PolarHit hit) {
    return takesPart(cuts, hit) && isWithin(hit.r, cuts.middleR);
}

SHARED Interval deltaRLimits(TripletCuts cuts, float side) {
    return side == TOP_SIDE ? cuts.topDeltaR : cuts.bottomDeltaR;
}

SHARED PairValues measurePair(PolarHit middle, PolarHit other, float side, float phiWindow) {
    const float deltaR = side * (other.r - middle.r);
    const float deltaZ = side * (other.z - middle.z);
    const float around = fabs(other.phi - middle.phi);
    const float otherWay = 2.0f * PI_FLOAT - around;
    const PairValues values = {other.r,
                               other.z,
                               deltaR,
                               deltaZ,
                               around < otherWay ? around : otherWay,
                               phiWindow,
                               quotientOf(middle.z * deltaR - middle.r * deltaZ, deltaR),
                               quotientOf(fabs(deltaZ), deltaR)};
    return values;
}

SHARED bool passesPairCut(TripletCuts cuts, PairValues pair, float side, enum PairCut cut) {
    switch (cut) {
    case CutRMax:
        return pair.otherR < cuts.rMax;
    case CutRMin:
        return !OPTIONAL_RULES || pair.otherR >= cuts.optional.rMin;
    case CutZMin:
        return !OPTIONAL_RULES || pair.otherZ >= cuts.optional.z.low;
    case CutZMax:
        return !OPTIONAL_RULES || pair.otherZ <= cuts.optional.z.high;
    case CutDeltaRMin:
        return pair.deltaR >= deltaRLimits(cuts, side).low;
    case CutDeltaRMax:
        return pair.deltaR <= deltaRLimits(cuts, side).high;
    case CutDeltaZ:
        return fabs(pair.deltaZ) <= cuts.deltaZMax;
    case CutDeltaPhi:
        return !OPTIONAL_RULES || pair.deltaPhi <= cuts.optional.deltaPhiMax;
    case CutPhiWindow:
        return pair.deltaPhi <= pair.phiWindow;
    case CutVertexZMin:
        return isAtLeast(pair.vertexZ, cuts.vertexZ.low);
    case CutVertexZMax:
        return isAtMost(pair.vertexZ, cuts.vertexZ.high);
    default:
        return isAtMost(pair.cotTheta, cuts.cotThetaMax);
    }
}

/// It asks every cut, since a branch on each would be a guess that often fails.
SHARED bool passesPairCuts(TripletCuts cuts, PairValues pair, float side) {
    bool passes = true;
    UNROLL
    for (int cut = 0; cut < PairCutCount; ++cut)
        passes &= passesPairCut(cuts, pair, side, (enum PairCut)cut);
    return passes;
}

SHARED bool isPair(TripletCuts cuts, PolarHit middle, PolarHit other, float side) {
    return passesPairCuts(cuts, measurePair(middle, other, side, phiWindowOf(cuts, middle, other, side)), side);
}

SHARED_END
