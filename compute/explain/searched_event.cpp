#include "compute/explain/searched_event.h"

#include "compute/booklet/triplet_hits.h"

#include <unordered_map>

namespace seedbed {
namespace {

TrackHit trackHitAt(const Table& hits, const std::vector<std::uint32_t>& layerStarts, std::uint32_t row) {
    return {.id = hits["hit_id"].whole(row),
            .layer = static_cast<std::uint32_t>(std::ranges::upper_bound(layerStarts, row) - layerStarts.begin() - 1),
            .x = hits["x"].values<float>()[row],
            .y = hits["y"].values<float>()[row],
            .z = hits["z"].values<float>()[row]};
}

} // namespace

SearchedEvent::SearchedEvent(const Dataset& data, const Event& event, const Table& batchHits)
    : m_data(data), m_event(event) {
    const auto [first, count] = rowsOfEvent(batchHits, event.number);
    for (const std::string_view name :
         std::initializer_list<std::string_view>{"hit_id", "x", "y", "z", varianceRColumn, varianceZColumn})
        if (const Column* column = batchHits.find(name))
            m_hits.set(std::string(name), column->slice(first, count));
    const auto layers = batchHits["layer"].values<std::uint32_t>().subspan(first, count);
    for (std::uint32_t layer = 0; layer <= data.layout.size(); ++layer)
        m_layerStarts.push_back(std::ranges::lower_bound(layers, layer) - layers.begin());
}

TrackHit SearchedEvent::hit(std::uint32_t row) const {
    TrackHit hit = trackHitAt(m_hits, m_layerStarts, row);
    hit.row = row;
    return hit;
}

std::vector<std::vector<TrackHit>> SearchedEvent::hitsOf(std::span<const std::uint32_t> particles) const {
    const Truth& truth = *m_event.truth;
    std::vector<std::vector<TrackHit>> tracks(particles.size());
    std::vector<std::vector<TrackHit>*> trackOf(truth.particles.rowCount());
    for (std::size_t i = 0; i < particles.size(); ++i)
        trackOf[particles[i]] = &tracks[i];
    for (std::uint32_t row = 0; row < m_event.hits.rowCount(); ++row)
        for (std::uint32_t i = truth.ownerStarts[row]; i < truth.ownerStarts[row + 1]; ++i)
            if (std::vector<TrackHit>* track = trackOf[truth.owners[i]])
                track->push_back(trackHitAt(m_event.hits, m_event.layerStarts, row));

    std::unordered_multimap<std::uint64_t, TrackHit*> byId;
    for (std::vector<TrackHit>& track : tracks) {
        std::ranges::sort(track, {}, &TrackHit::id);
        for (TrackHit& own : track)
            byId.emplace(own.id, &own);
    }
    const Column& ids = m_hits["hit_id"];
    for (std::uint32_t row = 0; row < m_layerStarts.back(); ++row)
        for (auto [own, end] = byId.equal_range(ids.whole(row)); own != end; ++own)
            *own->second = hit(row);
    return tracks;
}

std::pair<std::size_t, std::size_t> rowsOfEvent(const Table& table, std::uint64_t event) {
    const auto events = table["event"].values<std::uint64_t>();
    const auto rows = std::ranges::equal_range(events, event);
    return {rows.begin() - events.begin(), rows.size()};
}

} // namespace seedbed
