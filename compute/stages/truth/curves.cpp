#include "compute/stages/truth/curves.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace seedbed {
namespace {

constexpr double ptBinsPerDecade = 6;
constexpr double leastBinsInBand = 6;

double decadesBetween(const TruthCuts& cuts) {
    const double decades = std::log10(double{cuts.maxPt} / cuts.minPt);
    return std::isfinite(decades) && decades * ptBinsPerDecade >= 0.1 ? decades : 1;
}

double etaStepUpTo(double maxEta) {
    constexpr double usual = 0.5;
    return std::isfinite(maxEta) && maxEta >= usual / 10 ? maxEta / std::ceil(maxEta / usual) : usual;
}

} // namespace

CurveBins::CurveBins(CurveAxis axis, const TruthCuts& cuts)
    : m_axis(axis),
      m_etaStep(etaStepUpTo(cuts.maxEta)),
      m_ptEdge(cuts.minPt > 0              ? cuts.minPt
               : std::isfinite(cuts.maxPt) ? cuts.maxPt
                                           : 1),
      m_decades(decadesBetween(cuts)),
      m_ptBins(std::ceil(m_decades * ptBinsPerDecade)),
      m_bandBins(std::max(m_ptBins, leastBinsInBand)) {}

double CurveBins::binOf(double value) const {
    if (m_axis == CurveAxis::Eta)
        return std::floor(value / m_etaStep);
    const double bands = std::log10(value / m_ptEdge) / m_decades;
    return bands < 0   ? std::floor(m_ptBins * bands)
           : bands < 1 ? std::floor(m_bandBins * bands)
                       : std::floor(m_ptBins * bands) + m_bandBins - m_ptBins;
}

double CurveBins::lowEdge(double bin) const {
    if (m_axis == CurveAxis::Eta)
        return bin * m_etaStep;
    const double bands = bin < 0            ? bin / m_ptBins
                         : bin < m_bandBins ? bin / m_bandBins
                                            : (bin - m_bandBins + m_ptBins) / m_ptBins;
    return m_ptEdge * std::pow(10, bands * m_decades);
}

std::vector<std::uint32_t> targetsWithoutCutOn(CurveAxis axis, const Table& particles, const TruthCuts& cuts) {
    const std::vector<std::uint32_t> passes = passKinematicCuts(particles, cuts.without(columnAlong(axis)));
    const auto layers = particles["layers"].values<std::uint32_t>();
    std::vector<std::uint32_t> rows;
    for (std::uint32_t row = 0; row < passes.size(); ++row)
        if (passes[row] && layers[row] >= cuts.minLayers)
            rows.push_back(row);
    return rows;
}

std::vector<CurvePoint> efficiencyCurve(const Table& particles, const TruthCuts& cuts, CurveAxis axis) {
    const CurveBins bins(axis, cuts);
    const auto values = particles[columnAlong(axis)].values<float>();
    const auto found = particles["found"].values<std::uint32_t>();
    std::map<double, Rate> rates;
    for (const std::uint32_t i : targetsWithoutCutOn(axis, particles, cuts)) {
        if (const double bin = bins.binOf(values[i]); std::isfinite(bin)) {
            Rate& rate = rates[bin];
            rate = {rate.part + found[i], rate.whole + 1};
        }
    }
    std::vector<CurvePoint> curve;
    curve.reserve(rates.size());
    for (const auto& [bin, rate] : rates)
        curve.push_back({bins.lowEdge(bin), bins.lowEdge(bin + 1), rate});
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
