// The settings of the triplet search, and its cuts on two hits. Measuring and judging are kept apart, so that whoever
// asks why a pair was refused gets the search's own numbers.
#pragma once

#include "kernels/polar.h"

SHARED_BEGIN

#define MOST_SUPPORTERS 8

/// Which side of the middle hit the other is on. A difference from the middle hit times this is outer minus inner.
#define BOTTOM_SIDE (-1.0f)
#define TOP_SIDE 1.0f

/// Both ends are included, so it is empty if `low` is above `high`.
typedef struct Interval {
    float low;
    float high;
} Interval;

typedef struct TripletCuts {
    float rMax;
    Interval middleR;
    Interval bottomDeltaR;
    Interval topDeltaR;
    float deltaZMax;
    Interval vertexZ;
    float cotThetaMax;
    float impactMax;
    float curvatureMax;   ///< the inverse diameter at the least pT
    float ptPerDiameter;  ///< GeV for each mm
    float scatterSquared; ///< (the width of scattering / curvature)², for a track at right angles to the beam
    float sigmasSquared;  ///< of scattering allowed
    float kinkMaxSquared; ///< (the scattering allowed at the least pT)²
    float varianceR;
    float varianceZ;
    float supportWeight;
    float supportCurvature;
    float supportDeltaR;
    uint supportLimit;
    uint seedsPerMiddle;
} TripletCuts;
SHARED_SIZE(TripletCuts, 96);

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
    CutDeltaRMin,
    CutDeltaRMax,
    CutDeltaZ,
    CutPhiWindow,
    CutVertexZMin,
    CutVertexZMax,
    CutCotTheta,
    PairCutCount
};

SHARED Interval intervalOf(float low, float high) {
    const Interval interval = {low, high};
    return interval;
}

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

/// How far round the beam, at r, is the slowest track with the largest d0. It rises with r.
SHARED float turnAt(TripletCuts cuts, float r) {
    return arcSine(r * cuts.curvatureMax) - arcSine(cuts.impactMax / r);
}

/// x and y are measured from the beam.
SHARED PolarHit polarHitOf(TripletCuts cuts, float x, float y, float z) {
    const float r = radiusOf(x, y);
    const PolarHit hit = {r, z, azimuthOf(x, y), turnAt(cuts, r)};
    return hit;
}

SHARED bool takesPart(TripletCuts cuts, float r) {
    return r < cuts.rMax;
}

SHARED bool isMiddleHit(TripletCuts cuts, float r) {
    return takesPart(cuts, r) && r >= cuts.middleR.low && r <= cuts.middleR.high;
}

SHARED Interval deltaRLimits(TripletCuts cuts, float side) {
    return side == TOP_SIDE ? cuts.topDeltaR : cuts.bottomDeltaR;
}

SHARED PairValues measurePair(PolarHit middle, PolarHit other, float side) {
    const float deltaR = side * (other.r - middle.r);
    const float deltaZ = side * (other.z - middle.z);
    const float around = fabs(other.phi - middle.phi);
    const float otherWay = 2.0f * PI_FLOAT - around;
    const PairValues values = {other.r,
                               deltaR,
                               deltaZ,
                               around < otherWay ? around : otherWay,
                               side * (other.turn - middle.turn),
                               quotientOf(middle.z * deltaR - middle.r * deltaZ, deltaR),
                               quotientOf(fabs(deltaZ), deltaR)};
    return values;
}

SHARED bool passesPairCut(TripletCuts cuts, PairValues pair, float side, enum PairCut cut) {
    switch (cut) {
    case CutRMax:
        return takesPart(cuts, pair.otherR);
    case CutDeltaRMin:
        return pair.deltaR >= deltaRLimits(cuts, side).low;
    case CutDeltaRMax:
        return pair.deltaR <= deltaRLimits(cuts, side).high;
    case CutDeltaZ:
        return fabs(pair.deltaZ) <= cuts.deltaZMax;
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
SHARED bool isPair(TripletCuts cuts, PolarHit middle, PolarHit other, float side) {
    const PairValues pair = measurePair(middle, other, side);
    bool passes = true;
    UNROLL
    for (int cut = 0; cut < PairCutCount; ++cut)
        passes &= passesPairCut(cuts, pair, side, (enum PairCut)cut);
    return passes;
}

SHARED_END
