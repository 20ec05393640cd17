#include "compute/stages/truth/targets.h"

#include "compute/base/core/text.h"
#include "compute/stages/truth/settings.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed {
namespace {

/// `passes` must be false for NaN.
template <class Cut>
void applyTruthCut(std::vector<std::uint32_t>& flags, const Column& column, const Cut& passes) {
    if (!holdsAValue(column))
        return;
    const auto values = column.values<float>();
    for (std::size_t i = 0; i < flags.size(); ++i)
        flags[i] &= passes(values[i]);
}

} // namespace

TruthCuts TruthCuts::without(std::string_view column) const {
    TruthCuts others = *this;
    if (column == "pt") {
        others.minPt = 0;
        others.maxPt = INFINITY;
    } else {
        (column == "eta" ? others.maxEta : others.maxVertexR) = INFINITY;
    }
    return others;
}

TruthCuts truthCuts(const Study& study) {
    return {static_cast<float>(study[settings::truthMinPt]), static_cast<float>(study[settings::truthMaxPt]),
            static_cast<float>(study[settings::truthMaxEta]), static_cast<float>(study[settings::truthMaxVertexR]),
            static_cast<std::uint32_t>(study[settings::truthMinLayers])};
}

TruthCuts truthCuts(const Study& study, const Dataset& data) {
    const auto any = [&](bool EventEntry::* gives) { return std::ranges::any_of(data.events, gives); };
    TruthCuts cuts = truthCuts(study);
    if (!any(&EventEntry::givesPt) && !data.evidence.estimatesMomenta)
        cuts = cuts.without("pt");
    if (!any(&EventEntry::givesEta))
        cuts = cuts.without("eta");
    if (!any(&EventEntry::givesVertex))
        cuts = cuts.without("vr");
    cuts.momentaAreEstimates = data.evidence.estimatesMomenta;
    cuts.verticesAreEstimates = data.evidence.estimatesVertices;
    return cuts;
}

std::string toText(const TruthCuts& cuts) {
    std::vector<std::string> parts{"charged"};
    if (std::isfinite(cuts.maxPt))
        parts.push_back(fmt::format("{} ≤ pT < {} GeV", cuts.minPt, cuts.maxPt));
    else if (cuts.minPt > 0)
        parts.push_back(fmt::format("pT ≥ {} GeV", cuts.minPt));
    if (std::isfinite(cuts.maxEta))
        parts.push_back(fmt::format("|η| ≤ {}", cuts.maxEta));
    if (std::isfinite(cuts.maxVertexR))
        parts.push_back(fmt::format("vertex r ≤ {} mm", cuts.maxVertexR));
    if (cuts.minLayers > 0)
        parts.push_back("≥ " + counted(cuts.minLayers, "layer"));
    if (!cuts.momentaAreEstimates && !cuts.verticesAreEstimates)
        return joined(parts);
    return fmt::format("{}; {} estimated from each particle's hits", joined(parts),
                       !cuts.verticesAreEstimates ? "pT and η are"
                       : cuts.momentaAreEstimates ? "pT, η and vertex r (as |d0|) are"
                                                  : "vertex r (as |d0|) is");
}

std::vector<std::uint32_t> passKinematicCuts(const Table& particles, const TruthCuts& cuts) {
    std::vector<std::uint32_t> flags(particles.rowCount(), 1);
    applyTruthCut(flags, particles["charge"], [](float charge) { return std::abs(charge) > 0; });
    if (cuts.minPt > 0)
        applyTruthCut(flags, particles["pt"], [&](float pt) { return pt >= cuts.minPt; });
    if (std::isfinite(cuts.maxPt)) // else even a straight track passes, whose estimate is infinite
        applyTruthCut(flags, particles["pt"], [&](float pt) { return pt < cuts.maxPt; });
    if (std::isfinite(cuts.maxEta))
        applyTruthCut(flags, particles["eta"], [&](float eta) { return std::abs(eta) <= cuts.maxEta; });
    if (std::isfinite(cuts.maxVertexR))
        applyTruthCut(flags, particles["vr"], [&](float r) { return r <= cuts.maxVertexR; });
    return flags;
}

} // namespace seedbed
