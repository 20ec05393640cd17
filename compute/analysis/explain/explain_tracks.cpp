#include "compute/analysis/explain/explain_tracks.h"

#include "compute/analysis/explain/from_events.h"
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

/// The remedy with the fewest edits wins, and its attempt tells the story, so that the two agree. Only a track that
/// took the particle's hits is more worth knowing of.
TrackLoss blamedAndRemedied(std::vector<PassAttempt> attempts, const std::deque<PassReplay>& passes,
                            const ParticleHits& particle) {
    std::ranges::stable_sort(attempts, std::greater(), blameOf);
    const TrackLoss& blamed = attempts.front().loss.value();
    TrackLoss told = blamed;
    for (auto attempt = attempts.begin(); attempt != attempts.end() && told.remedy.size() != 1; ++attempt) {
        const TrackLoss& loss = attempt->loss.value();
        std::vector<PassEdit> remedy = passes[loss.pass.value()].remedyFor(particle, *attempt);
        if (!remedy.empty() && (told.remedy.empty() || remedy.size() < told.remedy.size())) {
            told = blamed.step == LostAt::Conflict ? blamed : loss;
            told.remedy = std::move(remedy);
        }
    }
    return told;
}

TrackLoss lossInPasses(const TrackedEvent& event, const std::deque<PassReplay>& passes, const ParticleHits& particle) {
    if (!event.areEnoughForATrack(searchedOf(particle), particle))
        return {{.reason =
                     event.areEnoughForATrack(particle, particle) ? whyHitsAreMissing(particle) : reasons::tooFewHits}};
    std::vector<PassAttempt> attempts;
    for (const PassReplay& pass : passes)
        std::ranges::move(pass.attemptsOf(particle), std::back_inserter(attempts));
    // Three hits of a chain may be followed better than the whole chain was.
    return attempts.empty() ? TrackLoss{{.reason = reasons::notReached}, LostAt::Following}
                            : blamedAndRemedied(std::move(attempts), passes, particle);
}

TrackLoss findTrackLoss(const TrackedEvent& event, const std::deque<PassReplay>& passes, const ParticleHits& particle) {
    TrackLoss loss = lossInPasses(event, passes, particle);
    const std::vector<Taker> takers = event.takersOf(particle);
    if (const auto own = std::ranges::find(takers, true, &Taker::isUnjudgedMatch); own != takers.end())
        return {.cause = {.reason = reasons::unjudged},
                .step = LostAt::Matching,
                .pass = event.track(own->track).pass,
                .takenBy = own->track,
                .hitsTaken = own->hits,
                .remedy = std::move(loss.remedy)};
    if (!loss.takenBy && !takers.empty()) {
        loss.takenBy = takers.front().track;
        loss.hitsTaken = takers.front().hits;
    }
    for (const Taker& taker : takers)
        loss.hitsOnOtherTracks += taker.track == loss.takenBy ? 0 : taker.hits;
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
    return gatheredFromEvents(batch.events.size(), [&](std::size_t i) {
        const std::vector<std::uint32_t> lost = targetsIn(*batch.events[i], batch.particles, Targets::Lost);
        return lost.empty() ? std::vector<TrackLoss>() : trackLossesOfRows(TrackedEvent(batch, i), lost);
    });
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
