#include "compute/stages/truth/fake_curves.h"

#include <cmath>
#include <vector>

namespace seedbed {
namespace {

std::vector<CurvePoint> fakeCurve(const Table& seeds, CurveAxis axis) {
    constexpr int binsPerSide = 512; // more than a float's pT, or the η of its angle, can reach
    const CurveBins bins(axis, {.maxEta = INFINITY});
    const auto values = seeds[columnAlong(axis)].values<float>();
    const auto isTrue = seeds["is_true"].values<std::uint32_t>();
    const auto& isUnknown = seeds["is_true"].missingMarks();
    std::vector<Rate> rates(std::size_t{2} * binsPerSide);
    for (std::size_t seed = 0; seed < values.size(); ++seed) {
        const double bin = !isUnknown.empty() && isUnknown[seed] ? NAN : bins.binOf(values[seed]);
        if (std::abs(bin) < binsPerSide) {
            Rate& rate = rates[static_cast<std::size_t>(bin + binsPerSide)];
            rate = {rate.part + (isTrue[seed] == 0), rate.whole + 1};
        }
    }
    std::vector<CurvePoint> curve;
    for (int bin = -binsPerSide; bin < binsPerSide; ++bin)
        if (const Rate rate = rates[bin + binsPerSide]; rate.whole > 0)
            curve.push_back({bins.lowEdge(bin), bins.lowEdge(bin + 1), rate});
    return curve;
}

} // namespace

EfficiencyCurves fakeCurves(const Table& seeds) {
    return {fakeCurve(seeds, CurveAxis::Eta), fakeCurve(seeds, CurveAxis::Pt)};
}

} // namespace seedbed
