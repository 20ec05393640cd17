#include "compute/analysis/explain/confirmation_checks.h"

#include "compute/stages/seeding/confirmation_settings.h"
#include "compute/stages/seeding/event_triplets.h"

namespace seedbed {

ConfirmationKeys::ConfirmationKeys(const Study& study, const TripletCuts& cuts, const shared::PolarHit& bottom) {
    namespace byRange = settings::byRange;
    const shared::Confirmation& confirmation = cuts.optional.confirmation;
    const bool isForward = !isWithin(bottom.z, confirmation.centralZ);
    const auto& ofRadius =
        bottom.r > confirmationRangeOf(confirmation, bottom).splitR ? byRange::outerTops : byRange::innerTops;
    tops = &ofRadius.inForce(study, isForward);
    impactMax = &byRange::impactMax.inForce(study, isForward);
    bottomRMin = &byRange::bottomRMin.inForce(study, isForward);
    z0Max = &byRange::z0Max.inForce(study, isForward);
    topsNeeded = ofRadius.in(study, isForward);
}

void measureConfirmation(const TripletChecker& checker, const Study& study, const Fan& fan, const Partner& bottom,
                         TrueValues& values) {
    const TripletCuts& cuts = checker.cuts();
    std::vector<Sibling> siblings;
    for (const Partner& top : fan.tops) {
        const shared::TripletValues triplet = measureTriplet(cuts, fan.middle, bottom.pair, top.pair);
        if (std::ranges::all_of(checker.check(fan, bottom, top), &Check::passes))
            siblings.push_back({curvatureOf(triplet), top.hit->id, top.pair, triplet});
    }
    sortSiblings(siblings);

    const ConfirmationKeys keys(study, cuts, bottom.polar);
    const shared::ConfirmationRange range = confirmationRangeOf(cuts.optional.confirmation, bottom.polar);
    const float z0 = z0Of(fan.middle, bottom.pair);
    const bool isNear = bottom.polar.r < range.bottomRMin;
    const bool isFarAlong = z0 > range.z0Max;
    for (const Sibling& triplet : siblings) {
        const std::uint32_t tops = countSupporters(cuts, triplet, siblings) + 1;
        values.ofCut[keys.tops].push_back(static_cast<float>(tops));
        if (tops != keys.topsNeeded)
            continue;
        // Each of the three limits decides only where the other two leave it to.
        const float d0 = valueOf(triplet.values.impact);
        if (isNear || isFarAlong)
            values.ofCut[keys.impactMax].push_back(d0);
        if (d0 > range.impactMax && !isFarAlong)
            values.ofCut[keys.bottomRMin].push_back(bottom.polar.r);
        if (d0 > range.impactMax && !isNear)
            values.ofCut[keys.z0Max].push_back(z0);
    }
}

} // namespace seedbed
