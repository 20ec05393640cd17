#include "compute/input/true_tracks/true_track.h"

#include <algorithm>
#include <cmath>

namespace seedbed {
namespace {

/// As a share of a track's length. Scattering in silicon stays below it, down to about 0.1 GeV.
constexpr double smallMiss = 0.01;

} // namespace

LayeredHits::LayeredHits(const Event& event, Beam beam)
    : m_x(event.hits["x"].values<float>()),
      m_y(event.hits["y"].values<float>()),
      m_z(event.hits["z"].values<float>()),
      m_layerStarts(event.layerStarts),
      m_hasLayers(event.hasLayers()),
      m_beam(beam) {}

SpacePoint LayeredHits::at(std::uint32_t row) const {
    return {double{m_x[row]} - m_beam.x, double{m_y[row]} - m_beam.y, m_z[row]};
}

std::uint32_t LayeredHits::layerOf(std::uint32_t row) const {
    return m_hasLayers ? std::ranges::upper_bound(m_layerStarts, row) - m_layerStarts.begin() - 1 : row;
}

std::optional<std::uint32_t> LayeredHits::neighbourOf(std::uint32_t row) const {
    const std::uint32_t layer = layerOf(row);
    if (row + 1 < size() && layerOf(row + 1) == layer)
        return row + 1;
    return row > 0 && layerOf(row - 1) == layer ? std::optional(row - 1) : std::nullopt;
}

std::optional<TrueTrack> TrueTrack::through(const LayeredHits& hits, std::span<const std::uint32_t> rows) {
    if (rows.size() < 3)
        return std::nullopt;
    struct Hit {
        std::uint32_t row, layer;
        SpacePoint point;
        double distance = 0; ///< from an end of the track
    };
    std::vector<Hit> own;
    own.reserve(rows.size());
    for (const std::uint32_t row : rows)
        own.push_back({row, hits.layerOf(row), hits.at(row)});

    // Straws and single strips do not measure z, and files then say 0.
    const auto lacksZ = [](const Hit& hit) { return hit.point.z == 0; };
    if (std::ssize(own) - std::ranges::count_if(own, lacksZ) >= 3)
        std::erase_if(own, lacksZ);

    // Layers may be numbered in any order, so the track's two ends come from the positions.
    const auto farthestFrom = [&](SpacePoint from) {
        for (Hit& hit : own)
            hit.distance = distanceBetween(from, hit.point);
        return std::ranges::max_element(own, {}, &Hit::distance)->point;
    };
    const SpacePoint oneEnd = farthestFrom(own.front().point), otherEnd = farthestFrom(oneEnd);
    const SpacePoint start = std::min(oneEnd, otherEnd, [](SpacePoint one, SpacePoint other) {
        return one.x * one.x + one.y * one.y < other.x * other.x + other.y * other.y;
    });
    for (Hit& hit : own)
        hit.distance = distanceBetween(start, hit.point);

    // Overlapping modules give hits too close together to show a direction.
    std::ranges::sort(own, {}, [](const Hit& hit) { return std::tuple(hit.layer, hit.distance, hit.row); });
    own.erase(std::ranges::unique(own, {}, &Hit::layer).begin(), own.end());
    if (own.size() < 3)
        return std::nullopt;
    std::ranges::sort(own, {}, [](const Hit& hit) { return std::pair(hit.distance, hit.row); });
    const std::size_t last = own.size() - 1, third = (last + 1) / 3;
    return TrueTrack(hits, {own[0].row, own[third].row, own[last - third].row, own[last].row});
}

TrueTrack::TrueTrack(const LayeredHits& hits, Rows rows)
    : m_hits(hits), m_rows(rows), m_helix(hits.at(rows[0]), hits.at(rows[2]), hits.at(rows[3])) {}

double TrueTrack::missOf(std::uint32_t row) const {
    const SpacePoint first = firstHit(), last = m_hits.at(m_rows.back()), point = m_hits.at(row);
    return std::fmin(m_helix.distanceTo(point), distanceFromLine(point, first, last)) / distanceBetween(first, last);
}

bool TrueTrack::isSmooth() const {
    constexpr double grossMiss = 0.2;
    const double miss = missOf(m_rows[1]);
    if (miss < smallMiss)
        return true;
    // A coarse detector, or a field across the beam, gives large misses. Its neighbours then miss by still more.
    const std::optional<std::uint32_t> neighbour = m_hits.neighbourOf(m_rows[1]);
    return miss < grossMiss && (!neighbour || 3 * miss < missOf(*neighbour));
}

bool TrueTrack::holds(std::span<const std::uint32_t> rows) const {
    // Any three points lie on a circle, but seldom on so flat a one.
    constexpr double flatTurn = 1;
    return (m_rows[1] != m_rows[2] || m_helix.turn() < flatTurn) &&
           std::ranges::all_of(rows, [this](std::uint32_t row) { return missOf(row) < smallMiss; });
}

std::vector<std::vector<std::uint32_t>> hitRowsOf(const Truth& truth, std::span<const std::uint32_t> particles) {
    std::vector<std::vector<std::uint32_t>> rows(particles.size());
    std::vector<std::vector<std::uint32_t>*> wanted(truth.particles.rowCount());
    constexpr std::size_t usualHits = 16;
    for (std::size_t i = 0; i < particles.size(); ++i) {
        rows[i].reserve(usualHits);
        wanted[particles[i]] = &rows[i];
    }
    for (std::uint32_t link = 0, row = 0; link < truth.owners.size(); ++link) {
        if (std::vector<std::uint32_t>* own = wanted[truth.owners[link]]) {
            while (truth.ownerStarts[row + 1] <= link)
                ++row;
            own->push_back(row);
        }
    }
    return rows;
}

} // namespace seedbed
