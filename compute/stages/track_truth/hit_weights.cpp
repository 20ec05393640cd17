#include "compute/stages/track_truth/hit_weights.h"

#include "compute/base/core/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>

namespace seedbed {
namespace {

constexpr std::size_t fewestWeighedHits = 4;
constexpr std::size_t mostWeighedHits = 20;

/// By a particle's number of hits, and a hit's place among them. The first and the last count most.
using OrderWeights = std::array<std::array<double, mostWeighedHits>, mostWeighedHits + 1>;

constexpr OrderWeights orderWeights = [] {
    constexpr std::array<double, 9> profile{10, 8, 6, 5, 3, 3, 3, 5, 6};
    OrderWeights weights{};
    for (std::size_t count = fewestWeighedHits; count <= mostWeighedHits; ++count) {
        double sum = 0;
        for (std::size_t hit = 0; hit < count; ++hit) {
            const double place = static_cast<double>(hit * (profile.size() - 1)) / static_cast<double>(count - 1);
            const std::size_t below = std::min(static_cast<std::size_t>(place), profile.size() - 2);
            weights[count][hit] =
                profile[below] + (place - static_cast<double>(below)) * (profile[below + 1] - profile[below]);
            sum += weights[count][hit];
        }
        for (double& weight : weights[count])
            weight /= sum;
    }
    return weights;
}();

double weightOfPt(double pt) {
    return pt >= 0.05 ? 0.2 + 0.8 * std::clamp((pt - 0.5) / 2.5, 0.0, 1.0) : 0;
}

bool isTrackmlSecondary(std::uint64_t id) {
    return (id >> 24 & 0xfff) != 0;
}

/// Its `nhits`, which counts hits that the files may leave out, or else the hits that it has.
std::vector<std::size_t> weighedHitCounts(const Truth& truth) {
    const std::vector<std::uint32_t> labelled = countHitsOfParticles(truth);
    const Column* given = truth.particles.find("nhits");
    std::vector<std::size_t> counts(labelled.size());
    for (std::size_t i = 0; i < counts.size(); ++i) {
        const double count = given && given->number(i) >= 0 ? given->number(i) : labelled[i];
        counts[i] = static_cast<std::size_t>(std::min<double>(count, mostWeighedHits));
    }
    return counts;
}

std::vector<double> weightsByFormula(const Event& event, bool hasTrackmlIds) {
    const Truth& truth = *event.truth;
    const auto ids = truth.particles["particle_id"].values<std::uint64_t>();
    const auto pt = truth.particles["pt"].values<float>(), vz = truth.particles["vz"].values<float>(),
               z = event.hits["z"].values<float>();
    const std::vector<std::size_t> counts = weighedHitCounts(truth);
    // Each particle's hits, as keys that sort by the distance in z from its vertex, and then by row.
    std::vector<std::uint32_t> ends = countHitsOfParticles(truth);
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0U);
    std::vector<std::uint64_t> keys(truth.owners.size());
    for (std::uint32_t row = 0; row < z.size(); ++row) {
        for (std::uint32_t link = truth.ownerStarts[row]; link < truth.ownerStarts[row + 1]; ++link) {
            const std::uint32_t particle = truth.owners[link];
            const float distance = std::abs(z[row] - (std::isnan(vz[particle]) ? 0 : vz[particle]));
            keys[ends[particle]++] = std::uint64_t{std::bit_cast<std::uint32_t>(distance)} << 32 | row;
        }
    }
    std::vector<double> weights(z.size());
    for (std::uint32_t particle = 0, first = 0; particle < ids.size(); first = ends[particle++]) {
        const std::size_t count = counts[particle];
        if (count < fewestWeighedHits || (hasTrackmlIds && isTrackmlSecondary(ids[particle])))
            continue;
        const std::span own(keys.data() + first, keys.data() + ends[particle]);
        std::ranges::sort(own);
        const double ofPt = weightOfPt(pt[particle]);
        for (std::size_t hit = 0; hit < own.size(); ++hit)
            weights[static_cast<std::uint32_t>(own[hit])] += ofPt * orderWeights[count][std::min(hit, count - 1)];
    }
    return weights;
}

} // namespace

std::vector<std::uint32_t> countHitsOfParticles(const Truth& truth) {
    std::vector<std::uint32_t> counts(truth.particles.rowCount());
    for (const std::uint32_t owner : truth.owners)
        ++counts[owner];
    return counts;
}

std::vector<double> trackmlWeights(const Event& event, bool hasTrackmlIds) {
    const Truth& truth = *event.truth;
    if (truth.weights.empty())
        return weightsByFormula(event, hasTrackmlIds);
    std::vector<double> weights(truth.weights.size());
    for (std::size_t row = 0; row < weights.size(); ++row) {
        weights[row] = truth.labelled[row] ? truth.weights[row] : 0;
        if (!(weights[row] >= 0) || std::isinf(weights[row]))
            throw InputError(fmt::format("The truth gives hit {} of event {} the weight {}, so tracks cannot be scored",
                                         event.hits["hit_id"].toText(row), event.number, truth.weights[row]),
                             "Give every labelled hit a weight from 0 up, or rename the column weight");
    }
    return weights;
}

} // namespace seedbed
