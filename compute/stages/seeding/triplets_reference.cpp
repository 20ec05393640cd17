#include "compute/base/core/error.h"
#include "compute/base/core/parallel.h"
#include "compute/stages/seeding/event_triplets.h"
#include "compute/stages/seeding/triplets.h"

#include <unordered_map>

namespace seedbed {
namespace {

/// The last step of seed confirmation, on the seeds of one event.
void dropRivalled(std::vector<Seed>& seeds, const EventTriplets& search) {
    std::unordered_map<std::uint32_t, std::vector<Seed>> ofHits;
    for (const Seed& seed : seeds)
        for (const std::uint32_t hit : {seed.bottom, seed.middle, seed.top})
            ofHits[hit].push_back(seed);
    std::erase_if(seeds, [&](const Seed& seed) {
        const auto hasRival = [&](std::uint32_t hit) {
            return std::ranges::any_of(ofHits.at(hit),
                                       [&](const Seed& other) { return search.outweighs(other, seed); });
        };
        return hasRival(seed.bottom) && hasRival(seed.middle) && hasRival(seed.top);
    });
}

} // namespace

FoundSeeds<Host> findTriplets(Host& /*host*/, const Grid<Host>& grid, const TripletCuts& cuts,
                              const std::stop_token& stop) {
    const Segments& segments = grid.hits.segments;
    const std::vector<std::uint32_t> zeros(segments.hitCount());
    FoundSeeds<Host> found{.middles = {zeros, zeros, zeros, std::vector<std::uint64_t>(zeros.size())}};
    for (std::uint32_t event = 0; event < segments.eventCount(); ++event) {
        const EventTriplets search(grid, cuts, event, stop);
        const std::uint32_t first = segments.eventStart(event);
        std::vector<EventTriplets::Around> results(segments.eventStart(event + 1) - first);
        parallelFor(results.size(), [&](std::size_t i) {
            throwIfStopped(stop);
            if (!search.isMiddle(first + i))
                return;
            found.middles.isMiddle[first + i] = 1;
            results[i] = search.searchAround(first + i);
        });
        std::uint64_t& pairs = found.pairs.emplace_back();
        std::uint64_t& triplets = found.triplets.emplace_back();
        std::vector<Seed> seeds;
        for (std::uint32_t row = first; const EventTriplets::Around& around : results) {
            seeds.insert(seeds.end(), around.seeds.begin(), around.seeds.end());
            pairs += found.middles.bottomPairs[row] = around.bottomPairs;
            pairs += found.middles.topPairs[row] = around.topPairs;
            triplets += found.middles.triplets[row] = around.triplets;
            ++row;
        }
        if (confirmsSeeds(cuts))
            dropRivalled(seeds, search);
        found.seeds.insert(found.seeds.end(), seeds.begin(), seeds.end());
    }
    return found;
}

} // namespace seedbed
