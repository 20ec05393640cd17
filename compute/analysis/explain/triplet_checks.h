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

/// A middle hit, with its particle's hits inside and outside it by rising id.
struct Fan {
    const TrackHit* hit = nullptr;
    shared::MiddleHit middle{};
    std::vector<Partner> bottoms;
    std::vector<Partner> tops;
};

/// In the order in which they are blamed: r, the middle hit's range, the bottom pair, the top pair, the triplet.
using TripletChecklist = std::array<Check, 3 + 2 * (shared::PairCutCount - 1) + shared::TripletCutCount>;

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

private:
    Partner partnerOf(const Fan& fan, const TrackHit& hit, float side) const;
    float ptToOpenWindow(shared::PolarHit middle, shared::PolarHit other, float side) const;

    Beam m_beam;
    TripletCuts m_cuts;
    TripletHits m_hits;
    std::array<const SettingInfo*, shared::PairCutCount> m_bottomCuts;
    std::array<const SettingInfo*, shared::PairCutCount> m_topCuts;
};

/// No setting allows a pair this close in r.
bool areTooClose(float innerR, float outerR);

} // namespace seedbed
