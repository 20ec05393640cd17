#include "compute/analysis/compare/profiles.h"

#include <cmath>

namespace seedbed {
namespace {

/// Each bin's sum of `weightOf(row)` as the part, and its number of particles as the whole. Going through the
/// efficiency curve keeps one definition of the bins and the cuts.
template <class Weight>
std::vector<CurvePoint> sumsByEta(Table particles, TruthCuts cuts, const Weight& weightOf) {
    std::vector<std::uint32_t> weights(particles.rowCount());
    for (std::size_t row = 0; row < weights.size(); ++row)
        weights[row] = weightOf(row);
    particles.set("found", std::move(weights));
    cuts.minLayers = 0;
    return efficiencyCurve(particles, cuts, CurveAxis::Eta);
}

} // namespace

Estimates shareEstimates(std::span<const CurvePoint> curve) {
    Estimates estimates;
    for (const auto& [low, high, rate] : curve)
        estimates[{low, high}] = {rate.value().value(), clopperPearson(rate.part, rate.whole), rate.whole};
    return estimates;
}

Estimates meanLayers(const Table& particles, const TruthCuts& cuts) {
    const auto layers = particles["layers"].values<std::uint32_t>();
    const auto sums = sumsByEta(particles, cuts, [&](std::size_t row) { return layers[row]; });
    const auto squares = sumsByEta(particles, cuts, [&](std::size_t row) { return layers[row] * layers[row]; });
    Estimates estimates;
    for (std::size_t bin = 0; bin < sums.size(); ++bin) {
        const auto& [low, high, sum] = sums[bin];
        const double mean = sum.value().value();
        const double spread = std::max(squares[bin].efficiency.value().value() - mean * mean, 0.0);
        const double error = sum.whole > 1 ? std::sqrt(spread / static_cast<double>(sum.whole - 1)) : 0;
        estimates[{low, high}] = {mean, {mean - error, mean + error}, sum.whole};
    }
    return estimates;
}

Profile linedUp(const Estimates& reference, const Estimates& current) {
    std::map<std::pair<double, double>, ProfileBin> bins;
    for (const auto& [edges, estimate] : reference)
        bins[edges].reference = estimate;
    for (const auto& [edges, estimate] : current)
        bins[edges].current = estimate;
    Profile profile;
    for (const auto& [edges, bin] : bins)
        profile.push_back({edges.first, edges.second, bin.reference, bin.current});
    return profile;
}

std::vector<CurvePoint> acceptanceCurve(const Table& particles, const TruthCuts& cuts) {
    const auto layers = particles["layers"].values<std::uint32_t>();
    return sumsByEta(particles, cuts, [&](std::size_t row) { return layers[row] >= cuts.minLayers; });
}

std::vector<CurvePoint> lossCurve(const Table& targets, const TruthCuts& cuts, std::string_view reason) {
    const TruthCuts binsOnly{.maxEta = cuts.maxEta, .maxVertexR = INFINITY};
    const Column& reasons = targets["reason"];
    return sumsByEta(targets, binsOnly, [&](std::size_t row) { return reasons.toText(row) == reason; });
}

Table targetsOf(const Table& particles) {
    const auto isTarget = particles["target"].values<std::uint32_t>();
    std::vector<std::uint32_t> rows;
    for (std::uint32_t row = 0; row < isTarget.size(); ++row)
        if (isTarget[row])
            rows.push_back(row);
    return particles.gather(rows);
}

std::map<std::string, std::uint64_t> countLosses(const Table& targets) {
    std::map<std::string, std::uint64_t> counts;
    const Column& reasons = targets["reason"];
    for (std::size_t row = 0; row < reasons.size(); ++row)
        if (const std::string reason = reasons.toText(row); !reason.empty())
            ++counts[reason];
    return counts;
}

} // namespace seedbed
