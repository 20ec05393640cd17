#include "compute/base/core/error.h"
#include "compute/base/core/parallel.h"
#include "compute/stages/tracks/follow.h"

#include <utility>

namespace seedbed {
namespace {

constexpr std::size_t seedsPerTask = 256;

/// Only a trace goes in from a way out that was too poor, to show which track the cut has cost.
shared::FollowedSeed followHopeless(const shared::Follower& follower, const shared::TrackSoFar& outward) {
    shared::FollowedSeed followed = shared::followInward(&follower, outward);
    followed.outcome = followed.outcome == shared::BecameCandidate ? shared::TooPoor : followed.outcome;
    followed.track.quality = std::min(followed.track.quality, outward.quality);
    return followed;
}

/// Follows seeds one after another, in lists that grow as they need to.
class HostFollower {
public:
    HostFollower(const PassInput<Host>& input, const TrackerModel& tracker, const shared::FollowRules& rules)
        : m_input(input), m_tracker(tracker), m_rules(rules) {}

    std::uint32_t eventOf(const Seed& seed) const {
        return shared::eventOfSeed(m_input.shape(), m_input.free.grid.hits.starts.data(), seed);
    }

    shared::Ending endingOf(const Seed& seed) {
        shared::Ending ending{};
        withRoom(seed, nullptr, [&](const shared::Follower& follower) {
            const shared::FollowedSeed outward = shared::followOutward(&follower, seed, m_input.nextInChain.data());
            ending = shared::endingOf(&follower, outward);
            return outward;
        });
        return ending;
    }

    shared::FollowedSeed follow(const Seed& seed, shared::FollowRecord* record = nullptr) {
        return withRoom(seed, record, [&](const shared::Follower& follower) {
            const shared::FollowedSeed outward = shared::followOutward(&follower, seed, m_input.nextInChain.data());
            if (outward.outcome == shared::BecameCandidate)
                return shared::followInward(&follower, outward.track);
            return outward.outcome == shared::TooPoor ? followHopeless(follower, outward.track) : outward;
        });
    }

    /// Of the seed that was followed last.
    std::span<const std::uint32_t> hits(std::uint32_t count) const { return std::span(m_lists).first(count); }

private:
    template <class Attempt>
    shared::FollowedSeed withRoom(const Seed& seed, shared::FollowRecord* record, const Attempt& attempt) {
        const Grid<Host>& grid = m_input.free.grid;
        const shared::EventHits event =
            shared::eventHitsOf(m_input.shape(), eventOf(seed), grid.hits.starts.data(), grid.cellStarts.data(),
                                grid.binning.layerBins.data(), m_input.hits.hits.data(), m_input.hits.census.data());
        for (;; m_lists.resize(2 * m_lists.size())) {
            if (record)
                record->clear();
            const auto room = static_cast<std::uint32_t>(m_lists.size() / 2);
            const shared::FollowedSeed followed =
                attempt({m_tracker.view(), event, m_rules, &m_lists[room], m_lists.data(), room, record});
            if (followed.outcome != shared::NeedsRoom)
                return followed;
        }
    }

    const PassInput<Host>& m_input;
    const TrackerModel& m_tracker;
    const shared::FollowRules& m_rules;
    std::vector<std::uint32_t> m_lists = std::vector<std::uint32_t>(64);
};

/// Whether each seed goes inward.
std::vector<bool> findSurvivors(const PassInput<Host>& input, const TrackerModel& tracker,
                                const shared::FollowRules& rules, const std::stop_token& stop) {
    std::vector<shared::Ending> endings(input.seeds.size());
    parallelForRuns(endings.size(), seedsPerTask, [&](std::size_t first, std::size_t end) {
        throwIfStopped(stop);
        HostFollower follower(input, tracker, rules);
        for (std::size_t i = first; i < end; ++i)
            endings[i] = follower.endingOf(input.seeds[i]);
    });
    std::vector<std::uint32_t> topRanks(input.free.rows.size());
    for (const shared::Ending ending : endings)
        if (ending.hit != NO_HIT)
            topRanks[ending.hit] = std::max(topRanks[ending.hit], ending.rank);
    std::vector<bool> survives(endings.size());
    std::transform(endings.begin(), endings.end(), survives.begin(),
                   [&](shared::Ending ending) { return shared::goesInward(ending, topRanks.data()); });
    return survives;
}

} // namespace

Candidates<Host> followSeeds(Host& /*host*/, const PassInput<Host>& input, const Tracker<Host>& tracker,
                             const Pass& pass, const std::stop_token& stop) {
    const std::vector<bool> survives = findSurvivors(input, *tracker.model, pass.rules, stop);
    Candidates<Host> candidates{.bySeed = std::vector<FoundTrack>(input.seeds.size())};
    std::vector<std::vector<std::uint32_t>> hitsOfTasks(divideUp(input.seeds.size(), seedsPerTask));
    parallelForRuns(input.seeds.size(), seedsPerTask, [&](std::size_t first, std::size_t end) {
        HostFollower follower(input, *tracker.model, pass.rules);
        for (std::size_t i = first; i < end; ++i) {
            throwIfStopped(stop);
            if (!survives[i])
                continue;
            const Seed& seed = input.seeds[i];
            candidates.bySeed[i] = shared::candidateOf(follower.follow(seed), follower.eventOf(seed), seed.middle);
            std::ranges::copy(follower.hits(candidates.bySeed[i].hitCount),
                              std::back_inserter(hitsOfTasks[first / seedsPerTask]));
        }
    });
    for (const std::vector<std::uint32_t>& hits : hitsOfTasks)
        candidates.hits.insert(candidates.hits.end(), hits.begin(), hits.end());
    for (std::uint32_t firstHit = 0; FoundTrack & candidate : candidates.bySeed)
        candidate.firstHit = std::exchange(firstHit, firstHit + candidate.hitCount);
    return candidates;
}

SeedTrace traceSeed(const PassInput<Host>& input, const TrackerModel& tracker, const shared::FollowRules& rules,
                    const Seed& seed) {
    HostFollower follower(input, tracker, rules);
    SeedTrace trace;
    trace.followed = follower.follow(seed, &trace.steps);
    if (trace.followed.outcome == shared::BecameCandidate || trace.followed.outcome == shared::TooPoor)
        std::ranges::copy(follower.hits(trace.followed.track.hitCount), std::back_inserter(trace.hits));
    return trace;
}

} // namespace seedbed
