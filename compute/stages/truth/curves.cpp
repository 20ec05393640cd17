#include "compute/stages/truth/curves.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace seedbed {

std::vector<std::uint32_t> targetsWithoutCutOn(CurveAxis axis, const Table& particles, TruthCuts cuts) {
    if (axis == CurveAxis::Pt)
        cuts.minPt = 0;
    else
        cuts.maxEta = INFINITY;
    const std::vector<std::uint32_t> passes = passKinematicCuts(particles, cuts);
    const auto layers = particles["layers"].values<std::uint32_t>();
    std::vector<std::uint32_t> rows;
    for (std::uint32_t row = 0; row < passes.size(); ++row)
        if (passes[row] && layers[row] >= cuts.minLayers)
            rows.push_back(row);
    return rows;
}

std::vector<CurvePoint> efficiencyCurve(const Table& particles, TruthCuts cuts, CurveAxis axis) {
    constexpr double usualEtaStep = 0.5;
    constexpr double ptBinsPerDecade = 6;
    const bool ofPt = axis == CurveAxis::Pt;
    const bool cutsEta = std::isfinite(cuts.maxEta) && cuts.maxEta >= usualEtaStep / 10;
    const double etaStep = cutsEta ? cuts.maxEta / std::ceil(cuts.maxEta / usualEtaStep) : usualEtaStep;
    const double ptEdge = cuts.minPt > 0 ? cuts.minPt : 1;
    const auto binOf = [&](double value) {
        return std::floor(ofPt ? ptBinsPerDecade * std::log10(value / ptEdge) : value / etaStep);
    };
    const auto edgeOf = [&](double bin) { return ofPt ? ptEdge * std::pow(10, bin / ptBinsPerDecade) : bin * etaStep; };

    const auto values = particles[ofPt ? "pt" : "eta"].values<float>();
    const auto found = particles["found"].values<std::uint32_t>();
    std::map<double, Rate> rates;
    for (const std::uint32_t i : targetsWithoutCutOn(axis, particles, cuts)) {
        if (const double bin = binOf(values[i]); std::isfinite(bin)) {
            Rate& rate = rates[bin];
            rate = {rate.part + found[i], rate.whole + 1};
        }
    }
    std::vector<CurvePoint> curve;
    curve.reserve(rates.size());
    for (const auto& [bin, rate] : rates)
        curve.push_back({edgeOf(bin), edgeOf(bin + 1), rate});
    return curve;
}

EfficiencyCurves efficiencyCurves(const Table& particles, const TruthCuts& cuts) {
    return {efficiencyCurve(particles, cuts, CurveAxis::Eta), efficiencyCurve(particles, cuts, CurveAxis::Pt)};
}

void addCurves(EfficiencyCurves& sum, const EfficiencyCurves& more) {
    for (std::size_t axis = 0; axis < sum.size(); ++axis) {
        for (const CurvePoint& point : more[axis]) {
            auto place = std::ranges::lower_bound(sum[axis], point.low, {}, &CurvePoint::low);
            if (place == sum[axis].end() || place->low != point.low)
                place = sum[axis].insert(place, {point.low, point.high});
            place->efficiency.part += point.efficiency.part;
            place->efficiency.whole += point.efficiency.whole;
        }
    }
}

} // namespace seedbed
