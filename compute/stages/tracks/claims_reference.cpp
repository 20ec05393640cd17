#include "compute/base/core/error.h"
#include "compute/stages/tracks/claims.h"

#include <numeric>

namespace seedbed {

Claims<Host> noClaims(Host& /*host*/, std::uint32_t hitCount) {
    return {.isFree = std::vector<std::uint32_t>(hitCount + 1, 1)};
}

void settleConflicts(Host& /*host*/, const Candidates<Host>& candidates, const FreeHits<Host>& free, std::uint32_t pass,
                     Claims<Host>& claims, const std::stop_token& stop) {
    throwIfStopped(stop);
    std::vector<FoundTrack> ranked = candidates.bySeed;
    std::erase_if(ranked, [](const FoundTrack& candidate) { return candidate.hitCount == 0; });
    std::ranges::stable_sort(ranked, {}, [](const FoundTrack& candidate) { return shared::precedenceOf(&candidate); });
    for (FoundTrack& track : ranked) {
        const auto hits = std::span(candidates.hits).subspan(track.firstHit, track.hitCount);
        if (std::ranges::any_of(hits, [&](std::uint32_t hit) { return claims.isFree[free.rows[hit]] == 0; }))
            continue;
        track.pass = pass;
        track.firstHit = claims.hits.size();
        claims.tracks.push_back(track);
        for (const std::uint32_t hit : hits)
            claims.isFree[claims.hits.emplace_back(free.rows[hit])] = 0;
    }
    claims.totals.candidates = ranked.size();
    claims.totals.tracks = claims.tracks.size();
    claims.totals.hits = claims.hits.size();
}

FoundTracks<Host> orderTracks(Host& /*host*/, const Claims<Host>& claims, std::uint32_t eventCount,
                              std::vector<PassYield> passes) {
    FoundTracks<Host> found{.tracks = claims.tracks,
                            .owners = std::vector<std::uint32_t>(claims.isFree.size() - 1, NO_TRACK),
                            .eventStarts = std::vector<std::uint32_t>(eventCount + 1),
                            .passes = std::move(passes)};
    std::ranges::sort(found.tracks, {},
                      [](const FoundTrack& track) { return std::tuple(track.event, track.pass, track.seed); });
    for (std::uint32_t number = 0; number < found.tracks.size(); ++number) {
        FoundTrack& track = found.tracks[number];
        const auto hits = std::span(claims.hits).subspan(track.firstHit, track.hitCount);
        track.firstHit = found.hits.size();
        for (const std::uint32_t row : hits)
            found.owners[found.hits.emplace_back(row)] = number;
        ++found.eventStarts[track.event + 1];
    }
    std::partial_sum(found.eventStarts.begin(), found.eventStarts.end(), found.eventStarts.begin());
    return found;
}

} // namespace seedbed
