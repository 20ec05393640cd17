#include "compute/analysis/export/translation.h"
#include "compute/base/core/text.h"
#include "compute/stages/seeding/confirmation_settings.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed {
namespace {

/// The values are joined on with =, or a negative one would read as a flag. A range cannot hold an infinity.
std::string tracccFlags(const Study& study, const SeederExtents& extents) {
    using namespace settings;
    std::vector<std::string> flags;
    const auto add = [&](std::string_view name, auto value) {
        flags.push_back(fmt::format("--seedfinder-{}={}", name, value));
    };
    const auto range = [](double low, double high) { return fmt::format("{}:{}", low, high); };
    const auto finite = [](double z) { return std::isinf(z) ? std::copysign(1e30, z) : z; };
    add("bFieldInZ", std::abs(study[field]));
    add("minPt", study[minPt]);
    add("impactMax", study[impactMax]);
    add("cotThetaMax", study[cotThetaMax]);
    add("vertex-range", range(finite(study[vertexZMin]), finite(study[vertexZMax])));
    add("r-range", range(0, study[rMax]));
    add("z-range", range(extents.z.low, extents.z.high));
    add("deltaR-range", range(extents.eitherDeltaR.low, extents.eitherDeltaR.high));
    add("deltaZMax", std::min(study[deltaZMax], extents.z.high - extents.z.low));
    add("sigmaScattering", study[sigmaScattering]);
    add("maxPtScattering", std::min(study[maxPtScattering], largestCut));
    add("deltaInvHelixDiameter", study[supportCurvature]);
    add("compatSeedWeight", study[supportWeight]);
    add("compatSeedLimit", study[supportLimit]);
    add("maxSeedsPerSpM", study[seedsPerMiddle]);
    return joined(flags, " ") + "\n";
}

} // namespace

Translation translateForTraccc(const Study& study, const SeederExtents& extents) {
    using namespace settings;
    return {
        .heading = "Triplet cuts for traccc's example programs. The last line holds the flags.\n"
                   "traccc adds weights and cuts of its own, which no flag turns off, so its seeds will differ.",
        .code = tracccFlags(study, extents),
        .unmatched = {{{middleRMin.key, middleRMax.key, middleInnerMargin.key, middleOuterMargin.key, middleRanges.key},
                       "any hit may be a middle hit"},
                      {{bottomDeltaRMin.key, bottomDeltaRMax.key, topDeltaRMin.key, topDeltaRMax.key},
                       "there is one range of delta r, written here to span both pairs"},
                      {{radiationLength.key}, "fixed at 0.05"},
                      {{supportDeltaR.key}, "fixed at 5 mm"},
                      {{hitRMin.key, deltaPhiMax.key, helixTolerance.key}, "no such cut is written"},
                      {{impactWeight.key, supportInRz.key, supportBonus.key, supportBonusAbove.key},
                       "the weight's other terms stay traccc's own"},
                      {{confirm.key, "booklet.confirm_", confirmedPerMiddle.key}, "seeds are not confirmed"}}};
}

} // namespace seedbed
