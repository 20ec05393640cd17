#include "ui/pages/tracks/loss_marks.h"

#include "compute/base/core/mapped.h"

#include <algorithm>
#include <cmath>

namespace seedbed::ui {
namespace {

/// From the beam outwards.
void addPathThrough(Overlay& overlay, std::vector<Position> places) {
    std::ranges::sort(places, {}, [](Position place) { return std::hypot(place.x, place.y, place.z); });
    for (std::size_t i = 1; i < places.size(); ++i)
        overlay.addSegment(places[i - 1], places[i]);
}

/// The batch has one event.
Overlay pathOfTrack(const TrackedBatch& batch, std::uint32_t number, Ink ink) {
    const FoundTrack& track = batch.found.tracks.at(number);
    Overlay path(batch.data->beam, ink, QString("track %1").arg(number));
    addPathThrough(path, mapped(std::span(batch.found.hits).subspan(track.firstHit, track.hitCount),
                                [&](std::uint32_t row) { return positionOf(batch.grid.hits.table, row); }));
    return path;
}

} // namespace

std::vector<Position> placesOfParticle(const TrackStory& story) {
    return mapped(story.hits, [](const TrackStory::Hit& one) { return Position{one.hit.x, one.hit.y, one.hit.z}; });
}

std::vector<Overlay> marksOfLoss(const TrackStory& story, const TrackedBatch& batch) {
    const Beam beam = batch.data->beam;
    Overlay path(beam, Ink::Primary, "the particle");
    Overlay free(beam, Ink::Primary, "its hits on no track", 2);
    Overlay taken(beam, story.loss ? Ink::Secondary : Ink::Good,
                  story.loss ? "on a track that is not its own" : "on a track", 2);
    Overlay unjudged(beam, Ink::Good, "on its own track, which is not judged", 2);
    Overlay deciding(beam, Ink::Picked, "where following left it", 2.5);
    addPathThrough(path, placesOfParticle(story));
    const bool hasUnjudged = story.loss && story.loss->step == LostAt::Matching;
    for (const auto& [hit, track] : story.hits)
        (story.loss && story.loss->hitId == hit.id     ? deciding
         : hasUnjudged && story.loss->takenBy == track ? unjudged
         : track                                       ? taken
                                                       : free)
            .addRing({hit.x, hit.y, hit.z});
    std::vector marks{path, free, taken, unjudged, deciding};
    if (story.loss && story.loss->takenBy)
        marks.push_back(pathOfTrack(batch, *story.loss->takenBy, hasUnjudged ? Ink::Good : Ink::Secondary));
    std::erase_if(marks, std::mem_fn(&Overlay::isEmpty));
    return marks;
}

} // namespace seedbed::ui
