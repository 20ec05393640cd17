#include "compute/base/core/error.h"
#include "compute/stages/tracks/claims.h"

#include <numeric>

namespace seedbed {

Claims<Host> noClaims(Host& /*host*/, std::uint32_t hitCount) {
    return {.isFree = std::vector<std::uint32_t>(hitCount + 1, 1)};
}

void settleConflicts(Host& /*host*/, const Candidates<Host>& candidates, const PassInput<Host>& input,
                     std::uint32_t pass, Claims<Host>& claims, const std::stop_token& stop) {
    throwIfStopped(stop);
    const std::vector<std::uint32_t>& rows = input.free.rows;
    std::vector<std::uint32_t> ranked;
    for (std::uint32_t seed = 0; seed < candidates.bySeed.size(); ++seed)
        if (candidates.bySeed[seed].hitCount != 0)
            ranked.push_back(seed);
    std::ranges::sort(ranked, [&](std::uint32_t one, std::uint32_t other) {
        return shared::outbids(candidates.bySeed.data(), input.seeds.data(), input.hits.hits.data(), one, other);
    });
    for (const std::uint32_t seed : ranked) {
        FoundTrack track = candidates.bySeed[seed];
        const auto hits = std::span(candidates.hits).subspan(track.firstHit, track.hitCount);
        if (std::ranges::any_of(hits, [&](std::uint32_t hit) { return claims.isFree[rows[hit]] == 0; }))
            continue;
        track.pass = pass;
        track.firstHit = claims.hits.size();
        claims.tracks.push_back(track);
        for (const std::uint32_t hit : hits)
            claims.isFree[claims.hits.emplace_back(rows[hit])] = 0;
    }
    claims.totals.candidates = ranked.size();
    claims.totals.tracks = claims.tracks.size();
    claims.totals.hits = claims.hits.size();
}

FoundTracks<Host> orderTracks(Host& /*host*/, const Claims<Host>& claims, const Hits<Host>& hits,
                              std::vector<PassYield> passes) {
    FoundTracks<Host> found{.tracks = claims.tracks,
                            .owners = std::vector<std::uint32_t>(claims.isFree.size() - 1, NO_TRACK),
                            .eventStarts = std::vector<std::uint32_t>(hits.segments.eventCount() + 1),
                            .passes = std::move(passes)};
    const Column& ids = hits.table["hit_id"];
    std::ranges::sort(found.tracks, {}, [&](const FoundTrack& track) {
        return std::tuple(track.event, track.pass, ids.integer(claims.hits[track.firstHit]));
    });
    for (std::uint32_t number = 0; number < found.tracks.size(); ++number) {
        FoundTrack& track = found.tracks[number];
        const auto rows = std::span(claims.hits).subspan(track.firstHit, track.hitCount);
        track.firstHit = found.hits.size();
        for (const std::uint32_t row : rows)
            found.owners[found.hits.emplace_back(row)] = number;
        ++found.eventStarts[track.event + 1];
    }
    std::partial_sum(found.eventStarts.begin(), found.eventStarts.end(), found.eventStarts.begin());
    return found;
}

} // namespace seedbed
