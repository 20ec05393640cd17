#include "compute/analysis/explain/triplet_checks.h"

#include "compute/stages/seeding/field.h"
#include "compute/stages/seeding/optional_settings.h"
#include "kernels/stages/seeding/triplet_windows.h"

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
    return {&rMax,
            &hitRMin,
            &hitZMin,
            &hitZMax,
            inForce(low, deltaRMin),
            inForce(high, deltaRMax),
            &deltaZMax,
            &deltaPhiMax,
            window,
            &vertexZMin,
            &vertexZMax,
            &cotThetaMax};
}

shared::Interval radiiTakingPart(const Table& hits, Beam beam, const TripletCuts& cuts) {
    const auto x = hits["x"].values<float>(), y = hits["y"].values<float>(), z = hits["z"].values<float>();
    shared::Interval radii = shared::emptyInterval();
    for (std::size_t row = 0; row < x.size(); ++row)
        if (const float r = shared::radiusOf(x[row] - beam.x, y[row] - beam.y); takesPart(cuts, {.r = r, .z = z[row]}))
            radii = including(radii, r);
    return radii;
}

} // namespace

bool areTooClose(float innerR, float outerR) {
    return outerR - innerR < settings::deltaRMin.range.low;
}

TripletChecker::TripletChecker(const SearchedEvent& event, const Study& study)
    : m_beam(event.data().beam),
      m_cuts(deriveTripletCuts(study)),
      m_hits(event.hits(), m_beam, m_cuts),
      m_minPt(static_cast<float>(study[settings::minPt])),
      m_ptPerCurvature(m_cuts.ptPerDiameter / static_cast<float>(std::sqrt(study[settings::helixTolerance]))),
      m_bottomCuts(pairSettings(study, settings::bottomDeltaRMin, settings::bottomDeltaRMax)),
      m_topCuts(pairSettings(study, settings::topDeltaRMin, settings::topDeltaRMax)) {
    if (m_cuts.hasMiddleMargins())
        m_eventRadii = radiiTakingPart(event.hits(), m_beam, m_cuts);
}

shared::PolarHit TripletChecker::polar(const TrackHit& hit) const {
    return polarHitOf(m_cuts, hit.x - m_beam.x, hit.y - m_beam.y, hit.z);
}

Fan TripletChecker::fanOf(const TrackHit& middle, OwnHits hits) const {
    Fan fan{&middle, middleHitOf(polar(middle), m_hits.planar(middle.row.value_or(0)))};
    fan.checks = checkMiddle(fan.middle.polar);
    for (const TrackHit& hit : hits) {
        const float r = shared::radiusOf(hit.x - m_beam.x, hit.y - m_beam.y);
        if (!areTooClose(r, fan.middle.polar.r))
            fan.bottoms.push_back(partnerOf(fan, hit, BOTTOM_SIDE));
        else if (!areTooClose(fan.middle.polar.r, r))
            fan.tops.push_back(partnerOf(fan, hit, TOP_SIDE));
    }
    return fan;
}

std::array<Check, middleCutCount> TripletChecker::checkMiddle(shared::PolarHit middle) const {
    using namespace settings;
    const shared::MiddleMargins least = m_cuts.middleMargins;
    const shared::MiddleMargins margins = marginsAt(middle.r, m_eventRadii);
    const auto margin = [](const SettingInfo& cut, float limit, float value) {
        return std::isinf(limit) ? Check() : Check{&cut, value >= limit, value};
    };
    return {Check{&middleRMin, middle.r >= m_cuts.middleR.low, middle.r},
            Check{&middleRMax, middle.r <= m_cuts.middleR.high, middle.r},
            margin(middleInnerMargin, least.inner, margins.inner),
            margin(middleOuterMargin, least.outer, margins.outer),
            m_cuts.isInMiddleRanges(middle) ? Check() : Check{&middleRanges, false, NAN}};
}

Partner TripletChecker::partnerOf(const Fan& fan, const TrackHit& hit, float side) const {
    const std::uint32_t row = hit.row.value_or(0);
    Partner partner{&hit, polar(hit)};
    partner.pair = pairWith(m_cuts, fan.middle, partner.polar, m_hits.planar(row), row, side);
    const shared::PolarHit middle = fan.middle.polar;
    const shared::PairValues pair =
        measurePair(middle, partner.polar, side, phiWindowOf(m_cuts, middle, partner.polar, side));
    // Without a field, the window holds the lines that pass within the largest d0.
    const float window = hasField(m_cuts) ? INFINITY : middle.r * std::abs(partner.pair.v) / partner.pair.inverseLength;
    const std::array<float, shared::PairCutCount> values{
        pair.otherR, pair.otherR,           pair.otherZ,           pair.otherZ,
        pair.deltaR, pair.deltaR,           std::abs(pair.deltaZ), pair.deltaPhi,
        window,      valueOf(pair.vertexZ), valueOf(pair.vertexZ), valueOf(pair.cotTheta)};
    for (std::size_t cut = 0; cut < values.size(); ++cut)
        partner.checks[cut] = {(side == TOP_SIDE ? m_topCuts : m_bottomCuts)[cut],
                               passesPairCut(m_cuts, pair, side, static_cast<shared::PairCut>(cut)), values[cut]};
    return partner;
}

TripletChecklist TripletChecker::check(const Fan& fan, const Partner& bottom, const Partner& top) const {
    using namespace shared;
    const TripletValues triplet = measureTriplet(m_cuts, fan.middle, bottom.pair, top.pair);
    const auto passes = [&](TripletCut cut) { return passesTripletCut(m_cuts, triplet, cut); };
    const auto [lowZ, highZ] = std::minmax({bottom.polar.z, fan.middle.polar.z, top.polar.z});
    TripletChecklist checks{top.checks[CutRMax], bottom.checks[CutRMin],
                            Check{&settings::hitZMin, lowZ >= m_cuts.optional.z.low, lowZ},
                            Check{&settings::hitZMax, highZ <= m_cuts.optional.z.high, highZ}};
    Check* next = std::ranges::copy(fan.checks, &checks[hitCutCount]).out;
    for (const Partner* partner : {&bottom, &top})
        next = std::copy(&partner->checks[CutDeltaRMin], partner->checks.data() + PairCutCount, next);
    next[CutMinPt] = {&settings::minPt, passes(CutMinPt), m_ptPerCurvature / std::abs(curvatureOf(triplet))};
    // A tolerance lets in triplets below the least pT, and those may kink only as much as one at it.
    const float leastPtBend = m_cuts.ptPerDiameter / m_minPt;
    const float atLeastPt =
        hasField(m_cuts)
            ? triplet.kinkSquared / (triplet.pathSquared * m_cuts.scatterSquared * leastPtBend * leastPtBend)
            : 0;
    next[CutScattering] = {&settings::sigmaScattering, passes(CutScattering),
                           triplet.kinkSquared > 0 ? std::sqrt(std::max(valueOf(triplet.sigmasSquared), atLeastPt))
                                                   : 0};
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

float TripletChecker::ptToAllowKink(const Fan& fan, const Partner& bottom, const Partner& top) const {
    const shared::TripletValues triplet = measureTriplet(m_cuts, fan.middle, bottom.pair, top.pair);
    const float bendSquared =
        triplet.kinkSquared / (triplet.pathSquared * m_cuts.scatterSquared * m_cuts.sigmasSquared);
    return bendSquared > valueOf(triplet.curvatureSquared) ? m_cuts.ptPerDiameter / std::sqrt(bendSquared) : INFINITY;
}

/// The window is widest once the track turns back inside the outer hit. NaN if even that is too narrow.
float TripletChecker::ptToOpenWindow(shared::PolarHit middle, shared::PolarHit other, float side) const {
    shared::TripletCuts cuts = m_cuts;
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
    return m_ptPerCurvature / open;
}

} // namespace seedbed
