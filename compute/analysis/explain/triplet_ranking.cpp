#include "compute/analysis/explain/triplet_ranking.h"

#include "compute/analysis/explain/confirmation_checks.h"
#include "compute/base/core/number_text.h"
#include "compute/stages/seeding/confirmation_settings.h"

#include <numeric>

namespace seedbed {
namespace {

constexpr const char* eventRowColumn = "event_row";

/// A coarse one will do, since few middle hits are searched.
Grid<Host> gridOfEvent(const SearchedEvent& event) {
    Table hits = event.hits();
    std::vector<std::uint32_t> rows(hits.rowCount());
    std::iota(rows.begin(), rows.end(), 0);
    hits.set(eventRowColumn, std::move(rows));
    const Segments segments{{0}, static_cast<std::uint32_t>(event.data().layout.size()), event.layerStarts()};
    const Study coarse = Study().set(settings::gridBins, 1).set(settings::gridPhiBins, 64);
    Host host;
    return buildGrid(host, makeHits(host, hits, segments), uploadPlan(host, planGrid(coarse, event.data())));
}

/// The lower, the less it has to be loosened.
double looseningOf(const Loss& loss) {
    return loss.value ? (isLowerLimit(*loss.setting) ? -*loss.value : *loss.value) : 0;
}

} // namespace

TripletRanking::TripletRanking(const SearchedEvent& event, const Study& study, const std::stop_token& stop)
    : m_event(event),
      m_study(study),
      m_cuts(deriveTripletCuts(study)),
      m_grid(gridOfEvent(event)),
      m_eventRows(m_grid.hits.table[eventRowColumn].values<std::uint32_t>()),
      m_gridRows(m_eventRows.size()),
      m_search(m_grid, m_cuts, 0, stop) {
    for (std::uint32_t row = 0; row < m_eventRows.size(); ++row)
        m_gridRows[m_eventRows[row]] = row;
}

Loss TripletRanking::explainDefeat(OwnHits hits, std::span<const TrackHit> middles) const {
    const auto isOwn = [&](std::uint32_t row) {
        return std::ranges::count(hits, m_eventRows[row], &TrackHit::row) > 0;
    };
    std::optional<Defeat> furthest;
    for (const TrackHit& middle : middles) {
        const std::vector<WeighedTriplet> ranking = m_search.tripletsAround(m_gridRows[middle.row.value()]);
        for (const WeighedTriplet& triplet : ranking) {
            if (!isOwn(triplet.seed.bottom) || !isOwn(triplet.seed.top))
                continue;
            Defeat defeat = defeatOf(triplet, ranking);
            const Stop stop = defeat.stop;
            if (stop == Stop::Nothing)
                return defeat.loss;
            if (!furthest ||
                std::pair(stop, -looseningOf(defeat.loss)) > std::pair(furthest->stop, -looseningOf(furthest->loss)))
                furthest = std::move(defeat);
            if (stop == Stop::Place) // and so it is for the lighter ones
                break;
        }
    }
    return furthest.value().loss;
}

TripletRanking::Defeat TripletRanking::defeatOf(const WeighedTriplet& own, Ranking ranking) const {
    const bool isAnyConfirmed = std::ranges::count(ranking, shared::Confirmed, &WeighedTriplet::grade) > 0;
    const auto competes = [&](const WeighedTriplet& triplet) {
        return triplet.grade == (isAnyConfirmed ? shared::Confirmed : shared::Unconfirmed) && !triplet.isOutranked;
    };
    if (!competes(own))
        return refusalOf(own, ranking, isAnyConfirmed);

    const std::size_t ahead = std::count_if(ranking.data(), &own, competes);
    if (const std::uint32_t places = placesOf(m_cuts, isAnyConfirmed); ahead >= places) {
        const SettingInfo& usual = settings::seedsPerMiddle;
        const bool hasOwnLimit = isAnyConfirmed && m_study[settings::confirmedPerMiddle];
        Loss loss = lossToCut(hasOwnLimit ? settings::confirmedPerMiddle : usual, m_study, ahead + 1, hitsOf(own.seed));
        loss.weight = own.seed.weight;
        for (const WeighedTriplet& triplet : ranking)
            if (competes(triplet) && loss.rivals.size() < places)
                loss.rivals.push_back(asRival(triplet.seed));
        return {Stop::Place, loss};
    }

    std::vector<Seed> rivals;
    for (const std::uint32_t hit : {own.seed.middle, own.seed.bottom, own.seed.top}) {
        const std::optional<Seed> rival = confirmsSeeds(m_cuts) ? findRival(own.seed, hit) : std::nullopt;
        if (!rival)
            return {Stop::Nothing, lossOfSeed(hitsOf(own.seed), m_study)};
        rivals.push_back(*rival);
    }
    return {Stop::Rivals, lossToHeavier(own.seed, rivals)};
}

/// Why confirmation does not let a triplet compete for its middle hit's places.
TripletRanking::Defeat TripletRanking::refusalOf(const WeighedTriplet& own, Ranking ranking,
                                                 bool isAnyConfirmed) const {
    const auto keysOf = [&](const WeighedTriplet& triplet) {
        return ConfirmationKeys(m_study, m_cuts, m_search.polar(triplet.seed.bottom));
    };
    const ConfirmationKeys keys = keysOf(own);
    const std::uint32_t tops = own.supporters + 1;
    if (isAnyConfirmed || tops < keys.topsNeeded) {
        // Beside a confirmed triplet, passing is not enough.
        const bool mustBeConfirmed = isAnyConfirmed || std::ranges::any_of(ranking, [&](const WeighedTriplet& other) {
                                         return other.supporters > own.supporters && keysOf(other).tops == keys.tops;
                                     });
        Loss loss = lossToCut(*keys.tops, m_study, mustBeConfirmed ? tops - 1 : tops, hitsOf(own.seed));
        loss.tops = tops;
        return {Stop::Tops, loss};
    }
    if (own.grade == shared::Refused)
        return {Stop::Impact, lossToCut(*keys.impactMax, m_study, asTyped(own.seed.d0), hitsOf(own.seed))};
    const auto sibling = std::ranges::find_if(ranking, [&](const WeighedTriplet& other) {
        return other.seed.bottom == own.seed.bottom && other.grade == shared::Unconfirmed;
    });
    return {Stop::Sibling, lossToHeavier(own.seed, {&sibling->seed, 1})};
}

/// A seed that has this one of the seed's hits, and outweighs it.
std::optional<Seed> TripletRanking::findRival(const Seed& seed, std::uint32_t hit) const {
    const shared::PolarHit common = m_search.polar(hit);
    for (std::uint32_t row = 0; row < m_eventRows.size(); ++row) {
        const shared::PolarHit middle = m_search.polar(row);
        if (middle.r > m_search.polar(seed.middle).r || !m_search.isMiddle(row) ||
            (row != hit && !isPair(m_cuts, middle, common, common.r < middle.r ? BOTTOM_SIDE : TOP_SIDE)))
            continue;
        for (const Seed& other : m_search.searchAround(row).seeds)
            if ((other.bottom == hit || other.middle == hit || other.top == hit) && m_search.outweighs(other, seed))
                return other;
    }
    return std::nullopt;
}

Loss TripletRanking::lossToHeavier(const Seed& seed, std::span<const Seed> rivals) const {
    std::vector<Seed> distinct(rivals.begin(), rivals.end());
    const auto keyOf = [](const Seed& one) { return std::tuple(-one.weight, one.bottom, one.middle, one.top); };
    std::ranges::sort(distinct, {}, keyOf);
    distinct.erase(std::ranges::unique(distinct, {}, keyOf).begin(), distinct.end());
    Loss loss{.reason = reasons::outweighed, .attempt = hitsOf(seed), .weight = seed.weight};
    std::ranges::transform(distinct, std::back_inserter(loss.rivals), [&](const Seed& one) { return asRival(one); });
    return loss;
}

std::vector<TrackHit> TripletRanking::hitsOf(const Seed& seed) const {
    const std::array hits = asRival(seed).hits;
    return {hits.begin(), hits.end()};
}

RivalSeed TripletRanking::asRival(const Seed& seed) const {
    const auto hitAt = [&](std::uint32_t row) { return m_event.hit(m_eventRows[row]); };
    return {{hitAt(seed.bottom), hitAt(seed.middle), hitAt(seed.top)}, seed.weight};
}

} // namespace seedbed
