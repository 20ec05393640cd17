#include "compute/base/core/error.h"
#include "compute/base/primitives/numbers.h"
#include "compute/base/primitives/scan.h"
#include "compute/base/primitives/sort.h"
#include "compute/stages/tracks/claims.h"

#include <bit>
#include <numeric>

namespace seedbed {
namespace {

/// Two rounds settle nearly every pass, and a round costs less than asking whether it is needed.
constexpr std::uint32_t roundsPerWait = 2;

} // namespace

Claims<Stream> noClaims(Stream& stream, std::uint32_t hitCount) {
    Claims<Stream> claims{stream.allocate<std::uint32_t>(hitCount + 1),
                          stream.allocate<FoundTrack>(hitCount / HITS_IN_SEED),
                          stream.allocate<std::uint32_t>(hitCount)};
    stream.fill(claims.isFree, 1);
    return claims;
}

void settleConflicts(Stream& stream, const Candidates<Stream>& candidates, const PassInput<Stream>& input,
                     std::uint32_t pass, Claims<Stream>& claims, const std::stop_token& stop) {
    claims.totals.candidates = 0;
    if (candidates.bySeed.empty())
        return;
    const std::uint32_t seedCount = candidates.bySeed.size();
    const auto launch = [&](std::string_view kernel, const auto&... more) {
        stream.launch({"stages/tracks/conflicts.cl", kernel}, Shape::items(seedCount), candidates.bySeed, seedCount,
                      candidates.hits, input.free.rows, claims.isFree, more...);
    };
    const auto bids = stream.allocate<std::uint32_t>(roundsPerWait * input.free.rows.size());
    const auto totals = stream.upload(std::vector<shared::ClaimTotals>{{claims.totals.tracks, claims.totals.hits}});
    std::uint32_t round = 0;
    do {
        throwIfStopped(stop);
        stream.fill(bids, NO_BID);
        for (std::uint64_t firstBid = 0; firstBid < bids.size(); firstBid += input.free.rows.size()) {
            launch("bidForHits", bids, firstBid, ++round, input.seeds, input.hits.hits, totals);
            launch("keepWinners", bids, firstBid, pass, claims.tracks, claims.hits, totals);
        }
        launch("bidForHits", Buffer<std::uint32_t>(), std::uint64_t{0}, ++round, input.seeds, input.hits.hits, totals);
        claims.totals = stream.download(totals).front();
    } while (claims.totals.lastRoundWithBids == round);
}

FoundTracks<Stream> orderTracks(Stream& stream, const Claims<Stream>& claims, const Hits<Stream>& hits,
                                std::vector<PassYield> passes) {
    constexpr std::string_view file = "stages/tracks/track_order.cl";
    const std::uint32_t count = claims.totals.tracks;
    const auto passCount = static_cast<std::uint32_t>(passes.size());
    const std::uint32_t eventCount = hits.segments.eventCount();
    const shared::Planes ids = primitives::planesOf(columnOf(hits.table, "hit_id"));
    const auto keys = stream.allocate<std::uint64_t>(count);
    Buffer<std::uint32_t> order;
    for (std::uint32_t firstBit = 0; firstBit < (shared::isWideNumber(ids.type) ? 64 : 32); firstBit += 32) {
        stream.launch({file, "makeOrderKeys"}, Shape::items(count), claims.tracks, claims.hits, order, count, passCount,
                      hits.table.words(), ids, firstBit, keys);
        order = sortPairs(stream, keys, order, 32 + std::bit_width(eventCount * passCount)).values;
    }

    // One event has all the tracks, which spares a wait for the device.
    const auto eventTracks = stream.zeros<std::uint32_t>(eventCount == 1 ? 0 : eventCount + 1);
    const auto firstHits = stream.allocate<std::uint32_t>(count);
    stream.launch({file, "listHitCounts"}, Shape::items(count), claims.tracks, order, count, firstHits, eventTracks);
    exclusiveScan(stream, firstHits, firstHits);
    FoundTracks<Stream> found{.tracks = stream.allocate<FoundTrack>(count),
                              .hits = stream.allocate<std::uint32_t>(claims.totals.hits),
                              .owners = stream.allocate<std::uint32_t>(claims.isFree.size() - 1),
                              .passes = std::move(passes)};
    stream.fill(found.owners, NO_TRACK);
    stream.launch({file, "gatherTracks"}, Shape::items(count), claims.tracks, claims.hits, order, firstHits, count,
                  found.tracks, found.hits, found.owners);
    found.eventStarts = eventCount == 1 ? std::vector{count, 0U} : stream.download(eventTracks);
    std::exclusive_scan(found.eventStarts.begin(), found.eventStarts.end(), found.eventStarts.begin(), 0U);
    return found;
}

} // namespace seedbed
