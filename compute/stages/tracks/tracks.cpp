#include "compute/stages/tracks/tracks.h"

#include "compute/base/core/error.h"
#include "compute/base/core/stopwatch.h"
#include "compute/stages/seeding/booklet.h"
#include "compute/stages/seeding/outside_seeds.h"
#include "compute/stages/seeding/seed_sort.h"
#include "compute/stages/tracks/claims.h"
#include "compute/stages/tracks/settings.h"

#include <utility>

namespace seedbed {
namespace {

/// Events that crowded are rare, so it does no harm that their flags go by way of the host.
template <class Backend>
PassInput<Backend> gatherFreeHits(Backend& backend, const Grid<Backend>& grid, std::optional<std::int64_t> mostHits,
                                  const typename Backend::template Array<std::uint32_t>& isFree) {
    PassInput<Backend> input{keepFreeHits(backend, grid, isFree)};
    const Segments& all = grid.hits.segments;
    const Segments& free = input.free.grid.hits.segments;
    std::vector<std::uint32_t> flags;
    for (std::uint32_t event = 0; mostHits && event < all.eventCount(); ++event) {
        if (free.eventStart(event + 1) - free.eventStart(event) <= *mostHits)
            continue;
        if (input.eventsLeftOut++ == 0)
            flags = backend.download(isFree);
        std::fill(flags.begin() + all.eventStart(event), flags.begin() + all.eventStart(event + 1), 0);
    }
    if (input.eventsLeftOut > 0)
        input.free = keepFreeHits(backend, grid, backend.upload(flags));
    return input;
}

} // namespace

template <class Backend>
PassInput<Backend> preparePass(Backend& backend, const Grid<Backend>& grid, const Dataset& data,
                               const Tracker<Backend>& tracker, const Pass& pass,
                               const typename Backend::template Array<std::uint32_t>& isFree,
                               const std::stop_token& stop) {
    PassInput<Backend> input = gatherFreeHits(backend, grid, pass.study[settings::maxFreeHits], isFree);
    input.hits = makeTrackHits(backend, input.free.grid, tracker);
    FoundSeeds<Backend> found =
        pass.outsideSeeds ? asFoundSeeds(backend, seedsAmong(*pass.outsideSeeds, backend.download(input.free.rows)),
                                         input.free.grid.hits.segments)
                          : findSeeds(backend, input.free.grid, data, pass.study, stop);
    input.seeds = seedsInOrder(backend, input.free.grid.hits, found, pass.study);
    input.nextInChain = std::move(found.nextInChain);
    return input;
}

template <class Backend>
FoundTracks<Backend> findTracks(Backend& backend, const Grid<Backend>& grid, const Dataset& data,
                                const Tracker<Backend>& tracker, std::span<const Pass> passes,
                                const std::stop_token& stop) {
    const Stopwatch watch;
    // Both halves of a pass end by reading from the device, so timing them needs no wait of its own.
    auto lapMs = [&, last = -backend.compileMs()]() mutable {
        const double now = watch.elapsedMs() - backend.compileMs();
        return now - std::exchange(last, now);
    };
    Claims<Backend> claims = noClaims(backend, grid.hits.segments.hitCount());
    std::vector<PassYield> yields;
    for (const Pass& pass : passes) {
        throwIfStopped(stop);
        const PassInput<Backend> input = preparePass(backend, grid, data, tracker, pass, claims.isFree, stop);
        const double seedingMs = lapMs();
        const Candidates<Backend> candidates = followSeeds(backend, input, tracker, pass, stop);
        const std::uint32_t tracksBefore = claims.totals.tracks;
        settleConflicts(backend, candidates, input.free, yields.size(), claims, stop);
        yields.push_back({.freeHits = input.free.rows.size(),
                          .seeds = input.seeds.size(),
                          .candidates = claims.totals.candidates,
                          .tracks = claims.totals.tracks - tracksBefore,
                          .eventsLeftOut = input.eventsLeftOut,
                          .seedingMs = seedingMs,
                          .followingMs = lapMs()});
    }
    return orderTracks(backend, claims, grid.hits.segments.eventCount(), std::move(yields));
}

std::vector<std::uint32_t> hitsFreeBefore(const FoundTracks<Host>& found, std::uint32_t pass) {
    std::vector<std::uint32_t> isFree(found.owners.size() + 1);
    std::ranges::transform(found.owners, isFree.begin(),
                           [&](std::uint32_t owner) { return owner == NO_TRACK || found.tracks[owner].pass >= pass; });
    return isFree;
}

template PassInput<Host> preparePass(Host&, const Grid<Host>&, const Dataset&, const Tracker<Host>&, const Pass&,
                                     const std::vector<std::uint32_t>&, const std::stop_token&);
template PassInput<Stream> preparePass(Stream&, const Grid<Stream>&, const Dataset&, const Tracker<Stream>&,
                                       const Pass&, const Buffer<std::uint32_t>&, const std::stop_token&);
template FoundTracks<Host> findTracks(Host&, const Grid<Host>&, const Dataset&, const Tracker<Host>&,
                                      std::span<const Pass>, const std::stop_token&);
template FoundTracks<Stream> findTracks(Stream&, const Grid<Stream>&, const Dataset&, const Tracker<Stream>&,
                                        std::span<const Pass>, const std::stop_token&);

} // namespace seedbed
