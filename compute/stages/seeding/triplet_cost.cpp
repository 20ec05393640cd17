#include "compute/stages/seeding/triplet_cost.h"

#include "compute/base/core/machine.h"
#include "compute/base/core/parallel.h"
#include "compute/base/device/tuning.h"
#include "compute/stages/seeding/triplet_hits.h"
#include "kernels/stages/seeding/triplet_windows.h"

#include <numbers>
#include <numeric>

namespace seedbed {
namespace {

constexpr std::size_t fewestSampledHits = 128;
constexpr std::size_t mostSampledHits = 1024;
constexpr std::size_t sampledMiddles = 32;
constexpr std::size_t sampledPairs = 16;

/// A sample, and how many each of its items stands for.
template <class T>
struct Sample {
    std::vector<T> items;
    double weight = 1;

    Sample thinnedTo(std::size_t count) const {
        if (items.size() <= count)
            return *this;
        Sample thinned{.weight = weight * items.size() / count};
        for (std::size_t i = 0; i < count; ++i)
            thinned.items.push_back(items[(2 * i + 1) * items.size() / (2 * count)]);
        return thinned;
    }
};

struct SampledHit {
    shared::PolarHit polar;
    shared::PlanarHit planar;
};

Sample<SampledHit> sampleHits(const Table& table, Beam beam, const TripletCuts& cuts) {
    const TripletHits hits(table, beam, cuts);
    // In a small event, a full sample would take a good part of the time of the search itself.
    const std::size_t count =
        std::min(table.rowCount(), std::clamp(table.rowCount() / 32, fewestSampledHits, mostSampledHits));
    Sample<SampledHit> sample{.weight = count == 0 ? 0 : static_cast<double>(table.rowCount()) / count};
    for (std::size_t i = 0; i < count; ++i) {
        // Steps of the golden ratio never fall in with a pattern in the order of the hits.
        const double jitter = std::fmod(i * std::numbers::phi, 1);
        const auto row = static_cast<std::uint32_t>((i + jitter) * sample.weight);
        if (const shared::PolarHit polar = hits.polar(row); takesPart(cuts, polar))
            sample.items.push_back({polar, hits.planar(row)});
    }
    return sample;
}

/// Adds up the cost of one middle hit after another.
struct CostSum {
    const TripletCuts& cuts;
    Sample<SampledHit> hits;
    double middleWeight;
    double phiBinWidth;
    TripletCost cost;

    Sample<shared::HitPair> findPairs(const shared::MiddleHit& middle, float side) {
        Sample<shared::HitPair> pairs{.weight = hits.weight};
        for (const auto& [polar, planar] : hits.items) {
            const shared::PairValues values = measurePair(middle.polar, polar, side, INFINITY);
            const float window = std::min(phiWindowOf(cuts, middle.polar, polar, side), cuts.optional.deltaPhiMax);
            if (!passesPairCut(cuts, values, side, shared::CutDeltaRMin) ||
                !passesPairCut(cuts, values, side, shared::CutDeltaRMax) || values.deltaPhi > window + phiBinWidth / 2)
                continue;
            cost.candidates += middleWeight * hits.weight;
            if (isPair(cuts, middle.polar, polar, side))
                pairs.items.push_back(pairWith(cuts, middle, polar, planar, 0, side));
        }
        cost.pairs += middleWeight * hits.weight * pairs.items.size();
        return pairs.thinnedTo(sampledPairs);
    }

    void add(const shared::MiddleHit& middle) {
        const auto bottoms = findPairs(middle, BOTTOM_SIDE);
        const auto tops = findPairs(middle, TOP_SIDE);
        const auto bounds =
            std::accumulate(tops.items.begin(), tops.items.end(), shared::noTopBounds(), shared::includingTop);
        const double weight = middleWeight * bottoms.weight * tops.weight;
        for (const shared::HitPair& bottom : bottoms.items) {
            const shared::Interval slopes = slopeWindow(cuts, middle, bottom, bounds);
            for (const shared::HitPair& top : tops.items) {
                cost.trials += top.slope >= slopes.low && top.slope <= slopes.high ? weight : 0;
                cost.triplets += isTriplet(cuts, measureTriplet(cuts, middle, bottom, top)) ? weight : 0;
            }
        }
    }
};

} // namespace

double TripletCost::seconds(const std::optional<DeviceInfo>& device) const {
    // On one AVX2 core. The reference is a quarter as fast.
    const double nanoseconds = 3 * candidates + 17 * pairs + 2 * trials + 30 * triplets;
    return 1e-9 * nanoseconds / (device ? tuningFor(*device).triplets.speedInCores : coreCount() / 4.0);
}

TripletCost estimateTripletCost(const Table& hits, Beam beam, const TripletCuts& cuts, std::uint64_t phiBins) {
    clearVectorState(); // the window's thread asks after every edit
    const Sample<SampledHit> sample = sampleHits(hits, beam, cuts);
    Sample<SampledHit> middles = sample;
    std::erase_if(middles.items, [&](const SampledHit& hit) {
        return !isMiddleHit(cuts, hit.polar) || !cuts.isInMiddleRanges(hit.polar);
    });
    middles = middles.thinnedTo(sampledMiddles);
    CostSum sum{cuts, sample, middles.weight, 2 * std::numbers::pi / phiBins};
    for (const auto& [polar, planar] : middles.items)
        sum.add(middleHitOf(polar, planar));
    return sum.cost;
}

} // namespace seedbed
