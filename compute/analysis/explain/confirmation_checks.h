#pragma once

#include "compute/analysis/explain/triplet_checks.h"

namespace seedbed {

/// The settings of confirmation that hold for the triplets of one bottom hit.
struct ConfirmationKeys {
    ConfirmationKeys(const Study& study, const TripletCuts& cuts, const shared::PolarHit& bottom);

    const SettingInfo* tops;
    const SettingInfo* impactMax;
    const SettingInfo* bottomRMin;
    const SettingInfo* z0Max;
    std::uint32_t topsNeeded;
};

/// Adds what confirmation asks of the triplets of one bottom pair, with only the fan's own tops as supporters.
void measureConfirmation(const TripletChecker& checker, const Study& study, const Fan& fan, const Partner& bottom,
                         TrueValues& values);

} // namespace seedbed
