#include "compute/stages/tracks/tracks.h"

#include "compute/base/core/error.h"
#include "compute/base/core/stopwatch.h"
#include "compute/stages/seeding/booklet.h"
#include "compute/stages/seeding/outside_seeds.h"
#include "compute/stages/seeding/row_settings.h"
#include "compute/stages/seeding/seed_sort.h"
#include "compute/stages/tracks/claims.h"
#include "compute/stages/tracks/settings.h"

#include <utility>

namespace seedbed {
namespace {

/// Events that crowded are rare, so it does no harm that their flags go by way of the host.
template <class Backend>
PassInput<Backend> withoutCrowdedEvents(Backend& backend, const Grid<Backend>& grid, FreeHits<Backend> freeHits,
                                        const Pass& pass,
                                        const typename Backend::template Array<std::uint32_t>& isFree) {
    const std::optional<std::int64_t> mostHits = pass.study[settings::maxFreeHits];
    PassInput<Backend> input{std::move(freeHits)};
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

/// The tracks do not depend on the order of the seeds, and sorting them costs more than it saves.
enum class SeedOrdering { Any, Booklets };

/// Completes the input.
template <class Backend>
void seedPass(Backend& backend, PassInput<Backend>& input, const Dataset& data, const Tracker<Backend>& tracker,
              const Pass& pass, SeedOrdering ordering, const std::stop_token& stop) {
    const Hits<Backend>& hits = input.free.grid.hits;
    input.hits = makeTrackHits(backend, input.free.grid, tracker);
    FoundSeeds<Backend> found =
        pass.outsideSeeds
            ? asFoundSeeds(backend, seedsAmong(*pass.outsideSeeds, backend.download(input.free.rows)), hits.segments)
            : findSeeds(backend, input.free.grid, data, pass.study, stop);
    const bool sortDropsSome = pass.study[settings::bookletFirstRow] || pass.study[settings::bookletLastRow];
    input.seeds = sortDropsSome || ordering == SeedOrdering::Booklets
                      ? sortSeeds(backend, hits, found, pass.study).seeds
                      : std::move(found.seeds);
    input.nextInChain = std::move(found.nextInChain);
}

} // namespace

template <class Backend>
PassInput<Backend> preparePass(Backend& backend, const Grid<Backend>& grid, const Dataset& data,
                               const Tracker<Backend>& tracker, const Pass& pass,
                               const typename Backend::template Array<std::uint32_t>& isFree,
                               const std::stop_token& stop) {
    PassInput<Backend> input = withoutCrowdedEvents(backend, grid, keepFreeHits(backend, grid, isFree), pass, isFree);
    seedPass(backend, input, data, tracker, pass, SeedOrdering::Booklets, stop);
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
        FreeHits<Backend> free =
            yields.empty() ? keepAllHits(backend, grid) : keepFreeHits(backend, grid, claims.isFree);
        PassInput<Backend> input = withoutCrowdedEvents(backend, grid, std::move(free), pass, claims.isFree);
        seedPass(backend, input, data, tracker, pass, SeedOrdering::Any, stop);
        const double seedingMs = lapMs();
        const Candidates<Backend> candidates = followSeeds(backend, input, tracker, pass, stop);
        const std::uint32_t tracksBefore = claims.totals.tracks;
        settleConflicts(backend, candidates, input, yields.size(), claims, stop);
        yields.push_back({.freeHits = input.free.rows.size(),
                          .seeds = input.seeds.size(),
                          .candidates = claims.totals.candidates,
                          .tracks = claims.totals.tracks - tracksBefore,
                          .eventsLeftOut = input.eventsLeftOut,
                          .seedingMs = seedingMs,
                          .followingMs = lapMs()});
    }
    return orderTracks(backend, claims, grid.hits, std::move(yields));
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
