// The settings of the triplet search, in the form that the cuts take them.
#pragma once

#include "kernels/base/core/portable.h"

SHARED_BEGIN

#define MOST_SUPPORTERS 8

// The search is also built for the usual case alone: there is a field, and every hit has a turn. The other cases' code
// slows an H200 from 0.22 to 0.26 ms an event, even where it never runs.
#ifndef USUAL_CASE
#define USUAL_CASE false
#endif

// For the same reason it is built without the optional rules while all of them are off.
#ifndef OPTIONAL_RULES
#define OPTIONAL_RULES true
#endif

/// Both ends are included, so it is empty if `low` is above `high`.
typedef struct Interval {
    float low;
    float high;
} Interval;

/// A rectangle in the r–z plane.
typedef struct Region {
    Interval r;
    Interval z;
} Region;
SHARED_SIZE(Region, 16);

/// What seed confirmation asks of a triplet whose bottom hit lies in one range of z.
typedef struct ConfirmationRange {
    float splitR;
    uint innerTops; ///< needed where the bottom hit is at `splitR` or inside it
    uint outerTops;
    float bottomRMin; ///< this and the next two are for a triplet with no top to spare
    float z0Max;
    float impactMax;
} ConfirmationRange;

typedef struct Confirmation {
    uint isOn;
    Interval centralZ;
    ConfirmationRange central;
    ConfirmationRange forward;
    float z0Weight;
    uint seedsPerMiddle; ///< of confirmed triplets
} Confirmation;

/// The rules that are off by default. The search reads them only under OPTIONAL_RULES.
typedef struct OptionalRules {
    float rMin;
    Interval z;
    float deltaPhiMax;
    float leastCurvatureSquared; ///< a straighter triplet may scatter as much as one of this curvature
    float impactWeight;
    uint measuresSupportInRz;
    float supportBonus;
    uint supportBonusAbove;
    Confirmation confirmation;
} OptionalRules;

typedef struct TripletCuts {
    float rMax;
    Interval middleR;
    Interval bottomDeltaR;
    Interval topDeltaR;
    float deltaZMax;
    Interval vertexZ;
    float cotThetaMax;
    float impactMax;
    float curvatureMax;   ///< the inverse diameter of the slowest track
    float ptPerDiameter;  ///< GeV for each mm; 0 without a field
    float scatterSquared; ///< (the width of scattering / curvature)², or without a field (that width at the least pT)²
    float sigmasSquared;  ///< of scattering allowed
    float kinkMaxSquared; ///< (the scattering allowed at the least pT)²
    float varianceR;
    float varianceZ;
    float kinkWeight;
    float supportWeight;
    float supportCurvature;
    float supportDeltaR;
    uint supportLimit;
    uint seedsPerMiddle;
    OptionalRules optional;
} TripletCuts;
SHARED_SIZE(TripletCuts, 204);

SHARED Interval intervalOf(float low, float high) {
    const Interval interval = {low, high};
    return interval;
}

SHARED bool isWithin(float value, Interval interval) {
    return (value >= interval.low) & (value <= interval.high);
}

SHARED bool hasField(TripletCuts cuts) {
    return USUAL_CASE || cuts.ptPerDiameter != 0.0f;
}

SHARED bool confirmsSeeds(TripletCuts cuts) {
    return OPTIONAL_RULES && cuts.optional.confirmation.isOn != 0;
}

SHARED_END
