#include "compute/analysis/explain/loss_diagnosis.h"
#include "compute/base/core/error.h"
#include "compute/stages/seeding/links.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/seeding/straightest_pair.h"

namespace seedbed {
namespace {

/// The three hits of a seed, between the two that its ends need to choose a pair.
using Chain = std::array<const TrackHit*, 5>;
using LinkChecklist = std::array<Check, 3>;

std::vector<TrackHit> hitsOfChain(const Chain& chain) {
    return {*chain[0], *chain[1], *chain[2], *chain[3], *chain[4]};
}

std::array<std::uint64_t, 5> idsOfChain(const Chain& chain) {
    return {chain[0]->id, chain[1]->id, chain[2]->id, chain[3]->id, chain[4]->id};
}

class LinkDiagnosis final : public LossDiagnosis {
public:
    LinkDiagnosis(const SearchedEvent& event, const Study& study, std::stop_token stop)
        : m_event(event),
          m_study(study),
          m_stop(std::move(stop)),
          m_plan(planLinks(study, event.data().layout)),
          m_x(event.hits()["x"].values<float>()),
          m_y(event.hits()["y"].values<float>()),
          m_z(event.hits()["z"].values<float>()) {}

    bool areEnough(OwnHits hits) const override {
        return anyRun<5>(hits, [](const Chain&) { return true; });
    }

    bool areStarved(OwnHits searched, OwnHits all) const override { return areEnough(all) && !areEnough(searched); }

    std::optional<FailedAttempt> furthestFailure(OwnHits hits, const Study& study, Pairs /*pairs*/) const override {
        const shared::LinkCuts cuts = planLinks(study, {}).cuts;
        std::optional<FailedAttempt> furthest;
        std::pair<std::size_t, std::array<std::uint64_t, 5>> best{SIZE_MAX, {}};
        const bool onePasses = anyRun<5>(hits, [&](const Chain& chain) {
            const std::array checks = checkChain(cuts, chain);
            const std::size_t progress = progressOf(checks);
            if (progress == checks.size())
                return true;
            if (const std::pair rank(3 - progress / 3, idsOfChain(chain)); rank < best) {
                best = rank;
                furthest = {hardestCheck(checks, *checks[progress].cut), hitsOfChain(chain)};
            }
            return false;
        });
        return onePasses ? std::nullopt : furthest;
    }

    Loss explainDefeat(OwnHits hits) const override {
        Choices choices;
        Loss furthest;
        std::pair<int, std::array<std::uint64_t, 5>> best{INT_MAX, {}};
        anyRun<5>(hits, [&](const Chain& chain) {
            if (const std::array checks = checkChain(m_plan.cuts, chain); progressOf(checks) < checks.size())
                return false;
            Loss loss = followChain(chain, hits, choices);
            const int stepsLeft = loss.reason == reasons::linkLost ? 2 : loss.reason == reasons::foreignStart ? 1 : 0;
            if (const std::pair rank(stepsLeft, idsOfChain(chain)); rank < best) {
                best = rank;
                furthest = std::move(loss);
            }
            return false;
        });
        return furthest;
    }

    void measure(OwnHits hits, TrueValues& values) const override {
        anyRun<3>(hits, [&](const auto& run) {
            addTrueValues(checkPair(m_plan.cuts, *run[0], *run[1], *run[2]), values);
            return false;
        });
    }

    std::vector<SearchWindow> windowsOf(std::span<const TrackHit> attempt) const override {
        std::vector<SearchWindow> windows;
        for (std::size_t i = 1; i + 1 < attempt.size(); ++i)
            for (const bool isTop : {false, true})
                windows.push_back({attempt[i].id, isTop, slicesOf(attempt[i], attempt[isTop ? i + 1 : i - 1])});
        return windows;
    }

private:
    using Choices = std::map<std::uint32_t, ChosenPair>;

    /// Asks about each run of so many hits in layers a gap apart, until the answer is yes.
    template <std::size_t length, class Ask>
    bool anyRun(OwnHits hits, const Ask& ask) const {
        std::multimap<std::uint32_t, const TrackHit*> byLayer;
        for (const TrackHit& hit : hits)
            byLayer.emplace(hit.layer, &hit);
        std::array<const TrackHit*, length> run{};
        const auto extend = [&](const auto& self, const TrackHit& hit, std::size_t place) -> bool {
            throwIfStopped(m_stop);
            run[place] = &hit;
            if (place + 1 == length)
                return ask(run);
            const auto [first, end] = byLayer.equal_range(hit.layer + m_plan.cuts.layerGap);
            return std::any_of(first, end, [&](const auto& next) { return self(self, *next.second, place + 1); });
        };
        return std::ranges::any_of(hits, [&](const TrackHit& hit) { return extend(extend, hit, 0); });
    }

    shared::LinkVector fromBeam(float x, float y, float z) const {
        return {x - m_event.data().beam.x, y - m_event.data().beam.y, z};
    }
    shared::LinkVector positionOf(const TrackHit& hit) const { return fromBeam(hit.x, hit.y, hit.z); }
    shared::LinkVector positionOf(std::uint32_t row) const { return fromBeam(m_x[row], m_y[row], m_z[row]); }
    shared::LinkCentre centreOf(const TrackHit& hit) const {
        return linkCentre(positionOf(hit), m_plan.alongR[hit.layer]);
    }

    LinkChecklist checkPair(shared::LinkCuts cuts, const TrackHit& below, const TrackHit& hit,
                            const TrackHit& above) const {
        const shared::LinkCentre centre = centreOf(hit);
        Check phi{&settings::linkPhi};
        Check reach{&settings::linkReach};
        for (const TrackHit* neighbour : {&below, &above}) {
            const shared::LinkCentre other = linkCentre(positionOf(*neighbour), centre.alongR);
            const float apart = std::abs(other.phi - centre.phi);
            phi.value = std::max(phi.value, std::min(apart, 2 * PI_FLOAT - apart));
            phi.passes &= shared::isLinkCandidate({.phi = cuts.phi, .reach = INFINITY}, centre, other.at);
            reach.value = std::max(reach.value, std::abs(other.along - centre.along));
            reach.passes &= shared::isLinkCandidate({.phi = INFINITY, .reach = cuts.reach}, centre, other.at);
        }
        const float kink =
            kinkBetween(linkDirection(positionOf(below), centre.at), linkDirection(centre.at, positionOf(above)));
        return {phi, reach, Check{&settings::linkKink, kink <= cuts.kink, kink}};
    }

    /// Each cut in turn, at each of the three inner hits.
    std::array<Check, 9> checkChain(shared::LinkCuts cuts, const Chain& chain) const {
        std::array<Check, 9> checks;
        for (std::size_t hit = 0; hit < 3; ++hit) {
            const LinkChecklist ofHit = checkPair(cuts, *chain[hit], *chain[hit + 1], *chain[hit + 2]);
            for (std::size_t cut = 0; cut < ofHit.size(); ++cut)
                checks[3 * cut + hit] = ofHit[cut];
        }
        return checks;
    }

    std::vector<std::uint32_t> candidatesIn(std::uint32_t layer, const shared::LinkCentre& centre) const {
        std::vector<std::uint32_t> rows;
        for (std::uint32_t row = m_event.layerStarts()[layer]; row < m_event.layerStarts()[layer + 1]; ++row)
            if (isLinkCandidate(m_plan.cuts, centre, positionOf(row)))
                rows.push_back(row);
        return rows;
    }

    /// The pair that a hit chose among all the event's hits.
    ChosenPair choiceOf(const TrackHit& hit, Choices& known) const {
        const std::uint32_t gap = m_plan.cuts.layerGap;
        const auto [entry, isNew] = known.try_emplace(hit.row.value_or(NO_LINK));
        if (!isNew || hit.layer < gap || hit.layer + gap >= m_plan.alongR.size())
            return entry->second;
        const shared::LinkCentre centre = centreOf(hit);
        entry->second = straightestPair(
            centre.at, candidatesIn(hit.layer - gap, centre), candidatesIn(hit.layer + gap, centre), m_plan.cuts.kink,
            m_event.hits()["hit_id"], [this](std::uint32_t row) { return positionOf(row); }, m_stop);
        return entry->second;
    }

    /// The chain passes every cut, so each of its inner hits chose some pair.
    Loss followChain(const Chain& chain, OwnHits hits, Choices& known) const {
        const auto linkedElsewhere = [&](std::string_view reason, const TrackHit& chooser, std::uint32_t preferred) {
            return Loss{.reason = reason,
                        .attempt = hitsOfChain(chain),
                        .chooser = chooser,
                        .preferred = m_event.hit(preferred)};
        };
        for (std::size_t i = 1; i < 3; ++i) {
            if (const std::uint32_t above = choiceOf(*chain[i], known).above; above != chain[i + 1]->row)
                return linkedElsewhere(reasons::linkLost, *chain[i], above);
            if (const std::uint32_t below = choiceOf(*chain[i + 1], known).below; below != chain[i]->row)
                return linkedElsewhere(reasons::linkLost, *chain[i + 1], below);
        }
        std::vector<TrackHit> downward{*chain[3], *chain[2], *chain[1]};
        for (std::uint32_t below = choiceOf(downward.back(), known).below;
             choiceOf(m_event.hit(below), known).above == downward.back().row;
             below = choiceOf(downward.back(), known).below)
            downward.push_back(m_event.hit(below));
        const auto isForeign = [&](const TrackHit& hit) {
            return !std::ranges::binary_search(hits, hit.id, {}, &TrackHit::id);
        };
        if (std::none_of(downward.end() - 3, downward.end(), isForeign))
            return lossOfSeed({downward.rbegin(), downward.rbegin() + 3}, m_study);
        const auto foreign = std::ranges::find_if(downward, isForeign);
        return linkedElsewhere(reasons::foreignStart, foreign[-1], foreign->row.value_or(NO_LINK));
    }

    /// The window on the neighbour's layer, which is taken to be as thin as the neighbour.
    std::vector<WindowSlice> slicesOf(const TrackHit& hit, const TrackHit& neighbour) const {
        const shared::LinkCentre centre = centreOf(hit);
        const Layer& layer = m_event.data().layout[hit.layer];
        const float reach =
            std::min(m_plan.cuts.reach, std::abs(layer.min) + std::abs(layer.max)); // it may be infinite
        const float width = std::min(m_plan.cuts.phi, PI_FLOAT);
        const auto slice = [&](float r, float zLow, float zHigh) {
            return WindowSlice{r, zLow, zHigh, centre.phi - width, centre.phi + width};
        };
        if (centre.alongR)
            return {slice(std::max(0.0F, centre.along - reach), neighbour.z, neighbour.z),
                    slice(centre.along + reach, neighbour.z, neighbour.z)};
        return {slice(linkCentre(positionOf(neighbour), 1).along, centre.along - reach, centre.along + reach)};
    }

    const SearchedEvent& m_event;
    const Study& m_study;
    std::stop_token m_stop;
    LinkPlan m_plan;
    std::span<const float> m_x, m_y, m_z;
};

} // namespace

std::unique_ptr<LossDiagnosis> linkDiagnosis(const SearchedEvent& event, const Study& study,
                                             const std::stop_token& stop) {
    return std::make_unique<LinkDiagnosis>(event, study, stop);
}

} // namespace seedbed
