#include "compute/stages/truth/match.h"

#include <array>

namespace seedbed {
namespace {

/// For a batch without the owners of any hit.
SeedCounts allUnknown(std::size_t particleCount, const Segments& segments,
                      const std::vector<std::uint32_t>& layerStarts) {
    SeedCounts counts{std::vector<std::uint32_t>(particleCount), std::vector<std::uint32_t>(particleCount)};
    for (std::size_t event = 0; event < segments.eventCount(); ++event)
        counts.unlabelledSeeds.push_back(layerStarts[(event + 1) * segments.layerCount] -
                                         layerStarts[event * segments.layerCount]);
    counts.seeds = layerStarts.back();
    return counts;
}

} // namespace

SeedMatch<Host> matchSeeds(Host& /*host*/, const TruthIndex<Host>& index, const HitOwners<Host>& owners,
                           const Segments& segments, const SortedSeeds<Host>& sorted) {
    const std::vector<std::uint32_t> zeros(sorted.seeds.size());
    SeedMatch<Host> matched{zeros, zeros, allUnknown(index.particleIds.size(), segments, sorted.layerStarts)};
    if (owners.empty())
        return matched;
    SeedCounts& counts = matched.counts;
    for (std::size_t segment = 0; segment < segments.count(); ++segment) {
        for (std::uint32_t i = sorted.layerStarts[segment]; i < sorted.layerStarts[segment + 1]; ++i) {
            const std::array hits{sorted.seeds[i].bottom, sorted.seeds[i].middle, sorted.seeds[i].top};
            const auto [particle, kind] =
                shared::matchHits(hits.data(), hits.size(), owners.data(), index.lists.data());
            matched.kinds[i] = kind;
            matched.particles[i] = particle;
            counts.unlabelledSeeds[segment / segments.layerCount] -= particle != UNLABELLED;
            counts.mixedSeeds += particle == NOBODY && kind == shared::UnknownMatch;
            if (particle < NOBODY)
                ++(kind == shared::TrueMatch ? counts.trueSeeds : counts.possibleSeeds)[particle];
        }
    }
    return matched;
}

SeedMatch<Stream> matchSeeds(Stream& stream, const TruthIndex<Stream>& index, const HitOwners<Stream>& owners,
                             const Segments& segments, const SortedSeeds<Stream>& sorted) {
    const std::uint32_t seedCount = sorted.seeds.size(), particleCount = index.particleIds.size();
    if (owners.empty()) {
        const auto zeros = stream.zeros<std::uint32_t>(seedCount);
        return {zeros, zeros, allUnknown(particleCount, segments, sorted.layerStarts)};
    }
    const auto kinds = stream.allocate<std::uint32_t>(seedCount), particles = stream.allocate<std::uint32_t>(seedCount);
    const auto counts = stream.zeros<std::uint32_t>(2 * particleCount + segments.eventCount() + 1);
    stream.launch({"stages/truth/truth.cl", "matchSeeds"}, Shape::items(seedCount), sorted.seeds,
                  sorted.residentLayerStarts, segments.eventCount(), segments.layerCount, owners, index.lists,
                  particleCount, kinds, particles, counts);
    const std::vector<std::uint32_t> all = stream.download(counts);
    const auto possible = all.begin() + particleCount, unlabelled = possible + particleCount;
    return {kinds,
            particles,
            {{all.begin(), possible}, {possible, unlabelled}, {unlabelled, all.end() - 1}, all.back(), seedCount}};
}

} // namespace seedbed
