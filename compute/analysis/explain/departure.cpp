#include "compute/analysis/explain/departure.h"

#include "compute/analysis/explain/loss_diagnosis.h"
#include "compute/stages/tracks/settings.h"

#include <algorithm>
#include <cmath>

namespace seedbed {
namespace {

using shared::FollowStep;

/// Short enough to type.
double tenthAbove(float value) {
    return std::ceil(10.0 * value + 0.5) / 10;
}

Unreached unreachedAt(const FollowStep& end) {
    if (end.end == shared::OffItsOwnHits)
        return end.way == OUTWARD ? Unreached::HitOfSeed : Unreached::HitOfWayOut;
    return end.end == shared::MissedTheBeam ? Unreached::Perigee : Unreached::NextLayer;
}

class DepartureSearch {
public:
    DepartureSearch(const SeedTrace& trace, std::span<const shared::TrackHit> hits, std::span<const std::uint32_t> own,
                    const Pass& pass)
        : m_trace(trace), m_hits(hits), m_own(own), m_pass(pass) {}

    /// A track often misses one hit and goes on. What loses the particle is the miss that it never comes back from.
    TrackLoss find() const {
        std::optional<TrackLoss> first, sinceOwnHit;
        for (const FollowStep& step : m_trace.steps) {
            if (step.action == shared::Ended) {
                if (std::optional<TrackLoss> end = sinceOwnHit ? sinceOwnHit : earlyEnd(step))
                    return *end;
            } else if (isOwn(step.hit)) {
                sinceOwnHit.reset();
            } else if (!sinceOwnHit) {
                sinceOwnHit = missAt(step);
                first = first ? first : sinceOwnHit;
            }
        }
        return first ? *first : withoutAMiss();
    }

private:
    bool isOwn(std::uint32_t row) const { return std::ranges::binary_search(m_own, row); }

    /// `setting` is what would have to become `value`. Unless another reason is given, it is the reason too.
    TrackLoss lossTo(const SettingInfo& setting, double value, std::string_view reason = {}) const {
        TrackLoss loss = lossTo(reason);
        loss.cause = lossToCut(setting, m_pass.study, value, {});
        loss.cause.reason = reason.empty() ? setting.key : reason;
        return loss;
    }

    static TrackLoss lossTo(std::string_view reason) {
        return {.cause = {.reason = reason}, .step = LostAt::Following};
    }

    TrackLoss atHit(TrackLoss loss, std::uint32_t row, std::optional<float> chi2) const {
        loss.layer = m_hits[row].layer;
        loss.hitId = m_hits[row].id;
        loss.chi2 = chi2;
        return loss;
    }

    /// Nothing unless the step searched a layer in which the particle has a hit, and the track ends up without one.
    std::optional<TrackLoss> missAt(const FollowStep& step) const {
        const auto isOwnHere = [&](std::uint32_t row) { return m_hits[row].layer == step.layer && isOwn(row); };
        if ((step.action != shared::TookHit && step.action != shared::TookNoHit) ||
            std::ranges::any_of(m_trace.hits, isOwnHere))
            return std::nullopt;
        std::optional<TrackLoss> nearest;
        for (const std::uint32_t row : m_own)
            if (auto miss = isOwnHere(row) ? whyPassedOver(step, row) : std::nullopt;
                miss && (!nearest || miss->chi2 < nearest->chi2))
                nearest = std::move(miss);
        return nearest;
    }

    std::optional<TrackLoss> whyPassedOver(const FollowStep& step, std::uint32_t row) const {
        const shared::FollowRules& rules = m_pass.rules;
        const shared::TrackHit& hit = m_hits[row];
        const shared::HitResidual residual = residualOf(&step.state, &hit);
        const auto here = [&](TrackLoss loss) { return atHit(std::move(loss), row, residual.chi2); };
        if (!std::isfinite(residual.chi2))
            return std::nullopt;
        if (residual.chi2 >= rules.maxChi2)
            return here(lossTo(settings::maxChi2, tenthAbove(residual.chi2)));
        const float offAlong = std::abs(hit.along - step.window.along),
                    offPhi = shared::angleBetween(hit.phi, step.window.phi);
        const float offCentre = std::max(offAlong, offPhi * step.window.r);
        if (offCentre > rules.widestWindow)
            return here(lossTo(settings::widestWindow, tenthAbove(offCentre)));
        if (step.search.inWindow == 0 && offAlong <= step.window.halfAlong && offPhi <= step.window.halfPhi)
            return std::nullopt; // it did not search, as it was heading for a known hit
        const float gain = gainOfHit(residual, hit.density, rules.tails), shortfall = step.search.best.gain - gain;
        if (step.action == shared::TookHit)
            return here(step.way == INWARD && shortfall >= rules.branchMargin
                            ? lossTo(settings::branchMargin, tenthAbove(shortfall), reasons::wrongHit)
                            : lossTo(reasons::wrongHit));
        if (shortfall < 0) // a fork's other choice
            return std::nullopt;
        return here(step.coverage == shared::OutsideLayer || gain >= 0
                        ? lossTo(reasons::unlikelyHit)
                        : lossTo(step.coverage == shared::InsideLayer ? settings::holeCost : settings::edgeCost,
                                 tenthAbove(-gain), reasons::unlikelyHit));
    }

    /// Nothing unless the end left layers of the particle's unvisited, or gave up the track.
    std::optional<TrackLoss> earlyEnd(const FollowStep& end) const {
        const auto isUnvisited = [&](std::uint32_t row) {
            return std::ranges::count(m_trace.steps, m_hits[row].layer, &FollowStep::layer) == 0;
        };
        const bool leavesHits = end.way == OUTWARD && std::ranges::any_of(m_own, isUnvisited);
        const bool givesUp = m_trace.followed.outcome == shared::Abandoned && end.way == m_trace.steps.back().way;
        if (end.end == shared::NoLayerAhead || (!leavesHits && !givesUp))
            return std::nullopt;
        const FollowStep& before = *(&end - 1);
        if (end.end == shared::OffItsOwnHits && before.hit != NO_HIT) {
            if (!std::isfinite(before.chi2))
                return atHit(lossTo(reasons::diverged), before.hit, std::nullopt);
            if (before.chi2 >= KNOWN_HIT_LENIENCE * m_pass.rules.maxChi2)
                return atHit(lossTo(settings::maxChi2, tenthAbove(before.chi2 / KNOWN_HIT_LENIENCE)), before.hit,
                             before.chi2);
        }
        TrackLoss loss = end.end == shared::TooManyHoles ? lossTo(settings::maxHoles, m_pass.rules.maxHoles + 1)
                                                         : lossTo(reasons::noPath);
        loss.unreached = unreachedAt(end);
        loss.layer = end.layer != NO_LAYER && loss.unreached != Unreached::Perigee ? end.layer : before.layer;
        return loss;
    }

    /// The track has a hit of the particle's in every layer that it searched, so it has too many others, or too few.
    TrackLoss withoutAMiss() const {
        const std::size_t common = std::ranges::count_if(m_trace.hits, [&](std::uint32_t row) { return isOwn(row); });
        if (m_trace.hits.size() - common > m_own.size() - common)
            for (const FollowStep& step : m_trace.steps)
                if (!isOwn(step.hit) && std::ranges::count(m_trace.hits, step.hit) != 0)
                    return atHit(lossTo(reasons::foreignHits), step.hit, step.chi2);
        return lossTo(reasons::notReached);
    }

    const SeedTrace& m_trace;
    std::span<const shared::TrackHit> m_hits;
    std::span<const std::uint32_t> m_own;
    const Pass& m_pass;
};

} // namespace

TrackLoss findDeparture(const SeedTrace& trace, std::span<const shared::TrackHit> hits,
                        std::span<const std::uint32_t> own, const Pass& pass) {
    return DepartureSearch(trace, hits, own, pass).find();
}

} // namespace seedbed
