// One pass, up to its candidates.
#pragma once

#include "compute/stages/seeding/found_seeds.h"
#include "compute/stages/tracks/found_tracks.h"
#include "compute/stages/tracks/free_hits.h"
#include "compute/stages/tracks/passes.h"
#include "compute/stages/tracks/track_hits.h"
#include "kernels/stages/tracks/candidate.h"

#include <stop_token>

namespace seedbed {

/// What a pass follows. Seeds and chains are rows of `free.grid`.
template <class Backend>
struct PassInput {
    FreeHits<Backend> free;
    TrackHits<Backend> hits;
    typename Backend::template Array<Seed> seeds;
    typename Backend::template Array<std::uint32_t> nextInChain;
    std::uint32_t eventsLeftOut = 0; ///< for `max_free_hits`; `free` has none of their hits

    shared::PassGrid shape() const {
        const Segments& segments = free.grid.hits.segments;
        return {free.grid.plan().phi, segments.layerCount, free.grid.plan().cellsPerLayer(), segments.count()};
    }
};

template <class Backend>
struct Candidates {
    /// One for each seed, without hits unless the seed became a candidate.
    typename Backend::template Array<FoundTrack> bySeed;
    /// Rows of the pass's grid. The candidates' lists stand in any order, which may differ from run to run.
    typename Backend::template Array<std::uint32_t> hits;
};

/// Throws Cancelled if asked to stop.
Candidates<Host> followSeeds(Host& host, const PassInput<Host>& input, const Tracker<Host>& tracker, const Pass& pass,
                             const std::stop_token& stop = {});
Candidates<Stream> followSeeds(Stream& stream, const PassInput<Stream>& input, const Tracker<Stream>& tracker,
                               const Pass& pass, const std::stop_token& stop = {});

/// What following makes of one seed. Hits are rows of the pass's grid.
struct SeedTrace {
    shared::FollowedSeed followed{};
    std::vector<std::uint32_t> hits; ///< in the order of flight, if it became a candidate or was too poor for one
    std::vector<shared::FollowStep> steps;
};

/// The seed need not be one of the pass's own, and has no twins.
SeedTrace traceSeed(const PassInput<Host>& input, const TrackerModel& tracker, const shared::FollowRules& rules,
                    const Seed& seed);

} // namespace seedbed
