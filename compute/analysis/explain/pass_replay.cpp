#include "compute/analysis/explain/pass_replay.h"

#include "compute/analysis/explain/departure.h"
#include "compute/base/core/error.h"
#include "compute/base/core/mapped.h"
#include "compute/stages/seeding/confirmation_settings.h"
#include "compute/stages/tracks/seed_of_track.h"
#include "compute/stages/tracks/settings.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace seedbed {
namespace {

Seed countedFrom(std::uint32_t firstRow, Seed seed) {
    seed.bottom -= firstRow;
    seed.middle -= firstRow;
    seed.top -= firstRow;
    return seed;
}

PassInput<Host> inputOfPass(const TrackedEvent& event, std::uint32_t pass) {
    std::vector<std::uint32_t> isFree(event.grid().hits.segments.hitCount() + 1);
    for (std::uint32_t row = 0; row + 1 < isFree.size(); ++row) {
        const std::optional<std::uint32_t> track = event.trackOf(row);
        isFree[row] = !track || event.track(*track).pass >= pass;
    }
    Host host;
    PassInput<Host> input{keepFreeHits(host, event.grid(), isFree)};
    input.hits = makeTrackHits(host, input.free.grid, event.batch().tracker);

    const PassSeeds& all = event.batch().seeds[pass];
    const std::uint32_t first = all.freeHits.eventStart(event.position());
    const std::uint32_t count =
        all.freeHits.eventStart(event.position() + 1) - first; // 0 if the pass left the event out
    auto seed = std::ranges::partition_point(all.seeds, [&](const Seed& each) { return each.middle < first; });
    for (; seed != all.seeds.end() && seed->middle < first + count; ++seed)
        input.seeds.push_back(countedFrom(first, *seed));
    std::ranges::stable_sort(input.seeds, {}, &Seed::middle);
    if (!all.nextInChain.empty())
        for (const std::uint32_t next : std::span(all.nextInChain).subspan(first, count))
            input.nextInChain.push_back(next - first);
    return input;
}

Table labelledFreeHits(const PassInput<Host>& input) {
    Host host;
    return labelledHits(host, input.free.grid.hits);
}

std::vector<std::uint32_t> risingRowsOf(const ParticleHits& hits) {
    std::vector<std::uint32_t> rows;
    for (const TrackHit& hit : hits)
        if (hit.row)
            rows.push_back(*hit.row);
    std::ranges::sort(rows);
    return rows;
}

std::size_t countCommon(const SeedTrace& trace, std::span<const std::uint32_t> risingRows) {
    return std::ranges::count_if(trace.hits,
                                 [&](std::uint32_t row) { return std::ranges::binary_search(risingRows, row); });
}

std::pair<LostAt, std::size_t> progressInPass(const PassAttempt& attempt) {
    return {attempt.loss.value().step, attempt.hitsFollowed};
}

/// A particle that is outranked by many seeds would be outranked by their tracks too, and the pass would take very
/// long.
bool isSoundValue(const SettingInfo& setting, double value) {
    constexpr double mostSeedsPerMiddle = 20;
    const bool isPlaces = &setting == &settings::seedsPerMiddle || &setting == &settings::confirmedPerMiddle;
    return value >= setting.range.low && value <= (isPlaces ? mostSeedsPerMiddle : setting.range.high);
}

Pass editedPass(Study study, std::span<const PassEdit> edits) {
    for (const PassEdit& edit : edits)
        study.setValue(edit.setting->key, valueFor(*edit.setting, edit.value));
    return planPasses(study.set(settings::trackPasses, SettingRows(1))).front();
}

/// Of a track that would match. `refused` is what the pass made of it.
Loss lossToQuality(const shared::FollowedSeed& refused, const shared::TrackSoFar& track, const Pass& pass) {
    if (refused.outcome == shared::TooPoor)
        return lossToCut(settings::minQuality, pass.study, std::floor(10.0 * refused.track.quality - 0.01) / 10, {});
    // The way out may have been refused for a layer that the way in would have found.
    return lossToCut(settings::minLayers, pass.study, std::min(track.layerCount, pass.rules.minLayers - 1), {});
}

} // namespace

PassReplay::PassReplay(const TrackedEvent& event, std::uint32_t pass)
    : m_event(event),
      m_number(pass),
      m_pass(event.batch().passes[pass]),
      m_firstRow(event.batch().seeds[pass].freeHits.eventStart(event.position())),
      m_input(inputOfPass(event, pass)),
      m_searched(*event.batch().data, event.event(), labelledFreeHits(m_input)),
      m_diagnosis(diagnosisFor(m_searched, m_pass.study, event.batch().stop)) {}

std::vector<PassAttempt> PassReplay::attemptsOf(const ParticleHits& particle) const {
    if (const auto most = m_pass.study[settings::maxFreeHits]; most && std::ssize(m_input.free.rows) > *most)
        return {
            {TrackLoss{lossToCut(settings::maxFreeHits, m_pass.study, std::nullopt, {}), LostAt::Seeding, m_number}}};
    const ParticleHits free = inPass(particle);
    const std::vector<Seed> seeds = seedsOf(particle, risingRowsOf(free));
    if (!m_event.areEnoughForATrack(searchedOf(free), particle) ||
        (seeds.empty() && m_diagnosis->areStarved(searchedOf(free), searchedOf(particle))))
        return starvedAttempts(particle);
    std::vector<PassAttempt> attempts = mapped(seeds, [&](const Seed& seed) { return follow(particle, seed, m_pass); });
    if (seeds.empty())
        attempts.push_back(seedAndFollow(particle, *m_diagnosis, m_pass));
    // One that would succeed, and still gave no track, explains nothing unless it was a twin.
    if (std::erase_if(attempts, [](const PassAttempt& attempt) { return !attempt.loss; }) > 0 && !seeds.empty() &&
        m_pass.rules.dropsTwins)
        return {{TrackLoss{{.reason = reasons::betterTwin}, LostAt::Following, m_number}}};
    std::ranges::stable_sort(attempts, std::greater(), progressInPass);
    std::vector<PassAttempt> furthest;
    std::set<std::string_view> reasons;
    for (PassAttempt& attempt : attempts) {
        attempt.loss->pass = m_number;
        if (reasons.insert(attempt.loss->cause.reason).second)
            furthest.push_back(std::move(attempt));
    }
    return furthest;
}

std::vector<PassEdit> PassReplay::remedyFor(const ParticleHits& particle, const PassAttempt& attempt) const {
    constexpr int mostRounds = 8;
    constexpr std::size_t mostEdits = 3; // a pass that is loosened in more ways is swamped by chance line-ups
    std::vector<PassEdit> edits;
    PassAttempt latest = attempt;
    for (int round = 0; latest.loss; ++round) {
        const Loss& cause = latest.loss->cause;
        if (round == mostRounds || !cause.value || !isSoundValue(*cause.setting, *cause.value))
            return {};
        const SettingInfo& cut = *cause.setting;
        std::erase_if(edits, [&](const PassEdit& edit) { return edit.setting == &cut; });
        if (edits.size() == mostEdits)
            return {};
        edits.push_back({m_number, &cut, roundedLooser(cut, *cause.value), limitOf(cut, m_pass.study)});
        latest = retry(particle, latest.seed, editedPass(m_pass.study, edits));
    }
    // A later edit may have made an earlier one needless.
    for (std::size_t i = edits.size() - 1; i-- > 0;) {
        std::vector<PassEdit> fewer = edits;
        fewer.erase(fewer.begin() + i);
        if (PassAttempt without = retry(particle, attempt.seed, editedPass(m_pass.study, fewer)); !without.loss) {
            edits = std::move(fewer);
            latest = std::move(without);
        }
    }
    return meetsNewRival(particle, latest.seed.value(), editedPass(m_pass.study, edits)) ? std::vector<PassEdit>()
                                                                                         : edits;
}

/// Without a seed, it looks for one first.
PassAttempt PassReplay::retry(const ParticleHits& particle, std::optional<Seed> seed, const Pass& pass) const {
    return seed ? follow(particle, *seed, pass)
                : seedAndFollow(particle, *diagnosisFor(m_searched, pass.study, m_event.batch().stop), pass);
}

/// Whether looser rules turn one of the pass's other seeds into a better candidate for its hits, which does not match.
bool PassReplay::meetsNewRival(const ParticleHits& particle, const Seed& seed, const Pass& pass) const {
    const TrackerModel& model = *m_event.batch().tracker.model;
    const SeedTrace own = traceSeed(m_input, model, pass.rules, seed);
    const auto isContested = [&](std::uint32_t row) { return std::ranges::find(own.hits, row) != own.hits.end(); };
    std::optional<SeedTrace> best;
    for (const Seed& other : m_input.seeds) {
        if (!isContested(other.bottom) && !isContested(other.middle) && !isContested(other.top))
            continue;
        SeedTrace rival = traceSeed(m_input, model, pass.rules, other);
        if (rival.followed.outcome == shared::BecameCandidate &&
            rival.followed.track.quality > (best ? *best : own).followed.track.quality &&
            std::ranges::any_of(rival.hits, isContested) && !conflictOf(particle, rival))
            best = std::move(rival);
    }
    return best && !wouldMatch(particle, *best);
}

bool PassReplay::wouldMatch(const ParticleHits& particle, const SeedTrace& trace) const {
    const auto isLabelled = [&](std::uint32_t row) { return m_event.isLabelled(m_input.free.rows[row]); };
    return m_event.wouldMatch(std::ranges::count_if(trace.hits, isLabelled),
                              countCommon(trace, risingRowsOf(inPass(particle))), particle);
}

ParticleHits PassReplay::inPass(ParticleHits particle) const {
    const std::vector<std::uint32_t>& rows = m_input.free.rows;
    for (TrackHit& hit : particle) {
        const auto place = hit.row ? std::ranges::lower_bound(rows, *hit.row) : rows.end();
        hit.row = place != rows.end() && *place == hit.row ? std::optional<std::uint32_t>(place - rows.begin())
                                                           : std::nullopt;
    }
    return particle;
}

/// Those of its own hits, and that of any track of this pass which is mostly its own.
std::vector<Seed> PassReplay::seedsOf(const ParticleHits& particle, std::span<const std::uint32_t> own) const {
    std::vector<Seed> seeds;
    for (const Taker& taker : m_event.takersOf(particle))
        if (const FoundTrack& track = m_event.track(taker.track); taker.isItsOwn && track.pass == m_number)
            seeds.push_back(seedOfTrack(track, m_input, *m_event.batch().tracker.model, m_pass.rules, m_firstRow));
    for (const std::uint32_t middle : own)
        for (const Seed& seed : std::ranges::equal_range(m_input.seeds, middle, {}, &Seed::middle))
            if (std::ranges::binary_search(own, seed.bottom) && std::ranges::binary_search(own, seed.top))
                seeds.push_back(seed);
    return seeds;
}

/// One, if another's track took its hits in an earlier pass.
std::vector<PassAttempt> PassReplay::starvedAttempts(const ParticleHits& particle) const {
    for (const Taker& taker : m_event.takersOf(particle)) {
        if (m_event.track(taker.track).pass >= m_number)
            continue;
        if (taker.isItsOwn)
            break;
        return {{TrackLoss{.cause = {.reason = reasons::hitsTaken},
                           .step = LostAt::Conflict,
                           .pass = m_event.track(taker.track).pass,
                           .takenBy = taker.track,
                           .hitsTaken = taker.hits}}};
    }
    return {};
}

PassAttempt PassReplay::seedAndFollow(const ParticleHits& particle, const LossDiagnosis& diagnosis,
                                      const Pass& pass) const {
    Loss cause = findSeedLoss(diagnosis, searchedOf(inPass(particle)), pass.study);
    if (cause.reason != reasons::sharedHits) // which says that its hits do make a seed
        return {TrackLoss{.cause = std::move(cause), .step = LostAt::Seeding}};
    const std::vector<std::uint32_t> rows{cause.attempt[0].row.value(), cause.attempt[1].row.value(),
                                          cause.attempt[2].row.value()};
    return follow(particle, {rows[0], rows[1], rows[2], HITS_IN_SEED}, pass);
}

PassAttempt PassReplay::follow(const ParticleHits& particle, const Seed& seed, const Pass& pass) const {
    throwIfStopped(m_event.batch().stop);
    const TrackerModel& model = *m_event.batch().tracker.model;
    shared::FollowRules lenient = pass.rules;
    lenient.minLayers = 0;
    lenient.minQuality = -INFINITY;
    const SeedTrace trace = traceSeed(m_input, model, lenient, seed);
    const std::vector<std::uint32_t> own = risingRowsOf(inPass(particle));
    const std::size_t common = countCommon(trace, own);
    if (!wouldMatch(particle, trace))
        return {findDeparture(trace, m_input.hits.hits, own, pass), seed, common};
    const shared::FollowedSeed strict = traceSeed(m_input, model, pass.rules, seed).followed;
    if (strict.outcome != shared::BecameCandidate)
        return {TrackLoss{lossToQuality(strict, trace.followed.track, pass), LostAt::Quality}, seed, common};
    return {conflictOf(particle, trace), seed, common};
}

/// Nothing unless this pass kept a track that is as good, and has one of the same hits.
std::optional<TrackLoss> PassReplay::conflictOf(const ParticleHits& particle, const SeedTrace& trace) const {
    std::optional<std::uint32_t> winner;
    float toBeat = trace.followed.track.quality;
    for (const std::uint32_t row : trace.hits) {
        const std::optional<std::uint32_t> rival = m_event.trackOf(m_input.free.rows[row]);
        if (rival && m_event.track(*rival).pass == m_number && m_event.track(*rival).quality >= toBeat) {
            winner = rival;
            toBeat = m_event.track(*rival).quality;
        }
    }
    if (!winner)
        return std::nullopt;
    const auto isTaken = [&](const TrackHit& hit) { return hit.row && m_event.trackOf(*hit.row) == winner; };
    return TrackLoss{.cause = {.reason = reasons::hitsTaken},
                     .step = LostAt::Conflict,
                     .takenBy = winner,
                     .hitsTaken = static_cast<std::uint32_t>(std::ranges::count_if(particle, isTaken)),
                     .hadCandidate = true};
}

} // namespace seedbed
