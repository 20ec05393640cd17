#pragma once

#include "compute/stages/tracks/outside_tracks.h"
#include "compute/stages/tracks/settings.h"
#include "compute/stages/tracks/tracks.h"
#include "compute/stages/truth/truth_stage.h"

namespace seedbed {

namespace jobs {
inline const Job tracks{
    .name = "tracks", .help = "Follow seeds into tracks, and fit them", .added = {stages::evidence}};
} // namespace jobs

template <class Backend>
const Tracker<Backend>& trackerOf(Batch<Backend>& batch) {
    const auto upload = [&] { return uploadTracker(batch.backend(), modelTracker(batch.study(), batch.data())); };
    return batch.keep(stages::following, upload, Lifetime::Dataset);
}

template <class Backend>
const std::vector<Pass>& passesOf(Batch<Backend>& batch) {
    if (!hasOutsideSeeds(batch.study()))
        return batch.keep(stages::following, [&] { return planPasses(batch.study()); }, Lifetime::Dataset);
    return batch.keep(stages::following, [&] {
        const auto seeds = std::make_shared<const std::vector<Seed>>(outsideSeedsOf(batch));
        std::vector<Pass> passes = planPasses(batch.study());
        for (Pass& pass : passes)
            pass.outsideSeeds = seeds;
        return passes;
    });
}

template <class Backend>
const FoundTracks<Backend>& foundTracksOf(Batch<Backend>& batch) {
    return batch.keep(stages::following, [&] {
        if (hasOutsideTracks(batch.study()))
            return uploadTracks(batch.backend(),
                                tracksOfLists(outsideListsOf(batch, ResultKind::Tracks), gridOf(batch).hits.segments,
                                              *trackerOf(batch).model, batch.data().beam));
        return findTracks(batch.backend(), gridOf(batch), batch.data(), trackerOf(batch), passesOf(batch),
                          batch.stopToken());
    });
}

/// One for each row of `tracks.passes`, and none for outside tracks. They hold times, and so are no table.
std::vector<PassYield> passYieldsOf(Pipeline& pipeline);

} // namespace seedbed
