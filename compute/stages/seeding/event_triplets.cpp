#include "compute/stages/seeding/event_triplets.h"

#include "compute/base/core/error.h"
#include "compute/stages/seeding/triplet_hits.h"

#include <numeric>
#include <utility>

namespace seedbed {

void sortSiblings(std::vector<Sibling>& siblings) {
    std::ranges::sort(siblings, {}, [](const Sibling& one) { return std::pair(one.curvature, one.topId); });
}

std::uint32_t countSupporters(const shared::TripletCuts& cuts, const Sibling& triplet,
                              std::span<const Sibling> siblings) {
    std::vector<float> radii{triplet.top.r};
    for (auto other = siblings.begin(); other != siblings.end() && radii.size() <= cuts.supportLimit; ++other) {
        const auto isApart = [&](float r) { return areApart(cuts, r, other->top.r); };
        if (&*other != &triplet && bendAlike(cuts, triplet.curvature, other->curvature) &&
            std::ranges::all_of(radii, isApart))
            radii.push_back(other->top.r);
    }
    return radii.size() - 1;
}

EventTriplets::EventTriplets(const Grid<Host>& grid, TripletCuts cuts, std::uint32_t event, std::stop_token stop)
    : m_grid(grid),
      m_cuts(std::move(cuts)),
      m_stop(std::move(stop)),
      m_ids(grid.hits.table["hit_id"]),
      m_firstSegment(event * grid.hits.segments.layerCount),
      m_firstRow(grid.hits.segments.eventStart(event)) {
    const TripletHits hits(grid.hits.table, grid.plan().beam, m_cuts);
    const Segments& segments = grid.hits.segments;
    for (std::uint32_t segment = m_firstSegment; segment < m_firstSegment + segments.layerCount; ++segment) {
        shared::Region spread{shared::emptyInterval(), shared::emptyInterval()};
        for (std::uint32_t row = segments.starts[segment]; row < segments.starts[segment + 1]; ++row) {
            const shared::PolarHit hit = m_polar.emplace_back(hits.polar(row));
            m_planar.push_back(hits.planar(row));
            if (takesPart(m_cuts, hit)) {
                spread = {including(spread.r, hit.r), including(spread.z, hit.z)};
                m_radii = including(m_radii, hit.r);
            }
        }
        m_spreads.push_back(spread);
    }
}

bool EventTriplets::isMiddle(std::uint32_t row) const {
    const shared::PolarHit hit = polar(row);
    return isMiddleHit(m_cuts, hit) && meetsMargins(m_cuts.middleMargins, hit.r, m_radii) &&
           m_cuts.isInMiddleRanges(hit);
}

EventTriplets::Around EventTriplets::searchAround(std::uint32_t row) const {
    std::vector<Seed> confirmed;
    std::vector<Seed> others;
    Around around = visitTriplets(row, [&](std::span<const WeighedTriplet> siblings) {
        for (const WeighedTriplet& triplet : siblings)
            if (triplet.grade != shared::Refused && !triplet.isOutranked)
                (triplet.grade == shared::Confirmed ? confirmed : others).push_back(triplet.seed);
        for (std::vector<Seed>* seeds : {&confirmed, &others})
            if (seeds->size() / 2 > mostPlacesOf(m_cuts))
                keepHeaviest(*seeds, mostPlacesOf(m_cuts));
    });
    std::vector<Seed>& seeds = confirmed.empty() ? others : confirmed;
    keepHeaviest(seeds, placesOf(m_cuts, !confirmed.empty()));
    around.seeds.assign(seeds.begin(), seeds.end());
    return around;
}

std::vector<WeighedTriplet> EventTriplets::tripletsAround(std::uint32_t row) const {
    std::vector<WeighedTriplet> all;
    visitTriplets(row, [&](auto siblings) { all.insert(all.end(), siblings.begin(), siblings.end()); });
    std::ranges::sort(all, {}, [&](const WeighedTriplet& triplet) { return rankOf(triplet.seed); });
    return all;
}

EventTriplets::Around
EventTriplets::visitTriplets(std::uint32_t row,
                             const std::function<void(std::span<const WeighedTriplet>)>& visit) const {
    const shared::MiddleHit middle = middleHitOf(polar(row), m_planar[row - m_firstRow]);
    const std::vector<shared::HitPair> bottoms = findPairs(middle, BOTTOM_SIDE);
    std::vector<shared::HitPair> tops = findPairs(middle, TOP_SIDE);
    Around around{.bottomPairs = static_cast<std::uint32_t>(bottoms.size()),
                  .topPairs = static_cast<std::uint32_t>(tops.size())};
    if (bottoms.empty())
        return around;

    std::erase_if(tops, [](const shared::HitPair& top) { return std::isnan(top.slope); }); // they pass no cut
    std::ranges::sort(tops, {}, &shared::HitPair::slope);
    const auto bounds = std::accumulate(tops.begin(), tops.end(), shared::noTopBounds(), shared::includingTop);
    for (const shared::HitPair& bottom : bottoms) {
        const std::vector<Sibling> siblings = findSiblings(middle, bottom, tops, bounds);
        if (siblings.empty())
            continue;
        around.triplets += siblings.size();
        std::vector<WeighedTriplet> weighed;
        for (const Sibling& one : siblings) {
            throwIfStopped(m_stop);
            const std::uint32_t supporters =
                canHaveSupporters(m_cuts, one.top.r, bounds) ? countSupporters(m_cuts, one, siblings) : 0;
            const float weight = weightOf(m_cuts, supporters, penaltyOf(m_cuts, middle, bottom, one.top, one.values));
            const float d0 = valueOf(one.values.impact);
            weighed.push_back({seedOf(m_cuts, bottom.row, row, one.top.row, weight, one.curvature, d0), supporters});
            if (confirmsSeeds(m_cuts))
                weighed.back().grade = gradeOf(supporters, topsNeededOf(m_cuts.optional.confirmation, polar(bottom.row),
                                                                        z0Of(middle, bottom), d0));
        }
        if (confirmsSeeds(m_cuts))
            markOutranked(weighed);
        visit(weighed);
    }
    return around;
}

std::vector<shared::HitPair> EventTriplets::findPairs(const shared::MiddleHit& middle, float side) const {
    const GridPlan& plan = m_grid.plan();
    const shared::Interval cotTheta = cotThetaWindow(m_cuts, middle.polar);
    std::vector<shared::HitPair> pairs;
    const auto searchCells = [&](std::size_t first, std::size_t count) {
        for (std::uint32_t row = m_grid.cellStarts[first]; row < m_grid.cellStarts[first + count]; ++row)
            if (isPair(m_cuts, middle.polar, polar(row), side))
                pairs.push_back(pairWith(m_cuts, middle, polar(row), m_planar[row - m_firstRow], row, side));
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

std::vector<Sibling> EventTriplets::findSiblings(const shared::MiddleHit& middle, const shared::HitPair& bottom,
                                                 const std::vector<shared::HitPair>& tops,
                                                 const shared::TopBounds& bounds) const {
    throwIfStopped(m_stop);
    const shared::Interval slopes = slopeWindow(m_cuts, middle, bottom, bounds);
    std::vector<Sibling> siblings;
    for (auto top = std::ranges::lower_bound(tops, slopes.low, {}, &shared::HitPair::slope);
         top != tops.end() && top->slope <= slopes.high; ++top) {
        const shared::TripletValues values = measureTriplet(m_cuts, middle, bottom, *top);
        if (isTriplet(m_cuts, values))
            siblings.push_back({curvatureOf(values), m_ids.integer(top->row), *top, values});
    }
    sortSiblings(siblings);
    return siblings;
}

void EventTriplets::markOutranked(std::vector<WeighedTriplet>& siblings) const {
    std::ranges::sort(siblings, {}, [&](const WeighedTriplet& triplet) { return rankOf(triplet.seed); });
    bool isPlaceTaken = false;
    for (WeighedTriplet& triplet : siblings)
        if (triplet.grade == shared::Unconfirmed)
            triplet.isOutranked = std::exchange(isPlaceTaken, true);
}

std::tuple<float, std::uint64_t, std::uint64_t> EventTriplets::rankOf(const Seed& seed) const {
    return {-seed.weight, m_ids.integer(seed.bottom), m_ids.integer(seed.top)};
}

void EventTriplets::keepHeaviest(std::vector<Seed>& seeds, std::size_t places) const {
    if (seeds.size() <= places)
        return;
    std::ranges::nth_element(seeds, seeds.begin() + places, {}, [&](const Seed& seed) { return rankOf(seed); });
    seeds.resize(places);
}

} // namespace seedbed
