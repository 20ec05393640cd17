// The reference's search around single middle hits, which explaining uses too.
#pragma once

#include "compute/stages/seeding/triplets.h"
#include "kernels/stages/seeding/triplet_windows.h"

#include <functional>

namespace seedbed {

/// A triplet that passes the cuts.
struct WeighedTriplet {
    Seed seed;
    std::uint32_t supporters = 0;
    shared::Grade grade = shared::Unconfirmed; ///< as all are without confirmation
    bool isOutranked = false; ///< under confirmation, by a heavier one that is unconfirmed too and has its bottom pair
};

/// What a triplet's supporters are chosen by. Siblings have the same bottom pair.
struct Sibling {
    float curvature = 0;
    std::uint64_t topId = 0;
    shared::HitPair top{};
    shared::TripletValues values{};
};

/// Puts them in the order in which they are asked.
void sortSiblings(std::vector<Sibling>& siblings);
/// The triplet is one of the sorted siblings.
std::uint32_t countSupporters(const shared::TripletCuts& cuts, const Sibling& triplet,
                              std::span<const Sibling> siblings);

/// The search around the hits of one event. The grid must outlive it, and threads may share it. Rows are the grid's.
class EventTriplets {
public:
    EventTriplets(const Grid<Host>& grid, TripletCuts cuts, std::uint32_t event, std::stop_token stop);

    const shared::PolarHit& polar(std::uint32_t row) const { return m_polar[row - m_firstRow]; }
    bool isMiddle(std::uint32_t row) const;
    bool outweighs(const Seed& rival, const Seed& seed) const {
        return shared::outweighs(rival.weight, polar(rival.middle).r, seed.weight, polar(seed.middle).r);
    }

    struct Around {
        std::vector<Seed> seeds; ///< before those with rivals are dropped
        std::uint32_t bottomPairs = 0;
        std::uint32_t topPairs = 0;
        std::uint64_t triplets = 0;
    };
    /// This and the next take a middle hit.
    Around searchAround(std::uint32_t row) const;
    /// In the order of their ranking by weight.
    std::vector<WeighedTriplet> tripletsAround(std::uint32_t row) const;

private:
    /// Hands over the triplets of one bottom pair after another, and returns the counts.
    Around visitTriplets(std::uint32_t row, const std::function<void(std::span<const WeighedTriplet>)>& visit) const;
    std::vector<shared::HitPair> findPairs(const shared::MiddleHit& middle, float side) const;
    /// `tops` is sorted by slope.
    std::vector<Sibling> findSiblings(const shared::MiddleHit& middle, const shared::HitPair& bottom,
                                      const std::vector<shared::HitPair>& tops, const shared::TopBounds& bounds) const;
    void markOutranked(std::vector<WeighedTriplet>& siblings) const;
    std::tuple<float, std::uint64_t, std::uint64_t> rankOf(const Seed& seed) const;
    void keepHeaviest(std::vector<Seed>& seeds, std::size_t places) const;

    const Grid<Host>& m_grid;
    TripletCuts m_cuts;
    std::stop_token m_stop;
    const Column& m_ids;
    std::uint32_t m_firstSegment;
    std::uint32_t m_firstRow;
    std::vector<shared::PolarHit> m_polar; ///< this and the next, from m_firstRow on
    std::vector<shared::PlanarHit> m_planar;
    std::vector<shared::Region> m_spreads; ///< this and the next, of the hits that take part: each layer's, and all
    shared::Interval m_radii = shared::emptyInterval();
};

} // namespace seedbed
