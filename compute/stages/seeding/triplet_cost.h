#pragma once

#include "compute/stages/seeding/triplets.h"

namespace seedbed {

/// The work of a triplet search over one event, guessed from a sample of its hits.
struct TripletCost {
    double candidates = 0; ///< the hits that are tried as a middle hit's partner
    double pairs = 0;
    double trials = 0; ///< the bottom and top pairs that are tried together
    double triplets = 0;

    /// Good to a factor of a few. No device means the reference.
    double seconds(const std::optional<DeviceInfo>& device) const;
};

/// Takes about a millisecond, however many hits there are.
TripletCost estimateTripletCost(const Table& hits, Beam beam, const TripletCuts& cuts, std::uint64_t phiBins);

} // namespace seedbed
