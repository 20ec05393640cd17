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
    if (candidates.count == 0)
        return;
    constexpr std::string_view file = "stages/tracks/conflicts.cl";
    const auto precedences = stream.allocate<std::uint32_t>(candidates.bySeed.size());
    stream.launch({file, "makePrecedences"}, Shape::items(precedences.size()), candidates.bySeed,
                  static_cast<std::uint32_t>(precedences.size()), precedences);
    const Buffer<std::uint32_t> ranking = sortPairs(stream, precedences, {}).values;
    const auto launchOnRanks = [&](std::string_view kernel, const auto&... more) {
        stream.launch({file, kernel}, Shape::items(candidates.count), candidates.bySeed, ranking, candidates.count,
                      candidates.hits, free.rows, more...);
    };

    const auto bids = stream.allocate<std::uint32_t>(free.rows.size());
    const auto totals = stream.upload(std::vector<shared::ClaimTotals>{{claims.totals.tracks, claims.totals.hits}});
    std::uint32_t round = 0;
    const auto takeBids = [&] {
        stream.fill(bids, ~0U);
        launchOnRanks("bidForHits", claims.isFree, ++round, bids, totals);
    };
    takeBids();
    do {
        throwIfStopped(stop);
        for (std::uint32_t i = 0; i < roundsPerWait; ++i) {
            launchOnRanks("keepWinners", bids, pass, claims.isFree, claims.tracks, claims.hits, totals);
            takeBids();
        }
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
