#include "compute/base/core/error.h"
#include "compute/base/core/parallel.h"
#include "compute/stages/seeding/triplet_hits.h"
#include "compute/stages/seeding/triplets.h"
#include "kernels/stages/seeding/triplet_windows.h"

#include <numeric>

namespace seedbed {
namespace {

using shared::HitPair;

/// The search around the hits of one event.
class EventTriplets {
public:
    EventTriplets(const Grid<Host>& grid, const TripletCuts& cuts, std::uint32_t event, const std::stop_token& stop)
        : m_grid(grid),
          m_cuts(cuts),
          m_stop(stop),
          m_ids(grid.hits.table["hit_id"]),
          m_firstSegment(event * grid.hits.segments.layerCount),
          m_firstRow(grid.hits.segments.eventStart(event)) {
        const TripletHits hits(grid.hits.table, grid.plan().beam, cuts);
        const Segments& segments = grid.hits.segments;
        for (std::uint32_t segment = m_firstSegment; segment < m_firstSegment + segments.layerCount; ++segment) {
            shared::Region spread{shared::emptyInterval(), shared::emptyInterval()};
            for (std::uint32_t row = segments.starts[segment]; row < segments.starts[segment + 1]; ++row) {
                const shared::PolarHit hit = m_polar.emplace_back(hits.polar(row));
                m_planar.push_back(hits.planar(row));
                if (takesPart(cuts, hit.r))
                    spread = {including(spread.r, hit.r), including(spread.z, hit.z)};
            }
            m_spreads.push_back(spread);
        }
    }

    /// The seeds of which this is the middle hit. Fills in its counts.
    std::vector<Seed> searchAround(std::uint32_t row, MiddleCounts<Host>& counts) const {
        if (!isMiddleHit(m_cuts, m_polar[row - m_firstRow].r))
            return {};
        const shared::MiddleHit middle = middleHitOf(m_polar[row - m_firstRow], m_planar[row - m_firstRow]);
        const std::vector<HitPair> bottoms = findPairs(middle, BOTTOM_SIDE);
        std::vector<HitPair> tops = findPairs(middle, TOP_SIDE);
        counts.isMiddle[row] = 1;
        counts.bottomPairs[row] = bottoms.size();
        counts.topPairs[row] = tops.size();
        if (bottoms.empty())
            return {};

        std::erase_if(tops, [](const HitPair& top) { return std::isnan(top.slope); }); // they pass no cut
        std::ranges::sort(tops, {}, &HitPair::slope);
        const auto bounds = std::accumulate(tops.begin(), tops.end(), shared::noTopBounds(), shared::includingTop);
        std::vector<Seed> seeds;
        for (const HitPair& bottom : bottoms) {
            const std::vector<Triplet> triplets = findTripletsOf(middle, bottom, tops, bounds);
            counts.triplets[row] += triplets.size();
            for (const Triplet& triplet : triplets) {
                const std::uint32_t supporters =
                    canHaveSupporters(m_cuts, triplet.top.r, bounds) ? countSupporters(triplet, triplets) : 0;
                const float penalty = penaltyOf(m_cuts, middle, bottom, triplet.top, triplet.values);
                seeds.push_back(seedOf(m_cuts, bottom.row, row, triplet.top.row, weightOf(m_cuts, supporters, penalty),
                                       triplet.curvature, valueOf(triplet.values.impact)));
            }
            if (seeds.size() / 2 > m_cuts.seedsPerMiddle)
                keepHeaviest(seeds);
        }
        keepHeaviest(seeds);
        return {seeds.begin(), seeds.end()};
    }

private:
    struct Triplet {
        HitPair top;
        shared::TripletValues values;
        float curvature;
    };

    std::vector<HitPair> findPairs(const shared::MiddleHit& middle, float side) const {
        const GridPlan& plan = m_grid.plan();
        const shared::Interval cotTheta = cotThetaWindow(m_cuts, middle.polar);
        std::vector<HitPair> pairs;
        const auto searchCells = [&](std::size_t first, std::size_t count) {
            for (std::uint32_t row = m_grid.cellStarts[first]; row < m_grid.cellStarts[first + count]; ++row)
                if (isPair(m_cuts, middle.polar, m_polar[row - m_firstRow], side))
                    pairs.push_back(pairWith(middle, m_polar[row - m_firstRow], m_planar[row - m_firstRow], row, side));
        };
        for (std::size_t layer = 0; layer < m_spreads.size(); ++layer) {
            shared::Region reach{};
            if (!findReach(m_cuts, middle.polar, cotTheta, m_spreads[layer], side, &reach))
                continue;
            const shared::BinInterval along = axisBinsOf(reach, plan.layerBins[layer]);
            const shared::BinInterval around = phiBinsOf(m_cuts, middle.polar, reach, side, plan.phi);
            const std::uint32_t beforeSeam = std::min(around.count, plan.phi.count - around.first);
            for (std::uint32_t bin = along.first; bin < along.first + along.count; ++bin) {
                const std::size_t firstCell = ((m_firstSegment + layer) * plan.bins + bin) * plan.phi.count;
                searchCells(firstCell + around.first, beforeSeam);
                searchCells(firstCell, around.count - beforeSeam);
            }
        }
        return pairs;
    }

    /// In rising curvature. `tops` is sorted by slope.
    std::vector<Triplet> findTripletsOf(const shared::MiddleHit& middle, const HitPair& bottom,
                                        const std::vector<HitPair>& tops, const shared::TopBounds& bounds) const {
        throwIfStopped(m_stop);
        const shared::Interval slopes = slopeWindow(m_cuts, middle, bottom, bounds);
        std::vector<Triplet> triplets;
        for (auto top = std::ranges::lower_bound(tops, slopes.low, {}, &HitPair::slope);
             top != tops.end() && top->slope <= slopes.high; ++top) {
            const shared::TripletValues values = measureTriplet(m_cuts, middle, bottom, *top);
            if (isTriplet(m_cuts, values))
                triplets.push_back({*top, values, curvatureOf(values)});
        }
        std::ranges::sort(triplets, {},
                          [&](const Triplet& one) { return std::pair(one.curvature, m_ids.integer(one.top.row)); });
        return triplets;
    }

    std::uint32_t countSupporters(const Triplet& triplet, const std::vector<Triplet>& all) const {
        throwIfStopped(m_stop);
        std::vector<float> radii{triplet.top.r};
        for (auto other = all.begin(); other != all.end() && radii.size() <= m_cuts.supportLimit; ++other) {
            const auto isApart = [&](float r) { return areApart(m_cuts, r, other->top.r); };
            if (&*other != &triplet && bendAlike(m_cuts, triplet.curvature, other->curvature) &&
                std::ranges::all_of(radii, isApart))
                radii.push_back(other->top.r);
        }
        return radii.size() - 1;
    }

    void keepHeaviest(std::vector<Seed>& seeds) const {
        if (seeds.size() <= m_cuts.seedsPerMiddle)
            return;
        std::ranges::nth_element(seeds, seeds.begin() + m_cuts.seedsPerMiddle, {}, [&](const Seed& seed) {
            return std::tuple(-seed.weight, m_ids.integer(seed.bottom), m_ids.integer(seed.top));
        });
        seeds.resize(m_cuts.seedsPerMiddle);
    }

    const Grid<Host>& m_grid;
    TripletCuts m_cuts;
    std::stop_token m_stop;
    const Column& m_ids;
    std::uint32_t m_firstSegment;
    std::uint32_t m_firstRow;
    std::vector<shared::PolarHit> m_polar; ///< this and the next, from m_firstRow on
    std::vector<shared::PlanarHit> m_planar;
    std::vector<shared::Region> m_spreads; ///< of each layer's hits that take part
};

} // namespace

FoundSeeds<Host> findTriplets(Host& /*host*/, const Grid<Host>& grid, const TripletCuts& cuts,
                              const std::stop_token& stop) {
    const Segments& segments = grid.hits.segments;
    const std::vector<std::uint32_t> zeros(segments.hitCount());
    FoundSeeds<Host> found{.middles = {zeros, zeros, zeros, std::vector<std::uint64_t>(zeros.size())}};
    for (std::uint32_t event = 0; event < segments.eventCount(); ++event) {
        const EventTriplets search(grid, cuts, event, stop);
        const std::uint32_t first = segments.eventStart(event);
        std::vector<std::vector<Seed>> seeds(segments.eventStart(event + 1) - first);
        parallelFor(seeds.size(), [&](std::size_t i) {
            throwIfStopped(stop);
            seeds[i] = search.searchAround(first + i, found.middles);
        });
        std::uint64_t& pairs = found.pairs.emplace_back();
        std::uint64_t& triplets = found.triplets.emplace_back();
        for (std::size_t i = 0; i < seeds.size(); ++i) {
            found.seeds.insert(found.seeds.end(), seeds[i].begin(), seeds[i].end());
            pairs += found.middles.bottomPairs[first + i] + found.middles.topPairs[first + i];
            triplets += found.middles.triplets[first + i];
        }
    }
    return found;
}

} // namespace seedbed
