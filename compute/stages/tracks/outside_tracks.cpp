#include "compute/stages/tracks/outside_tracks.h"

#include "compute/base/core/mapped.h"
#include "compute/input/outside/flight_order.h"
#include "kernels/base/core/binning.h"
#include "kernels/stages/tracks/first_guess.h"

#include <cmath>

namespace seedbed {
namespace {

/// Where the hits fix no helix, the start is at its own closest approach, so that no line is drawn to the beam.
shared::TrackPoint startOfList(std::span<const std::uint32_t> list, const HitPositions& positions,
                               const TrackerModel& model) {
    const auto hitAt = [&](std::uint32_t row) {
        const auto [x, y, z] = positions[row];
        return shared::TrackHit{.x = static_cast<float>(x), .y = static_cast<float>(y), .z = static_cast<float>(z)};
    };
    if (list.size() >= 3) {
        const std::vector hits = mapped(positions.spreadOver(list), hitAt);
        const shared::TrackPoint start =
            shared::helixThrough(hits.data(), &hits[1], &hits[2], model.view().field, model.assumedQOverPt);
        if (std::isfinite(start.cosPhi + start.sinPhi + start.cotTheta + start.qOverPt + start.bending))
            return start;
    }
    const shared::TrackHit first = hitAt(list.front());
    const float r = shared::radiusOf(first.x, first.y);
    return {first.x, first.y, first.z, r > 0 ? -first.y / r : 1, r > 0 ? first.x / r : 0, 0, model.assumedQOverPt, 0};
}

std::uint32_t layersOfList(std::span<const std::uint32_t> list, const Segments& segments) {
    std::vector own =
        mapped(list, [&](std::uint32_t row) { return shared::findRun(segments.starts.data(), segments.count(), row); });
    std::ranges::sort(own);
    return own.size() - std::ranges::unique(own).size();
}

} // namespace

FoundTracks<Host> tracksOfLists(const OutsideLists& lists, const Segments& segments, const TrackerModel& model,
                                Beam beam) {
    const HitPositions positions(lists.hits, beam);
    FoundTracks<Host> found{.hits = lists.rows,
                            .owners = std::vector<std::uint32_t>(segments.hitCount(), NO_TRACK),
                            .eventStarts = lists.eventStarts};
    for (std::uint32_t event = 0; event < segments.eventCount(); ++event) {
        for (std::uint32_t i = lists.eventStarts[event]; i < lists.eventStarts[event + 1]; ++i) {
            found.tracks.push_back({.start = startOfList(lists[i], positions, model),
                                    .event = event,
                                    .firstHit = lists.starts[i],
                                    .hitCount = static_cast<std::uint32_t>(lists[i].size()),
                                    .layerCount = layersOfList(lists[i], segments),
                                    .quality = NAN});
            for (const std::uint32_t row : lists[i])
                found.owners[row] = std::min(found.owners[row], i);
        }
    }
    return found;
}

} // namespace seedbed
