#include "compute/stages/track_picture/drawing_stage.h"

#include "compute/pipeline/stage.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/track_picture/track_picture.h"
#include "compute/stages/tracks/following_stage.h"

namespace seedbed {
namespace {

/// Thin and wide strokes, tracks that are left out, and hits beneath them.
TrackView probingView(const Camera& camera, std::size_t trackCount) {
    TrackView view{.camera = camera,
                   .strokes = {{0xff606060, 0.3F, 1.5F}, {0xff1f77b4, 0.5F, 1}, {0xffd62728, 0.9F, 3}},
                   .strokeOfHits = 0};
    constexpr std::array<std::uint32_t, 3> inTurn{1, 2, NO_STROKE};
    for (std::size_t track = 0; track < trackCount; ++track)
        view.strokeOfTrack.push_back(inTurn[track % inTurn.size()]);
    return view;
}

template <class Backend>
std::optional<std::string> findPictureDifference(Batch<Backend>& batch) {
    Backend& backend = batch.backend();
    const FoundTracks<Backend>& found = foundTracksOf(batch);
    const FoundTracks<Host> onHost{backend.download(found.tracks), backend.download(found.hits)};
    const Table hits = download(backend, gridOf(batch).hits.table);
    Host host;
    for (const Camera& camera : {Camera::of(Projection::RZ, {-1200, 1200, 0, 700, 191, 97}),
                                 Camera::turned(0.9F, 0.4F, {-900, 900, -600, 600, 157, 101})}) {
        const TrackView view = probingView(camera, onHost.tracks.size());
        if (drawTracks(batch, view) != drawTracks(host, hits, onHost, view))
            return std::string("the picture of the tracks in ") + (camera.isRZ ? "r–z" : "3D") + " has other pixels";
    }
    return std::nullopt;
}

std::vector<SelfTestCase> drawingCases(const DeviceInfo& /*device*/) {
    return {SelfTestCase::onSmallEvents(Job().with(stages::drawing), {{"tracks.passes", "{}"}})};
}

const DeclaredStage drawingStage{{
    .id = stages::drawing,
    .reads = {stages::following},
    .timedAs = "tracks",
    .selfTests = {{"track-pictures", drawingCases}},
    .readBack = [](auto& batch) { return findPictureDifference(batch); },
}};

} // namespace
} // namespace seedbed
