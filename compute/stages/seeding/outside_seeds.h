// Another program's seeds, in the form that seeding gives its own.
#pragma once

#include "compute/stages/outside/outside_lists.h"
#include "compute/stages/seeding/found_seeds.h"

namespace seedbed {

/// Each has the pT and d0 of the helix through its hits, and the weight that its file gives, if any.
std::vector<Seed> seedsOfLists(const OutsideLists& lists, Beam beam, double fieldTesla);

/// They come of no pairs or triplets, and no hit was a middle hit.
template <class Backend>
FoundSeeds<Backend> asFoundSeeds(Backend& backend, const std::vector<Seed>& seeds, const Segments& segments) {
    const std::vector<std::uint64_t> ofEvents(segments.eventCount());
    const auto ofHits = backend.upload(std::vector<std::uint32_t>(segments.hitCount()));
    return {backend.upload(seeds),
            ofEvents,
            ofEvents,
            {ofHits, ofHits, ofHits, backend.upload(std::vector<std::uint64_t>(segments.hitCount()))}};
}

/// The seeds whose hits are all among these rising rows, with their places there for rows.
std::vector<Seed> seedsAmong(std::span<const Seed> seeds, std::span<const std::uint32_t> rows);

} // namespace seedbed
