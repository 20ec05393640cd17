// A triplet's weight, and what seed confirmation makes of it.
#pragma once

#include "kernels/stages/seeding/seed.h"
#include "kernels/stages/seeding/triplet_cuts.h"

SHARED_BEGIN

/// The tops that confirmation asks of a triplet. Its tops are its own and its supporters'.
typedef struct TopsNeeded {
    uint toPass;
    uint toConfirm;
} TopsNeeded;

enum Grade { Refused, Unconfirmed, Confirmed };

/// Supporters' top hits must be apart from the triplet's and from each other's.
SHARED bool areApart(TripletCuts cuts, float r, float otherR) {
    return fabs(r - otherR) >= cuts.supportDeltaR;
}

SHARED bool bendAlike(TripletCuts cuts, float curvature, float otherCurvature) {
    return fabs(curvature - otherCurvature) <= cuts.supportCurvature;
}

/// How far from z = 0 the bottom pair meets the beam.
SHARED float z0Of(MiddleHit middle, HitPair bottom) {
    return fabs(middle.polar.z - middle.polar.r * bottom.slope);
}

/// What a triplet's weight loses for its own shape: its d0, its z0, and the square of its kink over the largest
/// allowed.
SHARED float penaltyOf(TripletCuts cuts, MiddleHit middle, HitPair bottom, HitPair top, TripletValues triplet) {
    float penalty = valueOf(triplet.impact);
    if (OPTIONAL_RULES)
        penalty *= cuts.optional.impactWeight;
    if (confirmsSeeds(cuts))
        penalty += cuts.optional.confirmation.z0Weight * z0Of(middle, bottom);
    if (cuts.kinkWeight == 0.0f)
        return penalty;
    const float variance = kinkVariance(middle, bottom, top);
    const float scattering = cuts.sigmasSquared * triplet.sigmasSquared.denominator;
    const float allowed = variance + (hasField(cuts) ? scattering / triplet.curvatureSquared.denominator : scattering);
    const float share = (triplet.kinkSquared + variance) / allowed;
    return share > 0.0f ? penalty + cuts.kinkWeight * (share < 1.0f ? share : 1.0f) : penalty;
}

/// It never falls as the supporters rise. Confirmation counts the triplet's own top as well.
SHARED float weightOf(TripletCuts cuts, uint supporters, float penalty) {
    const float support = cuts.supportWeight * (float)(supporters + confirmsSeeds(cuts));
    const bool earnsBonus = OPTIONAL_RULES && supporters > cuts.optional.supportBonusAbove;
    return (earnsBonus ? support + cuts.optional.supportBonus : support) - penalty;
}

SHARED Seed seedOf(TripletCuts cuts, uint bottom, uint middle, uint top, float weight, float curvature, float d0) {
    const float pt = hasField(cuts) ? cuts.ptPerDiameter / fabs(curvature) : NAN;
    const Seed seed = {bottom, middle, top, 3, weight, pt, d0};
    return seed;
}

SHARED ConfirmationRange confirmationRangeOf(Confirmation confirmation, PolarHit bottom) {
    return isWithin(bottom.z, confirmation.centralZ) ? confirmation.central : confirmation.forward;
}

/// A triplet with a top to spare is confirmed. One that starts near the beam or far along it, and has a large d0 too,
/// passes only then.
SHARED TopsNeeded topsNeededOf(Confirmation confirmation, PolarHit bottom, float z0, float d0) {
    const ConfirmationRange range = confirmationRangeOf(confirmation, bottom);
    const uint tops = bottom.r > range.splitR ? range.outerTops : range.innerTops;
    const bool isDoubtful = (bottom.r < range.bottomRMin || z0 > range.z0Max) && d0 > range.impactMax;
    const TopsNeeded needed = {tops + isDoubtful, tops + 1};
    return needed;
}

SHARED enum Grade gradeOf(uint supporters, TopsNeeded needed) {
    const uint tops = supporters + 1;
    return tops >= needed.toConfirm ? Confirmed : (tops >= needed.toPass ? Unconfirmed : Refused);
}

/// The seeds that a middle hit keeps.
SHARED uint placesOf(TripletCuts cuts, bool areConfirmed) {
    return OPTIONAL_RULES && areConfirmed ? cuts.optional.confirmation.seedsPerMiddle : cuts.seedsPerMiddle;
}

SHARED uint mostPlacesOf(TripletCuts cuts) {
    return max(cuts.seedsPerMiddle, placesOf(cuts, confirmsSeeds(cuts)));
}

/// A seed is dropped if each of its hits has such a rival. One whose middle hit lies further out does not count, as in
/// ACTS, which works outwards and has not met it yet.
SHARED bool outweighs(float rivalWeight, float rivalMiddleR, float weight, float middleR) {
    return rivalWeight > weight && rivalMiddleR <= middleR;
}

SHARED_END
