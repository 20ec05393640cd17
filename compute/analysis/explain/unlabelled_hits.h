#pragma once

#include "compute/analysis/explain/explain.h"
#include "compute/analysis/explain/searched_event.h"

namespace seedbed {

/// Which particles of an event may own hits that its truth does not label. Threads may share it.
class UnlabelledHits {
public:
    UnlabelledHits(const Event& event, const SearchedEvent& searched, const SearchedBatch& batch);

    /// Whether an unknown seed's labelled hits all belong to this row of Truth::particles.
    bool mayGiveSeedTo(std::uint32_t particle) const;
    /// Whether one that the search can use lies on the path of a particle's hits, in a layer where it has none.
    bool fillGapIn(std::span<const TrackHit> track) const;

private:
    struct Place {
        std::uint32_t layer = 0;
        float r = 0;
        float phi = 0;
        float z = 0;
    };

    Place placeOf(const TrackHit& hit) const;
    static bool isOnPath(const Place& hit, std::span<const Place> track);

    Beam m_beam;
    std::vector<std::uint32_t> m_claimants; ///< rising
    std::vector<Place> m_places;
};

} // namespace seedbed
