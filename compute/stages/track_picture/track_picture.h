#pragma once

#include "compute/base/table/table.h"
#include "compute/stages/track_picture/camera.h"
#include "compute/stages/tracks/found_tracks.h"
#include "kernels/stages/track_picture/track_raster.h"

#include <tuple>

namespace seedbed::shared {
inline bool operator==(const Stroke& one, const Stroke& other) {
    return one.colour == other.colour && one.opacity == other.opacity && one.width == other.width;
}
} // namespace seedbed::shared

namespace seedbed {

class Pipeline;

using shared::Stroke;

/// Tracks as smooth curves from their perigees through their hits.
struct TrackView {
    Camera camera;
    shared::Beam beam{};
    std::vector<Stroke> strokes;               ///< later ones lie over earlier ones
    std::vector<std::uint32_t> strokeOfTrack;  ///< for every track; NO_STROKE leaves it out
    std::optional<std::uint32_t> strokeOfHits; ///< for a dot at every hit, on a track or not

    bool operator==(const TrackView& other) const {
        const auto tied = [](const TrackView& view) {
            return std::tie(view.camera, view.beam.x, view.beam.y, view.strokes, view.strokeOfTrack, view.strokeOfHits);
        };
        return tied(*this) == tied(other);
    }
};

/// The tracks name rows of `hits`.
template <class Backend>
Picture drawTracks(Backend& backend, const typename Backend::Table& hits, const FoundTracks<Backend>& found,
                   const TrackView& view);
Picture drawTracks(Pipeline& pipeline, const TrackView& view);

/// Of the tracks that the view draws, the one that passes closest to a point of its viewport, if any comes within so
/// many pixels.
std::optional<std::uint32_t> trackNear(const Table& hits, std::span<const FoundTrack> tracks,
                                       std::span<const std::uint32_t> trackHits, const TrackView& view,
                                       std::array<float, 2> point, float pixels);
std::optional<std::uint32_t> trackNear(Pipeline& pipeline, const TrackView& view, std::array<float, 2> point,
                                       float pixels);

} // namespace seedbed
