#pragma once

#include "compute/analysis/explain/loss_diagnosis.h"
#include "compute/stages/seeding/triplet_hits.h"
#include "compute/stages/seeding/triplets.h"

namespace seedbed {

/// A hit, seen from a middle hit of the same particle.
struct Partner {
    const TrackHit* hit = nullptr;
    shared::PolarHit polar{};
    shared::HitPair pair{};
    std::array<Check, shared::PairCutCount> checks;
};

constexpr std::size_t middleCutCount = 5;

/// A middle hit, with its particle's hits inside and outside it by rising id.
struct Fan {
    const TrackHit* hit = nullptr;
    shared::MiddleHit middle{};
    std::array<Check, middleCutCount> checks;
    std::vector<Partner> bottoms;
    std::vector<Partner> tops;
};

/// The first of the pair cuts ask only whether a hit takes part.
constexpr std::size_t hitCutCount = shared::CutDeltaRMin;

/// In the order in which they are blamed: which hits take part, the middle hit's limits, the bottom pair, the top pair,
/// the triplet.
using TripletChecklist = std::array<Check, hitCutCount + middleCutCount + 2 * (shared::PairCutCount - hitCutCount) +
                                               shared::TripletCutCount>;

/// One study's triplet cuts, asked one at a time. The event must outlive this.
class TripletChecker {
public:
    TripletChecker(const SearchedEvent& event, const Study& study);

    const TripletCuts& cuts() const { return m_cuts; }
    shared::PolarHit polar(const TrackHit& hit) const;

    Fan fanOf(const TrackHit& middle, OwnHits hits) const;
    /// In a field, a φ window's check has no finite value, since the pT that would open it takes a search.
    TripletChecklist check(const Fan& fan, const Partner& bottom, const Partner& top) const;
    /// The first check that fails, with its value even if it is a φ window.
    Check firstFailure(const Fan& fan, const Partner& bottom, const Partner& top) const;
    /// The largest `booklet.max_pt_scattering` that lets the triplet's kink pass, in a field.
    float ptToAllowKink(const Fan& fan, const Partner& bottom, const Partner& top) const;

private:
    std::array<Check, middleCutCount> checkMiddle(shared::PolarHit middle) const;
    Partner partnerOf(const Fan& fan, const TrackHit& hit, float side) const;
    float ptToOpenWindow(shared::PolarHit middle, shared::PolarHit other, float side) const;

    Beam m_beam;
    TripletCuts m_cuts;
    TripletHits m_hits;
    float m_minPt;
    float m_ptPerCurvature;          ///< the least pT at which an inverse diameter of 1 just passes
    shared::Interval m_eventRadii{}; ///< only where there are margins
    std::array<const SettingInfo*, shared::PairCutCount> m_bottomCuts;
    std::array<const SettingInfo*, shared::PairCutCount> m_topCuts;
};

/// No setting allows a pair this close in r.
bool areTooClose(float innerR, float outerR);

} // namespace seedbed
