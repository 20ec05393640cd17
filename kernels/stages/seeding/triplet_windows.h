// Where a middle hit's partners can be. A window may hold more than passes the cuts, but never less, so it changes the
// time and never the seeds.
#pragma once

#include "kernels/base/core/binning.h"
#include "kernels/stages/seeding/triplet_weight.h"

SHARED_BEGIN

/// Windows are wider by this share of the numbers they come from: over ten times what rounding can add up to.
#define WINDOW_SLACK 1e-5f

/// Neighbouring bins. In φ they may go on past the last bin, into the first.
typedef struct BinInterval {
    uint first;
    uint count;
} BinInterval;

/// Bounds on all the top pairs of one middle hit.
typedef struct TopBounds {
    Interval slope;
    Interval r;
    float slopeVariance;
    float inverseLength;
} TopBounds;

/// `bound`, unless `other` is less. So NaN never tightens a bound.
SHARED float lesserOf(float bound, float other) {
    return other < bound ? other : bound;
}

SHARED float greaterOf(float bound, float other) {
    return other > bound ? other : bound;
}

SHARED Interval emptyInterval(void) { // NOLINT(modernize-redundant-void-arg): OpenCL C needs it
    return intervalOf(INFINITY, -INFINITY);
}

SHARED bool isEmpty(Interval interval) {
    return interval.low > interval.high;
}

SHARED Interval including(Interval interval, float value) {
    return intervalOf(lesserOf(interval.low, value), greaterOf(interval.high, value));
}

SHARED Interval overlapOf(Interval interval, Interval other) {
    return intervalOf(greaterOf(interval.low, other.low), lesserOf(interval.high, other.high));
}

/// The values, as outer minus inner from a middle hit's.
SHARED Interval stepsTo(Interval values, float middle, float side) {
    return side == TOP_SIDE ? intervalOf(values.low - middle, values.high - middle)
                            : intervalOf(middle - values.high, middle - values.low);
}

/// The reverse of stepsTo, with slack.
SHARED Interval valuesAt(Interval steps, float middle, float side) {
    const float slack = WINDOW_SLACK * (fabs(middle) + fabs(steps.low) + fabs(steps.high));
    return side == TOP_SIDE ? intervalOf(middle + steps.low - slack, middle + steps.high + slack)
                            : intervalOf(middle - steps.high - slack, middle - steps.low + slack);
}

/// Within 2 ulp, which the slack covers. On NVIDIA's GPUs it has no branch and half the instructions.
SHARED float roughQuotient(float numerator, float denominator) {
#if HAS_PTX
    __asm__("div.full.f32 %0, %0, %1;" : "+f"(numerator) : "f"(denominator));
    return numerator;
#else
    return numerator / denominator;
#endif
}

/// The same for a square root.
SHARED float roughRoot(float value) {
#if HAS_PTX
    __asm__("sqrt.approx.f32 %0, %0;" : "+f"(value));
    return value;
#else
    return sqrt(value);
#endif
}

/// The Δz / Δr of the lines through a middle hit that the cuts allow.
SHARED Interval cotThetaWindow(TripletCuts cuts, PolarHit middle) {
    const float steepest = cuts.cotThetaMax * (1.0f + WINDOW_SLACK);
    const Interval vertex = cuts.vertexZ;
    const float low = middle.z - vertex.high - WINDOW_SLACK * (fabs(middle.z) + fabs(vertex.high));
    const float high = middle.z - vertex.low + WINDOW_SLACK * (fabs(middle.z) + fabs(vertex.low));
    return overlapOf(intervalOf(-steepest, steepest),
                     intervalOf(roughQuotient(low, middle.r), roughQuotient(high, middle.r)));
}

/// The Δr at which a line of one of these cot θ can have one of these Δz.
SHARED Interval narrowDeltaR(Interval deltaR, Interval deltaZ, Interval cotTheta) {
    if (deltaZ.low > 0.0f)
        deltaR.low = cotTheta.high > 0.0f ? greaterOf(deltaR.low, roughQuotient(deltaZ.low, cotTheta.high)) : INFINITY;
    if (deltaZ.high < 0.0f)
        deltaR.low = cotTheta.low < 0.0f ? greaterOf(deltaR.low, roughQuotient(deltaZ.high, cotTheta.low)) : INFINITY;
    if (cotTheta.low > 0.0f)
        deltaR.high = lesserOf(deltaR.high, roughQuotient(deltaZ.high, cotTheta.low));
    if (cotTheta.high < 0.0f)
        deltaR.high = lesserOf(deltaR.high, roughQuotient(deltaZ.low, cotTheta.high));
    return deltaR;
}

/// The Δz of the lines of these cot θ over these Δr.
SHARED Interval deltaZOver(Interval deltaR, Interval cotTheta) {
    return intervalOf(cotTheta.low * (cotTheta.low < 0.0f ? deltaR.high : deltaR.low),
                      cotTheta.high * (cotTheta.high < 0.0f ? deltaR.low : deltaR.high));
}

/// A quick test that a layer's `spread` passes if a middle hit can have partners in it on one side.
SHARED bool mayReach(TripletCuts cuts, PolarHit middle, Interval cotTheta, Region spread, float side) {
    const Interval deltaR = overlapOf(deltaRLimits(cuts, side), stepsTo(spread.r, middle.r, side));
    return !isEmpty(deltaR) & !isEmpty(overlapOf(stepsTo(spread.z, middle.z, side), deltaZOver(deltaR, cotTheta)));
}

/// Finds the part of a layer's `spread` in which a middle hit can have partners on one side. False if there is none.
SHARED bool findReach(TripletCuts cuts, PolarHit middle, Interval cotTheta, Region spread, float side, Region* reach) {
    Interval deltaR = overlapOf(deltaRLimits(cuts, side), stepsTo(spread.r, middle.r, side));
    if (isEmpty(deltaR))
        return false;
    Interval deltaZ = overlapOf(intervalOf(-cuts.deltaZMax, cuts.deltaZMax), stepsTo(spread.z, middle.z, side));
    deltaR = narrowDeltaR(deltaR, deltaZ, cotTheta);
    if (isEmpty(deltaR) || isEmpty(deltaZ) || isEmpty(cotTheta))
        return false;
    deltaZ = overlapOf(deltaZ, deltaZOver(deltaR, cotTheta));
    reach->r = overlapOf(spread.r, valuesAt(deltaR, middle.r, side));
    reach->z = overlapOf(spread.z, valuesAt(deltaZ, middle.z, side));
    return !isEmpty(reach->r) && !isEmpty(reach->z);
}

/// The bin at a position that is counted in bins, which may lie outside them.
SHARED uint binAt(float position, uint count) {
    return (uint)(int)lesserOf((float)(count - 1), greaterOf(0.0f, position));
}

SHARED BinInterval binsFromTo(Bins bins, float from, float to) {
    const bool canGuess = bins.scale > 0.0f;
    const uint first = canGuess ? binAt((from - bins.low) * bins.scale - bins.margin, bins.count) : 0;
    const uint last = canGuess ? binAt((to - bins.low) * bins.scale + bins.margin, bins.count) : bins.count - 1;
    const BinInterval found = {first, last - first + 1};
    return found;
}

SHARED BinInterval axisBinsOf(Region reach, LayerBins layer) {
    const Interval along = layer.alongR ? reach.r : reach.z;
    return binsFromTo(layer.bins, along.low, along.high);
}

SHARED BinInterval phiBinsOf(TripletCuts cuts, PolarHit middle, Region reach, float side, Bins phi) {
    const float farthest = side == TOP_SIDE ? reach.r.high : reach.r.low;
    const float turn = fabs(phiWindowAt(cuts, middle, farthest, side));
    const float width = (OPTIONAL_RULES ? lesserOf(turn, cuts.optional.deltaPhiMax) : turn) + WINDOW_SLACK;
    const float from = middle.phi - width;
    const float to = middle.phi + width;
    const bool fromWraps = from <= -PI_FLOAT;
    const bool toWraps = to >= PI_FLOAT;
    BinInterval found = binsFromTo(phi, fromWraps ? from + 2.0f * PI_FLOAT : from, toWraps ? to - 2.0f * PI_FLOAT : to);
    // Across the seam the last bin comes before the first, and the count has wrapped below 0 to match.
    if (fromWraps || toWraps)
        found.count = min(found.count + phi.count, phi.count);
    if (fromWraps && toWraps)
        found.count = phi.count;
    return found;
}

SHARED TopBounds noTopBounds(void) { // NOLINT(modernize-redundant-void-arg): OpenCL C needs it
    const TopBounds bounds = {emptyInterval(), emptyInterval(), 0.0f, 0.0f};
    return bounds;
}

SHARED TopBounds includingTop(TopBounds bounds, HitPair top) {
    const TopBounds wider = {including(bounds.slope, top.slope), including(bounds.r, top.r),
                             greaterOf(bounds.slopeVariance, top.slopeVariance),
                             greaterOf(bounds.inverseLength, top.inverseLength)};
    return wider;
}

/// False if every top hit is too near this r to support a triplet that ends there.
SHARED bool canHaveSupporters(TripletCuts cuts, float r, TopBounds tops) {
    return areApart(cuts, r, tops.r.low) || areApart(cuts, r, tops.r.high);
}

/// The slopes of the top pairs that can make a triplet with this bottom pair.
SHARED Interval slopeWindow(TripletCuts cuts, MiddleHit middle, HitPair bottom, TopBounds tops) {
    const float steepest = copysign(greaterOf(fabs(tops.slope.low), fabs(tops.slope.high)), bottom.slope);
    const HitPair vaguest = {steepest, 0.0f, 0.0f, tops.slopeVariance, tops.inverseLength, 0.0f, 0};
    const float kink = roughRoot(kinkVariance(middle, bottom, vaguest) + pathSquaredOf(bottom) * cuts.kinkMaxSquared);
    const float width = lesserOf(INFINITY, kink + WINDOW_SLACK * (1.0f + kink + fabs(bottom.slope)));
    return intervalOf(bottom.slope - width, bottom.slope + width);
}

SHARED_END
