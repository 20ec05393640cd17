#include "compute/analysis/explain/confirmation_checks.h"
#include "compute/analysis/explain/triplet_checks.h"
#include "compute/analysis/explain/triplet_ranking.h"
#include "compute/base/core/error.h"
#include "compute/stages/seeding/optional_settings.h"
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
                   [&](const TrackHit& hit) { return takesPart(m_checker.cuts(), m_checker.polar(hit)); });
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
        std::vector<TrackHit> middles;
        std::ranges::copy_if(hits, std::back_inserter(middles), [&](const TrackHit& middle) {
            return hasTriplet(shortFan(m_checker, middle, hits, Pairs::Any));
        });
        std::call_once(m_prepared, [&] { m_ranking.emplace(m_event, m_study, m_stop); });
        return m_ranking->explainDefeat(hits, middles);
    }

    void measure(OwnHits hits, TrueValues& values) const override {
        for (const TrackHit& middle : hits) {
            throwIfStopped(m_stop);
            Fan fan = m_checker.fanOf(middle, hits);
            std::erase_if(fan.bottoms, failsTwoCuts);
            std::erase_if(fan.tops, failsTwoCuts);
            for (const Partner& bottom : fan.bottoms) {
                for (const Partner& top : fan.tops)
                    measureTriplet(fan, bottom, top, values);
                if (confirmsSeeds(m_checker.cuts()))
                    measureConfirmation(m_checker, m_study, fan, bottom, values);
            }
        }
        if (!hasField(m_checker.cuts()))
            values.ofCut[&settings::minPt] = ptsToAllow(values.ofCut[&settings::sigmaScattering]);
        else if (const auto pts = values.ofCut.find(&settings::minPt); pts != values.ofCut.end())
            values.ofCut[&settings::helixTolerance] = tolerancesToAllow(pts->second);
    }

    std::vector<SearchWindow> windowsOf(std::span<const TrackHit> attempt) const override {
        float outermost = 0;
        const Beam beam = m_event.data().beam;
        const auto x = m_event.hits()["x"].values<float>(), y = m_event.hits()["y"].values<float>();
        for (std::size_t row = 0; row < x.size(); ++row)
            outermost = std::max(outermost, shared::radiusOf(x[row] - beam.x, y[row] - beam.y));
        std::vector<SearchWindow> windows;
        for (const float side : {BOTTOM_SIDE, TOP_SIDE})
            if (auto slices = slicesOf(m_checker.polar(attempt[1]), side, outermost); !slices.empty())
                windows.push_back({attempt[1].id, side == TOP_SIDE, std::move(slices)});
        return windows;
    }

private:
    static std::size_t checksLeft(const TripletChecklist& checks) { return checks.size() - progressOf(checks); }

    void measureTriplet(const Fan& fan, const Partner& bottom, const Partner& top, TrueValues& values) const {
        const TripletChecklist checks = m_checker.check(fan, bottom, top);
        addTrueValues(checks, values);
        const auto passesButForItsKink = [](const Check& check) {
            return check.passes || check.cut == &settings::sigmaScattering;
        };
        if (hasField(m_checker.cuts()) && std::ranges::all_of(checks, passesButForItsKink))
            values.ofCut[&settings::maxPtScattering].push_back(m_checker.ptToAllowKink(fan, bottom, top));
    }

    /// The tolerance acts as the square of the least pT does.
    std::vector<float> tolerancesToAllow(std::vector<float> pts) const {
        const double scale = m_study[settings::helixTolerance] / std::pow(m_study[settings::minPt], 2);
        std::ranges::transform(pts, pts.begin(), [&](float pt) { return static_cast<float>(scale * pt * pt); });
        return pts;
    }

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

    std::vector<WindowSlice> slicesOf(shared::PolarHit middle, float side, float outermost) const {
        constexpr int steps = 16;
        const TripletCuts& cuts = m_checker.cuts();
        const shared::Interval cotTheta = cotThetaWindow(cuts, middle);
        const shared::Interval deltaR =
            overlapOf(deltaRLimits(cuts, side),
                      shared::stepsTo({cuts.optional.rMin, std::min(cuts.rMax, outermost)}, middle.r, side));
        std::vector<WindowSlice> slices;
        for (int i = 0; i <= steps && !isEmpty(deltaR); ++i) {
            const float step = std::lerp(deltaR.low, deltaR.high, static_cast<float>(i) / steps);
            const float r = middle.r + side * step;
            const shared::Interval deltaZ =
                shared::overlapOf({cotTheta.low * step, cotTheta.high * step}, {-cuts.deltaZMax, cuts.deltaZMax});
            const shared::Interval z = overlapOf(valuesAt(deltaZ, middle.z, side), cuts.optional.z);
            const float width = std::min(phiWindowAt(cuts, middle, r, side), cuts.optional.deltaPhiMax);
            if (!isEmpty(deltaZ) && !isEmpty(z) && width >= 0)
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
    mutable std::optional<TripletRanking> m_ranking; ///< once something needs it
};

} // namespace

std::unique_ptr<LossDiagnosis> tripletDiagnosis(const SearchedEvent& event, const Study& study,
                                                const std::stop_token& stop) {
    return std::make_unique<TripletDiagnosis>(event, study, stop);
}

} // namespace seedbed
