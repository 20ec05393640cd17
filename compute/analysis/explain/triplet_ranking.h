#pragma once

#include "compute/analysis/explain/loss_diagnosis.h"
#include "compute/stages/seeding/event_triplets.h"

namespace seedbed {

/// What becomes of triplets that pass the cuts: the search itself, run around the middle hits that matter. The event
/// and the study must outlive this, and threads may share it.
class TripletRanking {
public:
    TripletRanking(const SearchedEvent& event, const Study& study, const std::stop_token& stop);
    TripletRanking(const TripletRanking&) = delete;
    TripletRanking& operator=(const TripletRanking&) = delete;

    /// Of the triplet of these hits that got furthest. Each of `middles` must have one.
    Loss explainDefeat(OwnHits hits, std::span<const TrackHit> middles) const;

private:
    /// What stopped a triplet, in the order in which it gets further.
    enum class Stop { Tops, Impact, Sibling, Place, Rivals, Nothing };
    struct Defeat {
        Stop stop;
        Loss loss;
    };
    using Ranking = std::span<const WeighedTriplet>;

    Defeat defeatOf(const WeighedTriplet& own, Ranking ranking) const;
    Defeat refusalOf(const WeighedTriplet& own, Ranking ranking, bool isAnyConfirmed) const;
    std::optional<Seed> findRival(const Seed& seed, std::uint32_t hit) const;
    Loss lossToHeavier(const Seed& seed, std::span<const Seed> rivals) const;
    std::vector<TrackHit> hitsOf(const Seed& seed) const;
    RivalSeed asRival(const Seed& seed) const;

    const SearchedEvent& m_event;
    const Study& m_study;
    TripletCuts m_cuts;
    Grid<Host> m_grid;
    std::span<const std::uint32_t> m_eventRows; ///< of each of the grid's
    std::vector<std::uint32_t> m_gridRows;      ///< of each of the event's
    EventTriplets m_search;
};

} // namespace seedbed
