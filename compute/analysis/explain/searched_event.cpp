#include "compute/analysis/explain/searched_event.h"

#include "compute/base/core/error.h"
#include "compute/input/true_tracks/true_track.h"
#include "compute/stages/misalign/record_hits.h"
#include "compute/stages/seeding/triplet_hits.h"

#include <fmt/core.h>

#include <unordered_map>

namespace seedbed {
namespace {

/// Makes TrackHits of the rows of a table, whose columns it looks up once.
struct TrackHitReader {
    const Table& hits;
    std::span<const std::uint32_t> layerStarts;
    const Column& ids = hits["hit_id"];
    std::span<const float> x = hits["x"].values<float>();
    std::span<const float> y = hits["y"].values<float>();
    std::span<const float> z = hits["z"].values<float>();

    TrackHit at(std::uint32_t row) const {
        return {.id = ids.integer(row),
                .layer =
                    static_cast<std::uint32_t>(std::ranges::upper_bound(layerStarts, row) - layerStarts.begin() - 1),
                .x = x[row],
                .y = y[row],
                .z = z[row]};
    }
};

/// Gives the tracks' hits the rows and the positions that they have in `searched`, if they are there.
void findAgain(std::vector<std::vector<TrackHit>>& tracks, const TrackHitReader& searched) {
    std::unordered_multimap<std::uint64_t, TrackHit*> byId;
    // Few hits are wanted, and their ids' low bits rule out most others without a look in the map.
    std::vector<bool> lowBitsOccur(1 << 20);
    const std::uint64_t lowBits = lowBitsOccur.size() - 1;
    for (std::vector<TrackHit>& track : tracks) {
        for (TrackHit& own : track) {
            byId.emplace(own.id, &own);
            lowBitsOccur[own.id & lowBits] = true;
        }
    }
    searched.ids.visit([&](const auto& ids) {
        for (std::uint32_t row = 0; row < ids.size(); ++row) {
            const auto id = static_cast<std::uint64_t>(ids[row]);
            if (!lowBitsOccur[id & lowBits])
                continue;
            for (auto [own, end] = byId.equal_range(id); own != end; ++own) {
                *own->second = searched.at(row);
                own->second->row = row;
            }
        }
    });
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
    TrackHit hit = TrackHitReader{m_hits, m_layerStarts}.at(row);
    hit.row = row;
    return hit;
}

std::vector<std::vector<TrackHit>> SearchedEvent::hitsOf(std::span<const std::uint32_t> particles) const {
    const TrackHitReader asRead{m_event.hits, m_event.layerStarts};
    std::vector<std::vector<TrackHit>> tracks;
    for (const std::vector<std::uint32_t>& rows : hitRowsOf(*m_event.truth, particles)) {
        std::vector<TrackHit>& track = tracks.emplace_back();
        for (const std::uint32_t row : rows)
            track.push_back(asRead.at(row));
        std::ranges::sort(track, {}, &TrackHit::id);
    }
    findAgain(tracks, {m_hits, m_layerStarts});
    return tracks;
}

std::vector<std::vector<TrackHit>> withUnrecorded(std::vector<std::vector<TrackHit>> tracks, const Study& study,
                                                  const Dataset& data, const Event& event) {
    const std::vector<std::uint64_t> lost = unrecordedHitIds(study, data, event);
    for (std::vector<TrackHit>& track : tracks)
        for (TrackHit& hit : track)
            hit.isRecorded = !std::ranges::binary_search(lost, hit.id);
    return tracks;
}

std::string_view whyHitsAreMissing(std::span<const TrackHit> hits) {
    const auto isFiltered = [](const TrackHit& hit) { return !hit.row && hit.isRecorded; };
    return std::ranges::any_of(hits, isFiltered) ? reasons::filtered : reasons::unrecorded;
}

std::pair<std::size_t, std::size_t> rowsOfEvent(const Table& table, std::uint64_t event) {
    const auto events = table["event"].values<std::uint64_t>();
    const auto rows = std::ranges::equal_range(events, event);
    return {rows.begin() - events.begin(), rows.size()};
}

std::vector<std::uint32_t> targetsIn(const Event& event, const Table& particles, Targets which) {
    const auto [first, count] = rowsOfEvent(particles, event.number);
    const auto target = particles["target"].values<std::uint32_t>().subspan(first, count);
    const auto found = particles["found"].values<std::uint32_t>().subspan(first, count);
    std::vector<std::uint32_t> rows;
    for (std::uint32_t row = 0; row < count; ++row)
        if (target[row] != 0 && (which == Targets::All || found[row] == 0))
            rows.push_back(row);
    return rows;
}

std::uint32_t rowInItsEvent(const Table& particles, ParticleKey particle) {
    const auto [first, count] = rowsOfEvent(particles, particle.event);
    const auto ids = particles["particle_id"].values<std::uint64_t>().subspan(first, count);
    const std::uint32_t row = std::ranges::lower_bound(ids, particle.id) - ids.begin();
    if (row == count || ids[row] != particle.id)
        throw InputError(fmt::format("Event {} has no particle {}", particle.event, particle.id),
                         "Take an id from the particles table, which --out writes");
    return row;
}

} // namespace seedbed
