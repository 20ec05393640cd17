#pragma once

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
    return batch.keep(stages::following, [&] { return planPasses(batch.study()); }, Lifetime::Dataset);
}

template <class Backend>
const FoundTracks<Backend>& foundTracksOf(Batch<Backend>& batch) {
    return batch.keep(stages::following, [&] {
        return findTracks(batch.backend(), gridOf(batch), batch.data(), trackerOf(batch), passesOf(batch),
                          batch.stopToken());
    });
}

/// One for each row of `tracks.passes`. They hold times, and so are no table.
std::vector<PassYield> passYieldsOf(Pipeline& pipeline);

} // namespace seedbed
