#pragma once

#include "compute/base/core/statistics.h"
#include "compute/stages/truth/targets.h"

#include <array>

namespace seedbed {

enum class CurveAxis { Eta, Pt };

/// Of particles, seeds and tracks alike.
constexpr const char* columnAlong(CurveAxis axis) {
    return axis == CurveAxis::Pt ? "pt" : "eta";
}

/// The truth cuts on the axis fall on edges, so that no bin mixes targets with other particles. Bins of pT are
/// logarithmic.
class CurveBins {
public:
    CurveBins(CurveAxis axis, const TruthCuts& cuts);

    /// A whole number, unless the value has no bin.
    double binOf(double value) const;
    double lowEdge(double bin) const;

private:
    CurveAxis m_axis;
    double m_etaStep;
    double m_ptEdge;
    double m_decades;  ///< from that edge to the upper cut, whose bin must not hang on rounding
    double m_ptBins;   ///< in as many decades, outside the cuts
    double m_bandBins; ///< between the cuts, where a narrow band still gets a curve
};

struct CurvePoint {
    double low = 0;
    double high = 0;
    Rate efficiency;

    bool operator==(const CurvePoint&) const = default;
};

/// The rows of a `particles` table that would be targets if the truth cut on this axis were lifted.
std::vector<std::uint32_t> targetsWithoutCutOn(CurveAxis axis, const Table& particles, const TruthCuts& cuts);

/// Efficiency in each occupied bin of a `particles` table, with the truth cut on this axis lifted.
std::vector<CurvePoint> efficiencyCurve(const Table& particles, const TruthCuts& cuts, CurveAxis axis);

/// By CurveAxis.
using EfficiencyCurves = std::array<std::vector<CurvePoint>, 2>;

EfficiencyCurves efficiencyCurves(const Table& particles, const TruthCuts& cuts);
/// Adds the curves of more events, made under the same cuts.
void addCurves(EfficiencyCurves& sum, const EfficiencyCurves& more);

} // namespace seedbed
