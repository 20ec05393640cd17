#pragma once

#include "compute/stages/tracks/follow.h"

#include <stdexcept>

namespace seedbed {

/// The seed that gave a track of this pass, among those of its middle hit. `firstRow` is where `input` begins among the
/// free hits of the track's batch.
inline const Seed& seedOfTrack(const FoundTrack& track, const PassInput<Host>& input, const TrackerModel& tracker,
                               const shared::FollowRules& rules, std::uint32_t firstRow = 0) {
    for (const Seed& seed : input.seeds) {
        if (firstRow + seed.middle != track.seedMiddle)
            continue;
        const shared::FollowedSeed followed = traceSeed(input, tracker, rules, seed).followed;
        if (followed.outcome == shared::BecameCandidate && followed.track.quality == track.quality)
            return seed;
    }
    throw std::logic_error("no seed of its pass gives the track again");
}

} // namespace seedbed
