#include "compute/analysis/explain/triplet_checks.h"
#include "compute/base/core/error.h"
#include "compute/stages/seeding/settings.h"
#include "kernels/stages/seeding/triplet_windows.h"

#include <bitset>
#include <mutex>
#include <set>

namespace seedbed {
namespace {

/// Partners that fail the same cut get equally far in any triplet, so only the lowest id among them can be blamed.
void keepFirstOfEachFailure(std::vector<Partner>& partners) {
    std::bitset<shared::PairCutCount> seen;
    std::vector<Partner> kept;
    for (const Partner& partner : partners) {
        const std::size_t progress = progressOf(partner.checks);
        if (progress < seen.size() && seen[progress])
            continue;
        if (progress < seen.size())
            seen.set(progress);
        kept.push_back(partner);
    }
    partners = std::move(kept);
}

bool failsTwoCuts(const Partner& partner) {
    return std::ranges::count(partner.checks, false, &Check::passes) > 1;
}

template <class Counts>
bool spanThreeLayers(OwnHits hits, const Counts& counts) {
    std::set<std::uint32_t> layers;
    for (const TrackHit& hit : hits)
        if (counts(hit))
            layers.insert(hit.layer);
    return layers.size() >= 3;
}

class TripletDiagnosis final : public LossDiagnosis {
public:
    TripletDiagnosis(const SearchedEvent& event, const Study& study, std::stop_token stop)
        : m_event(event), m_study(study), m_stop(std::move(stop)), m_checker(event, study) {}

    bool areEnough(OwnHits hits) const override {
        std::vector<float> radii;
        std::ranges::transform(hits, std::back_inserter(radii),
                               [&](const auto& hit) { return m_checker.polar(hit).r; });
        std::ranges::sort(radii);
        return std::ranges::any_of(
            radii, [&](float r) { return !areTooClose(radii.front(), r) && !areTooClose(r, radii.back()); });
    }

    /// Overlapping modules can give three radii in two layers, but the cuts are not to blame for refusing those.
    bool areStarved(OwnHits searched, OwnHits all) const override {
        const auto losesItsThirdLayer = [&](const auto& counts) {
            return spanThreeLayers(all, counts) && !spanThreeLayers(searched, counts);
        };
        return (areEnough(all) && !areEnough(searched)) || losesItsThirdLayer([](const TrackHit&) { return true; }) ||
               losesItsThirdLayer(
                   [&](const TrackHit& hit) { return takesPart(m_checker.cuts(), m_checker.polar(hit).r); });
    }

    std::optional<FailedAttempt> furthestFailure(OwnHits hits, const Study& study, Pairs pairs) const override {
        const TripletChecker checker(m_event, study);
        std::optional<FailedAttempt> furthest;
        std::tuple<std::size_t, std::uint64_t, std::uint64_t, std::uint64_t> best{SIZE_MAX, 0, 0, 0};
        for (const TrackHit& middle : hits) {
            const Fan fan = shortFan(checker, middle, hits, pairs);
            for (const Partner& bottom : fan.bottoms) {
                for (const Partner& top : fan.tops) {
                    const std::size_t left = checksLeft(checker.check(fan, bottom, top));
                    if (left == 0)
                        return std::nullopt;
                    if (const std::tuple rank(left, bottom.hit->id, middle.id, top.hit->id); rank < best) {
                        best = rank;
                        furthest = {checker.firstFailure(fan, bottom, top), {*bottom.hit, middle, *top.hit}};
                    }
                }
            }
        }
        return furthest;
    }

    Loss explainDefeat(OwnHits hits) const override {
        Loss nearest;
        for (const TrackHit& middle : hits) {
            if (!hasTriplet(shortFan(m_checker, middle, hits, Pairs::Any)))
                continue;
            const std::vector<RivalSeed> ranking = rankAround(middle);
            const auto own = std::ranges::find_if(ranking, [&](const RivalSeed& seed) {
                return std::ranges::binary_search(hits, seed.hits[0].id, {}, &TrackHit::id) &&
                       std::ranges::binary_search(hits, seed.hits[2].id, {}, &TrackHit::id);
            });
            const auto place = static_cast<std::size_t>(own - ranking.begin());
            const std::vector attempt(ranking.at(place).hits.begin(), own->hits.end());
            const std::uint32_t kept = m_checker.cuts().seedsPerMiddle;
            if (place < kept)
                return lossOfSeed(attempt, m_study);
            if (nearest.value && *nearest.value <= place + 1)
                continue;
            nearest = lossToCut(settings::seedsPerMiddle, m_study, place + 1, attempt);
            nearest.weight = own->weight;
            nearest.rivals.assign(ranking.begin(), ranking.begin() + kept);
        }
        return nearest;
    }

    void measure(OwnHits hits, TrueValues& values) const override {
        for (const TrackHit& middle : hits) {
            throwIfStopped(m_stop);
            Fan fan = m_checker.fanOf(middle, hits);
            std::erase_if(fan.bottoms, failsTwoCuts);
            std::erase_if(fan.tops, failsTwoCuts);
            for (const Partner& bottom : fan.bottoms)
                for (const Partner& top : fan.tops)
                    addTrueValues(m_checker.check(fan, bottom, top), values);
        }
        if (!hasField(m_checker.cuts()))
            values.ofCut[&settings::minPt] = ptsToAllow(values.ofCut[&settings::sigmaScattering]);
    }

    std::vector<SearchWindow> windowsOf(std::span<const TrackHit> attempt) const override {
        float outermost = 0;
        for (std::uint32_t row = 0; row < m_event.hits().rowCount(); ++row)
            outermost = std::max(outermost, polarHits()[row].r);
        std::vector<SearchWindow> windows;
        for (const float side : {BOTTOM_SIDE, TOP_SIDE})
            if (auto slices = slicesOf(m_checker.polar(attempt[1]), side, outermost); !slices.empty())
                windows.push_back({attempt[1].id, side == TOP_SIDE, std::move(slices)});
        return windows;
    }

private:
    static std::size_t checksLeft(const TripletChecklist& checks) { return checks.size() - progressOf(checks); }

    /// Without a field, the least pT acts only through the width of scattering. These kinks are in such widths.
    std::vector<float> ptsToAllow(std::vector<float> kinks) const {
        const auto allowed = static_cast<float>(m_study[settings::sigmaScattering] * m_study[settings::minPt]);
        std::ranges::transform(kinks, kinks.begin(), [&](float kink) { return kink > 0 ? allowed / kink : INFINITY; });
        return kinks;
    }

    Fan shortFan(const TripletChecker& checker, const TrackHit& middle, OwnHits hits, Pairs pairs) const {
        throwIfStopped(m_stop);
        Fan fan = checker.fanOf(middle, hits);
        for (std::vector<Partner>* partners : {&fan.bottoms, &fan.tops}) {
            if (pairs == Pairs::AcrossLayers)
                std::erase_if(*partners, [&](const Partner& partner) { return partner.hit->layer == middle.layer; });
            keepFirstOfEachFailure(*partners);
        }
        return fan;
    }

    bool hasTriplet(const Fan& fan) const {
        for (const Partner& bottom : fan.bottoms)
            for (const Partner& top : fan.tops)
                if (checksLeft(m_checker.check(fan, bottom, top)) == 0)
                    return true;
        return false;
    }

    const std::vector<shared::PolarHit>& polarHits() const {
        std::call_once(m_prepared, [&] {
            const TripletHits hits(m_event.hits(), m_event.data().beam, m_checker.cuts());
            for (std::uint32_t row = 0; row < m_event.hits().rowCount(); ++row)
                m_polar.push_back(hits.polar(row));
        });
        return m_polar;
    }

    /// All the triplets of a middle hit, heaviest first: the search itself, run on that hit and its partners alone.
    std::vector<RivalSeed> rankAround(const TrackHit& middle) const {
        TripletCuts cuts = m_checker.cuts();
        const shared::PolarHit centre = m_checker.polar(middle);
        const std::vector<shared::PolarHit>& polar = polarHits();
        std::vector<std::uint32_t> rows;
        for (std::uint32_t row = 0; row < polar.size(); ++row)
            if (row == middle.row ||
                (takesPart(cuts, polar[row].r) &&
                 isPair(cuts, centre, polar[row], polar[row].r < centre.r ? BOTTOM_SIDE : TOP_SIDE)))
                rows.push_back(row);
        cuts.middleR = {centre.r, centre.r};
        cuts.seedsPerMiddle = UINT32_MAX;
        Host host;
        std::vector<RivalSeed> ranking;
        for (const Seed& seed : findTriplets(host, oneCellPerLayer(rows), cuts, m_stop).seeds)
            ranking.push_back({{m_event.hit(rows[seed.bottom]), middle, m_event.hit(rows[seed.top])}, seed.weight});
        std::ranges::sort(ranking, {}, [](const RivalSeed& seed) {
            return std::tuple(-seed.weight, seed.hits[0].id, seed.hits[2].id);
        });
        return ranking;
    }

    /// A grid of these rising rows, which keeps their order.
    Grid<Host> oneCellPerLayer(const std::vector<std::uint32_t>& rows) const {
        const Dataset& data = m_event.data();
        Segments segments{{0}, static_cast<std::uint32_t>(data.layout.size()), {}};
        for (const std::uint32_t start : m_event.layerStarts())
            segments.starts.push_back(std::ranges::lower_bound(rows, start) - rows.begin());
        Host host;
        const GridPlan plan = planGrid(Study().set(settings::gridBins, 1).set(settings::gridPhiBins, 1), data);
        return {uploadPlan(host, plan), makeHits(host, m_event.hits().gather(rows), segments), segments.starts};
    }

    std::vector<WindowSlice> slicesOf(shared::PolarHit middle, float side, float outermost) const {
        constexpr int steps = 16;
        const TripletCuts& cuts = m_checker.cuts();
        const shared::Interval cotTheta = cotThetaWindow(cuts, middle);
        const shared::Interval deltaR =
            overlapOf(deltaRLimits(cuts, side), shared::stepsTo({0, std::min(cuts.rMax, outermost)}, middle.r, side));
        std::vector<WindowSlice> slices;
        for (int i = 0; i <= steps && !isEmpty(deltaR); ++i) {
            const float step = std::lerp(deltaR.low, deltaR.high, static_cast<float>(i) / steps);
            const float r = middle.r + side * step;
            const shared::Interval deltaZ =
                shared::overlapOf({cotTheta.low * step, cotTheta.high * step}, {-cuts.deltaZMax, cuts.deltaZMax});
            const shared::Interval z = valuesAt(deltaZ, middle.z, side);
            const float width = phiWindowAt(cuts, middle, r, side);
            if (!isEmpty(deltaZ) && width >= 0)
                slices.push_back({r, z.low, z.high, middle.phi - width, middle.phi + width});
        }
        std::ranges::sort(slices, {}, &WindowSlice::r);
        return slices;
    }

    const SearchedEvent& m_event;
    const Study& m_study;
    std::stop_token m_stop;
    TripletChecker m_checker;
    mutable std::once_flag m_prepared;
    mutable std::vector<shared::PolarHit> m_polar; ///< of every hit, once something needs them
};

} // namespace

std::unique_ptr<LossDiagnosis> tripletDiagnosis(const SearchedEvent& event, const Study& study,
                                                const std::stop_token& stop) {
    return std::make_unique<TripletDiagnosis>(event, study, stop);
}

} // namespace seedbed
