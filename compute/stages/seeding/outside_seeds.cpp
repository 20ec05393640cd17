#include "compute/stages/seeding/outside_seeds.h"

#include "compute/input/true_tracks/helix.h"
#include "kernels/stages/seeding/perigee.h"

#include <algorithm>
#include <cmath>

namespace seedbed {

std::vector<Seed> seedsOfLists(const OutsideLists& lists, Beam beam, double fieldTesla) {
    const auto along = [&](const char* axis) { return lists.hits[axis].values<float>().data(); };
    const float *x = along("x"), *y = along("y"), *z = along("z");
    const auto pointOf = [&](std::uint32_t row) { return shared::beamPointOf(x, y, z, beam, row); };
    std::vector<Seed> seeds(lists.count());
    for (std::size_t i = 0; i < seeds.size(); ++i) {
        const std::span rows = lists[i];
        const shared::BeamPoint bottom = pointOf(rows[0]), middle = pointOf(rows[1]), top = pointOf(rows[2]);
        const float curvature = shared::narrowed(shared::helixThrough(bottom, middle, top).curvature);
        const bool showsPt = fieldTesla != 0 && !std::isnan(curvature);
        seeds[i] = {.bottom = rows[0],
                    .middle = rows[1],
                    .top = rows[2],
                    .length = hitsInOutsideSeed,
                    .weight = lists.weights[i],
                    .pt = showsPt ? static_cast<float>(ptPerTeslaMm * std::abs(fieldTesla)) / std::abs(curvature) : NAN,
                    .d0 = shared::perigeeThrough(bottom, middle, top, static_cast<float>(fieldTesla)).d0};
    }
    return seeds;
}

std::vector<Seed> seedsAmong(std::span<const Seed> seeds, std::span<const std::uint32_t> rows) {
    const auto moveAmong = [&](std::uint32_t& row) {
        const auto found = std::ranges::lower_bound(rows, row);
        const bool isThere = found != rows.end() && *found == row;
        row = found - rows.begin();
        return isThere;
    };
    std::vector<Seed> kept;
    for (Seed seed : seeds)
        if (moveAmong(seed.bottom) && moveAmong(seed.middle) && moveAmong(seed.top))
            kept.push_back(seed);
    return kept;
}

} // namespace seedbed
