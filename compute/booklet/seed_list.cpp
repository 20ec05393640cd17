#include "compute/booklet/seed_list.h"

#include "compute/core/parallel.h"

#include <algorithm>
#include <cmath>

namespace seedbed {
namespace {

using shared::Seed;

template <class T>
std::vector<T> memberOfSeeds(std::span<const Seed> seeds, T Seed::* member) {
    std::vector<T> values(seeds.size());
    std::ranges::transform(seeds, values.begin(), member);
    return values;
}

/// `eta`, `phi` and `z0` of the line from each seed's first hit to its second. As in the pair cuts, the line is drawn
/// in r and z.
Table seedDirections(std::span<const Seed> seeds, const Table& hits, shared::Beam beam) {
    const auto x = hits["x"].values<float>();
    const auto y = hits["y"].values<float>();
    const auto z = hits["z"].values<float>();
    std::vector<float> etas(seeds.size()), phis(seeds.size()), z0s(seeds.size());
    const auto measure = [&](std::size_t seed) {
        const std::size_t first = seeds[seed].bottom;
        const std::size_t second = seeds[seed].middle;
        const double r = shared::radiusOf(x[second] - beam.x, y[second] - beam.y);
        const double dr = r - shared::radiusOf(x[first] - beam.x, y[first] - beam.y);
        const double cotTheta = (double{z[second]} - z[first]) / dr;
        // A chain can run inwards, as one does that flies towards −z through discs.
        const float outwards = dr < 0 ? -1 : 1;
        etas[seed] = static_cast<float>(std::asinh(cotTheta));
        phis[seed] = shared::azimuthOf(outwards * (x[second] - x[first]), outwards * (y[second] - y[first]));
        z0s[seed] = static_cast<float>(z[second] - r * cotTheta);
    };
    constexpr std::size_t seedsInTask = 8192; // enough to repay the start of a thread
    parallelForRuns(seeds.size(), seedsInTask, [&](std::size_t first, std::size_t end) {
        for (std::size_t seed = first; seed < end; ++seed)
            measure(seed);
    });
    return {{"eta", std::move(etas)}, {"phi", std::move(phis)}, {"z0", std::move(z0s)}};
}

} // namespace

Table SeedList::table(std::size_t first, std::size_t count) const {
    const std::span part = std::span(seeds).subspan(first, count);
    std::vector<std::uint32_t> rowOfSeed;
    for (std::uint32_t row = 0; row < rows.rowCount(); ++row)
        rowOfSeed.resize(std::clamp<std::size_t>(rowStarts[row + 1], first, first + count) - first, row);
    const Table places = rows.gather(rowOfSeed);
    const auto idsOf = [&](std::uint32_t Seed::* hit) { return hits["hit_id"].gather(memberOfSeeds(part, hit)); };
    const Table directions = seedDirections(part, hits, beam);
    return {{"event", places["event"]},
            {"row", places["row"]},
            {"bottom", idsOf(&Seed::bottom)},
            {"middle", idsOf(&Seed::middle)},
            {"top", idsOf(&Seed::top)},
            {"length", memberOfSeeds(part, &Seed::length)},
            {"weight", memberOfSeeds(part, &Seed::weight)},
            {"pt", memberOfSeeds(part, &Seed::pt)},
            {"eta", directions["eta"]},
            {"phi", directions["phi"]},
            {"d0", memberOfSeeds(part, &Seed::d0)},
            {"z0", directions["z0"]},
            {"is_true", isTrue.slice(first, count)},
            {"particle_id", particleIds.slice(first, count)}};
}

Table SeedList::hitsOf(std::span<const std::uint32_t> chosen) const {
    std::vector<std::uint32_t> wanted;
    for (const std::uint32_t seed : chosen)
        wanted.insert(wanted.end(), {seeds[seed].bottom, seeds[seed].middle, seeds[seed].top});
    return hits.gather(wanted);
}

} // namespace seedbed
