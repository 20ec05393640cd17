#pragma once

#include "compute/stages/track_truth/settings.h"
#include "compute/stages/tracks/follow.h"

namespace seedbed {

class Pipeline;

/// The seeds that one pass followed, as rows of its free hits.
struct PassSeeds {
    std::vector<Seed> seeds;
    std::vector<std::uint32_t> nextInChain;
    Segments freeHits;
};

/// What explaining tracks needs of a pipeline, on the host. Any thread may use it while the data lives.
struct TrackedBatch {
    /// Takes what the pipeline has selected, which must be valid for tracks and have truth. It seeds each pass again.
    explicit TrackedBatch(Pipeline& pipeline);

    /// A grid of one event alone.
    Grid<Host> gridOfEvent(std::uint32_t event) const;

    const Dataset* data;
    std::vector<std::shared_ptr<const Event>> events;
    MatchRule rule;
    Table particles;
    Grid<Host> grid;
    std::vector<std::uint32_t> hitOwners; ///< of the grid's rows
    Tracker<Host> tracker;
    std::vector<Pass> passes;
    std::vector<PassSeeds> seeds;
    FoundTracks<Host> found;
    std::stop_token stop;
};

} // namespace seedbed
