#include "compute/analysis/explain/triplet_checks.h"

#include "compute/stages/seeding/field.h"
#include "compute/stages/seeding/settings.h"

#include <numeric>

namespace seedbed {
namespace {

using OwnLimit = Setting<std::optional<double>>;

/// In the order of PairCut.
std::array<const SettingInfo*, shared::PairCutCount> pairSettings(const Study& study, const OwnLimit& low,
                                                                  const OwnLimit& high) {
    using namespace settings;
    const SettingInfo* window = fieldOf(study) != 0 ? &minPt : &impactMax;
    const auto inForce = [&](const OwnLimit& own, const SettingInfo& common) { return study[own] ? &own : &common; };
    return {
        &rMax,       inForce(low, deltaRMin), inForce(high, deltaRMax), &deltaZMax, window, &vertexZMin, &vertexZMax,
        &cotThetaMax};
}

} // namespace

bool areTooClose(float innerR, float outerR) {
    return outerR - innerR < settings::deltaRMin.range.low;
}

TripletChecker::TripletChecker(const SearchedEvent& event, const Study& study)
    : m_beam(event.data().beam),
      m_cuts(deriveTripletCuts(study)),
      m_hits(event.hits(), m_beam, m_cuts),
      m_bottomCuts(pairSettings(study, settings::bottomDeltaRMin, settings::bottomDeltaRMax)),
      m_topCuts(pairSettings(study, settings::topDeltaRMin, settings::topDeltaRMax)) {}

shared::PolarHit TripletChecker::polar(const TrackHit& hit) const {
    return polarHitOf(m_cuts, hit.x - m_beam.x, hit.y - m_beam.y, hit.z);
}

Fan TripletChecker::fanOf(const TrackHit& middle, OwnHits hits) const {
    Fan fan{&middle, middleHitOf(polar(middle), m_hits.planar(middle.row.value_or(0)))};
    for (const TrackHit& hit : hits) {
        const float r = shared::radiusOf(hit.x - m_beam.x, hit.y - m_beam.y);
        if (!areTooClose(r, fan.middle.polar.r))
            fan.bottoms.push_back(partnerOf(fan, hit, BOTTOM_SIDE));
        else if (!areTooClose(fan.middle.polar.r, r))
            fan.tops.push_back(partnerOf(fan, hit, TOP_SIDE));
    }
    return fan;
}

Partner TripletChecker::partnerOf(const Fan& fan, const TrackHit& hit, float side) const {
    const std::uint32_t row = hit.row.value_or(0);
    Partner partner{&hit, polar(hit)};
    partner.pair = pairWith(fan.middle, partner.polar, m_hits.planar(row), row, side);
    const shared::PolarHit middle = fan.middle.polar;
    const shared::PairValues pair =
        measurePair(middle, partner.polar, side, phiWindowOf(m_cuts, middle, partner.polar, side));
    // Without a field, the window holds the lines that pass within the largest d0.
    const float window = hasField(m_cuts) ? INFINITY : middle.r * std::abs(partner.pair.v) / partner.pair.inverseLength;
    const std::array<float, shared::PairCutCount> values{
        pair.otherR, pair.deltaR,           pair.deltaR,           std::abs(pair.deltaZ),
        window,      valueOf(pair.vertexZ), valueOf(pair.vertexZ), valueOf(pair.cotTheta)};
    for (std::size_t cut = 0; cut < values.size(); ++cut)
        partner.checks[cut] = {(side == TOP_SIDE ? m_topCuts : m_bottomCuts)[cut],
                               passesPairCut(m_cuts, pair, side, static_cast<shared::PairCut>(cut)), values[cut]};
    return partner;
}

TripletChecklist TripletChecker::check(const Fan& fan, const Partner& bottom, const Partner& top) const {
    using namespace shared;
    const float r = fan.middle.polar.r;
    const TripletValues triplet = measureTriplet(m_cuts, fan.middle, bottom.pair, top.pair);
    const auto passes = [&](TripletCut cut) { return passesTripletCut(m_cuts, triplet, cut); };
    TripletChecklist checks{top.checks[CutRMax], Check{&settings::middleRMin, r >= m_cuts.middleR.low, r},
                            Check{&settings::middleRMax, r <= m_cuts.middleR.high, r}};
    Check* next = &checks[3];
    for (const Partner* partner : {&bottom, &top})
        next = std::copy(&partner->checks[CutDeltaRMin], partner->checks.data() + PairCutCount, next);
    next[CutMinPt] = {&settings::minPt, passes(CutMinPt), m_cuts.ptPerDiameter / std::abs(curvatureOf(triplet))};
    next[CutScattering] = {&settings::sigmaScattering, passes(CutScattering),
                           triplet.kinkSquared > 0 ? std::sqrt(valueOf(triplet.sigmasSquared)) : 0};
    next[CutImpact] = {&settings::impactMax, passes(CutImpact), valueOf(triplet.impact)};
    return checks;
}

Check TripletChecker::firstFailure(const Fan& fan, const Partner& bottom, const Partner& top) const {
    const TripletChecklist checks = check(fan, bottom, top);
    Check failure = checks.at(progressOf(checks));
    for (const auto& [partner, side] : {std::pair(&bottom, BOTTOM_SIDE), std::pair(&top, TOP_SIDE)})
        if (failure.cut == &settings::minPt && !partner->checks[shared::CutPhiWindow].passes)
            return {failure.cut, false, ptToOpenWindow(fan.middle.polar, partner->polar, side)};
    return failure;
}

/// The window is widest once the track turns back inside the outer hit. NaN if even that is too narrow.
float TripletChecker::ptToOpenWindow(shared::PolarHit middle, shared::PolarHit other, float side) const {
    TripletCuts cuts = m_cuts;
    const auto isOpenAt = [&](float curvature) {
        cuts.curvatureMax = curvature;
        middle.turn = turnAt(cuts, middle.r);
        const shared::PairValues pair = measurePair(middle, other, side, phiWindowAt(cuts, middle, other.r, side));
        return passesPairCut(cuts, pair, side, shared::CutPhiWindow);
    };
    float shut = m_cuts.curvatureMax;
    float open = 2 / std::max(middle.r, other.r);
    if (open < shut || !isOpenAt(open))
        return NAN;
    while (std::nextafter(shut, open) < open) {
        const float between = std::midpoint(shut, open);
        (isOpenAt(between) ? open : shut) = between;
    }
    return m_cuts.ptPerDiameter / open;
}

} // namespace seedbed
