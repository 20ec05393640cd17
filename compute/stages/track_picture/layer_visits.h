// How following came by one track, layer by layer.
#pragma once

#include "compute/stages/track_picture/camera.h"
#include "kernels/stages/tracks/follow_step.h"

#include <span>

namespace seedbed {

class Pipeline;

enum class VisitKind {
    SeedHit,
    Hit,
    Overlap,
    Hole,  ///< between its first hit and its last, where it should have one
    NoHit, ///< at the edge of a layer, or beyond the track's ends
};

/// Where following looked for a hit.
struct SearchedWindow {
    shared::SearchWindow bounds{};
    bool isOnDisc = false;
    float z = 0;
    std::uint32_t hits = 0; ///< that lay in it
    float leastChi2 = 0;    ///< of those
};

struct LayerVisit {
    std::uint32_t layer = 0;
    VisitKind kind = VisitKind::Hit;
    Point3 place{};                       ///< of the hit, or else where the track crosses the layer
    std::optional<std::uint32_t> row;     ///< the hit's, in the grid
    std::optional<SearchedWindow> window; ///< none for a seed's hit that was not sought again
    std::vector<std::uint64_t> particles; ///< the ids of those that made the hit
    bool isLabelled = false;              ///< the truth speaks of the hit, which is noise if no particle made it
};

/// Follows the track's seed again, on the host. In the order of flight. An outside track has only its hits.
std::vector<LayerVisit> visitsOfTrack(Pipeline& pipeline, std::uint32_t track);

/// For a row of the grid.
std::optional<std::uint32_t> trackWithHit(Pipeline& pipeline, std::uint32_t row);

} // namespace seedbed
