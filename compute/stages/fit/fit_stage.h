#pragma once

#include "compute/stages/fit/fit.h"
#include "compute/stages/misalign/misalign_stage.h"
#include "compute/stages/tracks/following_stage.h"

namespace seedbed {

namespace stages {
inline constexpr StageId fitting{"fitting"};
} // namespace stages

namespace tables {
inline constexpr TableId fittedTracks{stages::fitting, "tracks"};
inline constexpr TableId trackHits{stages::fitting, "track_hits"};
} // namespace tables

/// The grid's hits with their errors, row for row.
template <class Backend>
const typename Backend::template Array<shared::TrackHit>& hitsToFitOf(Batch<Backend>& batch) {
    return batch.keep(stages::fitting, [&] {
        Backend& backend = batch.backend();
        auto hits = makeTrackHits(backend, gridOf(batch), trackerOf(batch)).hits;
        if (hasModuleAxes(batch.data()))
            turnToModules(backend, hits, findModules(backend, gridOf(batch).hits, detectorOf(batch)),
                          detectorOf(batch));
        return hits;
    });
}

template <class Backend>
const FittedTracks<Backend>& fittedTracksOf(Batch<Backend>& batch) {
    return batch.keep(stages::fitting, [&] {
        const FoundTracks<Backend>& found = foundTracksOf(batch);
        return fitTracks(batch.backend(), found, hitsToFitOf(batch), trackerOf(batch));
    });
}

} // namespace seedbed
