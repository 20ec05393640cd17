#pragma once

#include "compute/input/dataset/dataset.h"
#include "compute/input/true_tracks/helix.h"

namespace seedbed {

/// The hits of an event that is grouped by layer, as points.
class LayeredHits {
public:
    /// The event must outlive this.
    LayeredHits(const Event& event, Beam beam);

    std::uint32_t size() const { return m_x.size(); }
    SpacePoint at(std::uint32_t row) const;
    /// See Event::hasLayers().
    std::uint32_t layerOf(std::uint32_t row) const;
    /// The next or the former row, if the layer has another.
    std::optional<std::uint32_t> neighbourOf(std::uint32_t row) const;

private:
    std::span<const float> m_x, m_y, m_z;
    std::span<const std::uint32_t> m_layerStarts;
    bool m_hasLayers;
    Beam m_beam;
};

/// The path that one particle's hits show.
class TrueTrack {
public:
    /// Takes rising rows. Nothing if they lie in under three layers.
    static std::optional<TrueTrack> through(const LayeredHits& hits, std::span<const std::uint32_t> rows);

    const ThreePointHelix& helix() const { return m_helix; }
    SpacePoint firstHit() const { return m_hits.at(m_rows.front()); }

    /// Whether its hits lie on a helix or a line, better than other hits of the same layers would.
    bool isSmooth() const;
    /// Whether all of these rows lie on it so well that chance can be ruled out.
    bool holds(std::span<const std::uint32_t> rows) const;

private:
    /// The first, two between and the last. With three layers, the two between are the same.
    using Rows = std::array<std::uint32_t, 4>;

    TrueTrack(const LayeredHits& hits, Rows rows);
    /// How far a hit lies from the track, as a share of the track's length.
    double missOf(std::uint32_t row) const;

    const LayeredHits& m_hits;
    Rows m_rows;
    ThreePointHelix m_helix;
};

/// The rising rows of the hits of each of `particles`, which are rows of Truth::particles.
std::vector<std::vector<std::uint32_t>> hitRowsOf(const Truth& truth, std::span<const std::uint32_t> particles);

} // namespace seedbed
