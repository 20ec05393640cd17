#include "compute/base/core/error.h"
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

void settleConflicts(Stream& stream, const Candidates<Stream>& candidates, const FreeHits<Stream>& free,
                     std::uint32_t pass, Claims<Stream>& claims, const std::stop_token& stop) {
    claims.totals.candidates = 0;
    if (candidates.bySeed.empty())
        return;
    const std::uint32_t seedCount = candidates.bySeed.size();
    const auto launch = [&](std::string_view kernel, const auto&... more) {
        stream.launch({"stages/tracks/conflicts.cl", kernel}, Shape::items(seedCount), candidates.bySeed, seedCount,
                      candidates.hits, free.rows, claims.isFree, more...);
    };
    const auto bids = stream.allocate<std::uint32_t>(roundsPerWait * free.rows.size());
    const auto totals = stream.upload(std::vector<shared::ClaimTotals>{{claims.totals.tracks, claims.totals.hits}});
    std::uint32_t round = 0;
    do {
        throwIfStopped(stop);
        stream.fill(bids, NO_BID);
        for (std::uint64_t firstBid = 0; firstBid < bids.size(); firstBid += free.rows.size()) {
            launch("bidForHits", bids, firstBid, ++round, totals);
            launch("keepWinners", bids, firstBid, pass, claims.tracks, claims.hits, totals);
        }
        launch("bidForHits", Buffer<std::uint32_t>(), std::uint64_t{0}, ++round, totals);
        claims.totals = stream.download(totals).front();
    } while (claims.totals.lastRoundWithBids == round);
}

FoundTracks<Stream> orderTracks(Stream& stream, const Claims<Stream>& claims, std::uint32_t eventCount,
                                std::vector<PassYield> passes) {
    constexpr std::string_view file = "stages/tracks/track_order.cl";
    const std::uint32_t count = claims.totals.tracks;
    const auto passCount = static_cast<std::uint32_t>(passes.size());
    const auto seedBits =
        static_cast<std::uint32_t>(std::bit_width(std::ranges::max(passes, {}, &PassYield::seeds).seeds));
    const auto keys = stream.allocate<std::uint64_t>(count);
    const auto eventTracks = stream.zeros<std::uint32_t>(eventCount + 1);
    stream.launch({file, "makeOrderKeys"}, Shape::items(count), claims.tracks, count, passCount, seedBits, keys,
                  eventTracks);
    const Buffer<std::uint32_t> order =
        sortPairs(stream, keys, {}, seedBits + std::bit_width(std::uint64_t{eventCount} * passCount)).values;

    const auto firstHits = stream.allocate<std::uint32_t>(count);
    stream.launch({file, "listHitCounts"}, Shape::items(count), claims.tracks, order, count, firstHits);
    exclusiveScan(stream, firstHits, firstHits);
    FoundTracks<Stream> found{.tracks = stream.allocate<FoundTrack>(count),
                              .hits = stream.allocate<std::uint32_t>(claims.totals.hits),
                              .owners = stream.allocate<std::uint32_t>(claims.isFree.size() - 1),
                              .passes = std::move(passes)};
    stream.fill(found.owners, NO_TRACK);
    stream.launch({file, "gatherTracks"}, Shape::items(count), claims.tracks, claims.hits, order, firstHits, count,
                  found.tracks, found.hits, found.owners);
    found.eventStarts = stream.download(eventTracks);
    std::exclusive_scan(found.eventStarts.begin(), found.eventStarts.end(), found.eventStarts.begin(), 0U);
    return found;
}

} // namespace seedbed
