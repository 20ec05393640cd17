#include "compute/analysis/explain/explain_tracks.h"

#include "compute/analysis/explain/pass_replay.h"
#include "compute/base/core/parallel.h"

#include <algorithm>
#include <deque>

namespace seedbed {
namespace {

/// The early passes are strict on purpose, so the last to follow a particle or take its hits is the one to blame. Where
/// none did, a seeding cut with a value that would pass says most.
auto blameOf(const PassAttempt& attempt) {
    const TrackLoss& loss = attempt.loss.value();
    const bool isSeeded = loss.step != LostAt::Seeding;
    return std::tuple(isSeeded, isSeeded || loss.cause.value, isSeeded || loss.cause.setting, loss.pass, loss.step);
}

/// The remedy may lie in another pass than the blame. If that pass lost it at the same step, it tells the story too.
TrackLoss blamedAndRemedied(std::vector<PassAttempt> attempts, const std::deque<PassReplay>& passes,
                            const ParticleHits& particle) {
    std::ranges::stable_sort(attempts, std::greater(), blameOf);
    TrackLoss blamed = attempts.front().loss.value();
    for (const PassAttempt& attempt : attempts) {
        const TrackLoss& loss = attempt.loss.value();
        if (std::vector<PassEdit> remedy = passes[loss.pass.value()].remedyFor(particle, attempt); !remedy.empty()) {
            blamed = loss.step == blamed.step ? loss : blamed;
            blamed.remedy = std::move(remedy);
            break;
        }
    }
    return blamed;
}

TrackLoss findTrackLoss(const TrackedEvent& event, const std::deque<PassReplay>& passes, const ParticleHits& particle) {
    if (!event.areEnoughForATrack(searchedOf(particle), particle))
        return {{.reason =
                     event.areEnoughForATrack(particle, particle) ? whyHitsAreMissing(particle) : reasons::tooFewHits}};
    std::vector<PassAttempt> attempts;
    for (const PassReplay& pass : passes)
        if (std::optional<PassAttempt> attempt = pass.attemptOf(particle))
            attempts.push_back(std::move(*attempt));
    // Three hits of a chain may be followed better than the whole chain was.
    TrackLoss loss = attempts.empty() ? TrackLoss{{.reason = reasons::notReached}, LostAt::Following}
                                      : blamedAndRemedied(std::move(attempts), passes, particle);
    if (const std::vector<Taker> takers = event.takersOf(particle); !loss.takenBy && !takers.empty()) {
        loss.takenBy = takers.front().track;
        loss.hitsTaken = takers.front().hits;
    }
    return loss;
}

/// For these rising rows of Truth::particles.
std::vector<TrackLoss> trackLossesOfRows(const TrackedEvent& event, std::span<const std::uint32_t> lost) {
    std::deque<PassReplay> passes;
    for (std::uint32_t pass = 0; pass < event.batch().passes.size(); ++pass)
        passes.emplace_back(event, pass);
    const std::vector<ParticleHits> hits = event.hitsOf(lost);
    std::vector<TrackLoss> losses(lost.size());
    parallelFor(lost.size(), [&](std::size_t i) {
        losses[i] = findTrackLoss(event, passes, hits[i]);
        losses[i].cause.particle = {event.event().number,
                                    event.event().truth->particles["particle_id"].integer(lost[i])};
    });
    return losses;
}

} // namespace

std::vector<TrackLoss> explainTrackLosses(const TrackedBatch& batch) {
    std::vector<std::vector<TrackLoss>> ofEvents(batch.events.size());
    parallelFor(ofEvents.size(), [&](std::size_t i) {
        if (const auto lost = targetsIn(*batch.events[i], batch.particles, Targets::Lost); !lost.empty())
            ofEvents[i] = trackLossesOfRows(TrackedEvent(batch, i), lost);
    });
    std::vector<TrackLoss> losses;
    for (std::vector<TrackLoss>& ofEvent : ofEvents)
        std::ranges::move(ofEvent, std::back_inserter(losses));
    return losses;
}

TrackStory explainTrackOf(const TrackedBatch& batch, ParticleKey particle) {
    const std::uint32_t row = rowInItsEvent(batch.particles, particle);
    const Table listed = batch.particles.slice(rowsOfEvent(batch.particles, particle.event).first + row, 1);
    const std::vector<std::uint64_t>& numbers = batch.grid.hits.segments.eventNumbers;
    const TrackedEvent event(batch, std::ranges::find(numbers, particle.event) - numbers.begin());
    TrackStory story{.particle = particle, .target = listed["target"].integer(0) != 0};
    const std::vector<ParticleHits> hits = event.hitsOf({&row, 1});
    for (const TrackHit& hit : hits.front())
        story.hits.push_back({hit, hit.row ? event.trackOf(*hit.row) : std::nullopt});
    std::ranges::stable_sort(story.hits, {}, [](const TrackStory::Hit& each) { return each.hit.layer; });
    if (listed["found"].integer(0) != 0)
        story.track = listed["track"].integer(0);
    else
        story.loss = trackLossesOfRows(event, {&row, 1}).front();
    return story;
}

} // namespace seedbed
