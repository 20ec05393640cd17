#pragma once

#include "compute/analysis/explain/searched_event.h"
#include "compute/analysis/explain/tracked_batch.h"

namespace seedbed {

/// A particle's hits, by rising id. Their rows are those of its event's grid.
using ParticleHits = std::vector<TrackHit>;

/// A track, and how many hits it has of some particle.
struct Taker {
    std::uint32_t track = 0; ///< within the event
    std::uint32_t hits = 0;
    bool isItsOwn = false; ///< most of the track's labelled hits are the particle's
    /// It has too few labelled hits to be judged, but they are all the particle's, and a majority by the rule.
    bool isUnjudgedMatch = false;
};

/// The grid and the tracks of one event with truth. The batch must outlive it.
class TrackedEvent {
public:
    TrackedEvent(const TrackedBatch& batch, std::uint32_t position);

    const TrackedBatch& batch() const { return m_batch; }
    std::uint32_t position() const { return m_position; }
    const Event& event() const { return *m_batch.events[m_position]; }
    const Grid<Host>& grid() const { return m_grid; }

    /// For these rising rows of Truth::particles.
    std::vector<ParticleHits> hitsOf(std::span<const std::uint32_t> particles) const;
    bool isLabelled(std::uint32_t row) const;
    std::optional<std::uint32_t> trackOf(std::uint32_t row) const;
    const FoundTrack& track(std::uint32_t number) const;
    /// The tracks that have any of these hits, the one with most first.
    std::vector<Taker> takersOf(const ParticleHits& particle) const;
    /// Whether a track would match that has so many labelled hits, and so many of a particle's.
    bool wouldMatch(std::size_t labelled, std::size_t common, const ParticleHits& particle) const;
    /// Whether these of a particle's hits lie in three layers, and a track of them would match.
    bool areEnoughForATrack(const ParticleHits& some, const ParticleHits& particle) const;

private:
    bool hasMajority(std::size_t labelled, std::size_t common, const ParticleHits& particle) const;

    const TrackedBatch& m_batch;
    std::uint32_t m_position;
    std::uint32_t m_firstRow;
    std::uint32_t m_firstTrack;
    Grid<Host> m_grid;
};

} // namespace seedbed
