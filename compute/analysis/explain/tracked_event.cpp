#include "compute/analysis/explain/tracked_event.h"

#include "kernels/stages/track_truth/track_match.h"

#include <algorithm>
#include <map>
#include <set>

namespace seedbed {

TrackedEvent::TrackedEvent(const TrackedBatch& batch, std::uint32_t position)
    : m_batch(batch),
      m_position(position),
      m_firstRow(batch.grid.hits.segments.eventStart(position)),
      m_firstTrack(batch.found.eventStarts[position]),
      m_grid(batch.gridOfEvent(position)) {}

std::vector<ParticleHits> TrackedEvent::hitsOf(std::span<const std::uint32_t> particles) const {
    Host host;
    return withUnrecorded(SearchedEvent(*m_batch.data, event(), labelledHits(host, m_grid.hits)).hitsOf(particles),
                          m_batch.passes.front().study, *m_batch.data, event());
}

bool TrackedEvent::isLabelled(std::uint32_t row) const {
    return m_batch.hitOwners[m_firstRow + row] != UNLABELLED;
}

std::optional<std::uint32_t> TrackedEvent::trackOf(std::uint32_t row) const {
    const std::uint32_t owner = m_batch.found.owners[m_firstRow + row];
    return owner == NO_TRACK ? std::nullopt : std::optional(owner - m_firstTrack);
}

const FoundTrack& TrackedEvent::track(std::uint32_t number) const {
    return m_batch.found.tracks[m_firstTrack + number];
}

std::vector<Taker> TrackedEvent::takersOf(const ParticleHits& particle) const {
    std::map<std::uint32_t, std::uint32_t> counts;
    for (const TrackHit& hit : particle)
        if (const std::optional<std::uint32_t> number = hit.row ? trackOf(*hit.row) : std::nullopt)
            ++counts[*number];
    std::vector<Taker> takers;
    for (const auto& [number, count] : counts) {
        const auto rows = std::span(m_batch.found.hits).subspan(track(number).firstHit, track(number).hitCount);
        const auto labelled =
            std::ranges::count_if(rows, [&](std::uint32_t row) { return isLabelled(row - m_firstRow); });
        // One hit could be any track's.
        const bool isUnjudged = labelled < LEAST_KNOWN_HITS && count > 1 && hasMajority(labelled, count, particle);
        takers.push_back({number, count, count > labelled - count, isUnjudged});
    }
    std::ranges::stable_sort(takers, std::greater(), &Taker::hits);
    return takers;
}

bool TrackedEvent::wouldMatch(std::size_t labelled, std::size_t common, const ParticleHits& particle) const {
    return labelled >= LEAST_KNOWN_HITS && hasMajority(labelled, common, particle);
}

bool TrackedEvent::hasMajority(std::size_t labelled, std::size_t common, const ParticleHits& particle) const {
    const std::uint32_t ofParticle = std::ranges::count(particle, true, &TrackHit::isRecorded);
    return shared::isMajority(static_cast<std::uint32_t>(m_batch.rule), {0, static_cast<std::uint32_t>(common)},
                              {.labelledHits = static_cast<std::uint32_t>(labelled), .hitsOfParticles = &ofParticle});
}

bool TrackedEvent::areEnoughForATrack(const ParticleHits& some, const ParticleHits& particle) const {
    std::set<std::uint32_t> layers;
    for (const TrackHit& hit : some)
        layers.insert(hit.layer);
    return layers.size() >= HITS_IN_SEED && wouldMatch(some.size(), some.size(), particle);
}

} // namespace seedbed
