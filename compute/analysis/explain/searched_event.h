#pragma once

#include "compute/analysis/explain/loss.h"
#include "compute/input/dataset/dataset.h"

namespace seedbed {

/// The hits of one event as the search saw them: misaligned, filtered and in the grid's order.
class SearchedEvent {
public:
    /// `batchHits` is a `hits` table that covers the event.
    SearchedEvent(const Dataset& data, const Event& event, const Table& batchHits);

    const Dataset& data() const { return m_data; }
    /// `hit_id`, `x`, `y`, `z` and any variances.
    const Table& hits() const { return m_hits; }
    /// Each layer's first row, then the number of hits.
    const std::vector<std::uint32_t>& layerStarts() const { return m_layerStarts; }

    TrackHit hit(std::uint32_t row) const;
    /// For each of these rows of Truth::particles, which rise, its hits by rising id.
    std::vector<std::vector<TrackHit>> hitsOf(std::span<const std::uint32_t> particles) const;

private:
    const Dataset& m_data;
    const Event& m_event;
    Table m_hits;
    std::vector<std::uint32_t> m_layerStarts;
};

/// Marks the hits that their sensors lost under the study.
std::vector<std::vector<TrackHit>> withUnrecorded(std::vector<std::vector<TrackHit>> tracks, const Study& study,
                                                  const Dataset& data, const Event& event);
/// The reason of a particle that has too few searched hits: the filter if it left any out, or else the sensors.
std::string_view whyHitsAreMissing(std::span<const TrackHit> hits);

/// The rows of a batch's table that belong to an event: the first, and how many.
std::pair<std::size_t, std::size_t> rowsOfEvent(const Table& table, std::uint64_t event);

// These take a `particles` table, and give rows of the event's Truth::particles, whose order it keeps.

enum class Targets { All, Lost };

std::vector<std::uint32_t> targetsIn(const Event& event, const Table& particles, Targets which);
/// Throws InputError if there is no such particle.
std::uint32_t rowInItsEvent(const Table& particles, ParticleKey particle);

} // namespace seedbed
