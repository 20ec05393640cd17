#pragma once

#include "compute/stages/seeding/seed_sort.h"
#include "compute/stages/truth/truth_index.h"

namespace seedbed {

/// The seeds of a batch, counted by whose they are. Those that are in none of the counts but the last are fake.
struct SeedCounts {
    std::vector<std::uint32_t> trueSeeds;     ///< for each particle
    std::vector<std::uint32_t> possibleSeeds; ///< for each particle: unknown seeds whose labelled hits are all its own
    std::vector<std::uint32_t> unlabelledSeeds; ///< for each event: unknown seeds without a labelled hit
    std::uint32_t mixedSeeds = 0;               ///< the other unknown seeds
    std::uint32_t seeds = 0;

    bool operator==(const SeedCounts&) const = default;
};

template <class Backend>
struct SeedMatch {
    typename Backend::template Array<std::uint32_t> kinds;     ///< a shared::MatchKind for each seed
    typename Backend::template Array<std::uint32_t> particles; ///< for each seed; read it only for a true one
    SeedCounts counts;
};

/// Says whose each seed is, whatever the truth cuts. In an event without truth, all are unknown.
SeedMatch<Host> matchSeeds(Host& host, const TruthIndex<Host>& index, const HitOwners<Host>& owners,
                           const Segments& segments, const SortedSeeds<Host>& sorted);
SeedMatch<Stream> matchSeeds(Stream& stream, const TruthIndex<Stream>& index, const HitOwners<Stream>& owners,
                             const Segments& segments, const SortedSeeds<Stream>& sorted);

} // namespace seedbed
