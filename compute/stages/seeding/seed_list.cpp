#include "compute/stages/seeding/seed_list.h"

#include "compute/base/core/parallel.h"
#include "compute/stages/seeding/perigee.h"

#include <algorithm>
#include <array>

namespace seedbed {
namespace {

using shared::Seed;

template <class Record, class T>
std::vector<T> memberOfSeeds(std::span<const Record> seeds, T Record::* member) {
    std::vector<T> values(seeds.size());
    std::ranges::transform(seeds, values.begin(), member);
    return values;
}

/// A seed's first, middle and last hit. Those of a chain span all of it, since neighbouring rows show little of a bend.
std::array<std::uint32_t, 3> spanOf(const Seed& seed, std::span<const std::uint32_t> nextInChain) {
    std::array rows{seed.bottom, seed.middle, seed.top};
    for (std::uint32_t length = 4; length <= seed.length && !nextInChain.empty(); ++length) {
        rows[2] = nextInChain[rows[2]];
        if (length % 2 == 1)
            rows[1] = nextInChain[rows[1]];
    }
    return rows;
}

std::vector<Perigee> perigeesOf(std::span<const Seed> seeds, const SeedList& list) {
    const auto x = list.hits["x"].values<float>();
    const auto y = list.hits["y"].values<float>();
    const auto z = list.hits["z"].values<float>();
    const auto pointAt = [&](std::uint32_t row) {
        return BeamPoint{double{x[row]} - list.beam.x, double{y[row]} - list.beam.y, z[row]};
    };
    std::vector<Perigee> perigees(seeds.size());
    constexpr std::size_t seedsInTask = 8192; // enough to repay the start of a thread
    parallelForRuns(seeds.size(), seedsInTask, [&](std::size_t first, std::size_t end) {
        for (std::size_t seed = first; seed < end; ++seed) {
            const auto [start, middle, last] = spanOf(seeds[seed], list.nextInChain);
            perigees[seed] = perigeeThrough(pointAt(start), pointAt(middle), pointAt(last), list.fieldTesla);
        }
    });
    return perigees;
}

} // namespace

Table SeedList::table(std::size_t first, std::size_t count) const {
    const std::span part = std::span(seeds).subspan(first, count);
    std::vector<std::uint32_t> rowOfSeed;
    for (std::uint32_t row = 0; row < rows.rowCount(); ++row)
        rowOfSeed.resize(std::clamp<std::size_t>(rowStarts[row + 1], first, first + count) - first, row);
    const Table places = rows.gather(rowOfSeed);
    const auto idsOf = [&](std::uint32_t Seed::* hit) { return hits["hit_id"].gather(memberOfSeeds(part, hit)); };
    const std::vector<Perigee> perigees = perigeesOf(part, *this);
    const auto parameter = [&](float Perigee::* member) { return memberOfSeeds(std::span(perigees), member); };
    return {{"event", places["event"]},
            {"row", places["row"]},
            {"bottom", idsOf(&Seed::bottom)},
            {"middle", idsOf(&Seed::middle)},
            {"top", idsOf(&Seed::top)},
            {"length", memberOfSeeds(part, &Seed::length)},
            {"weight", memberOfSeeds(part, &Seed::weight)},
            {"pt", memberOfSeeds(part, &Seed::pt)},
            {"eta", parameter(&Perigee::eta)},
            {"phi", parameter(&Perigee::phi)},
            {"d0", parameter(&Perigee::d0)},
            {"z0", parameter(&Perigee::z0)},
            {"is_true", isTrue.slice(first, count)},
            {"particle_id", particleIds.slice(first, count)},
            {"charge", parameter(&Perigee::charge)}};
}

Table SeedList::hitsOf(std::span<const std::uint32_t> chosen) const {
    std::vector<std::uint32_t> wanted;
    for (const std::uint32_t seed : chosen)
        wanted.insert(wanted.end(), {seeds[seed].bottom, seeds[seed].middle, seeds[seed].top});
    return hits.gather(wanted);
}

} // namespace seedbed
