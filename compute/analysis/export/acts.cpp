#include "compute/analysis/export/translation.h"
#include "compute/stages/seeding/settings.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed {
namespace {

/// The keyword arguments of a Python call, each with the setting that it comes from.
class Keywords {
public:
    explicit Keywords(const Study& study) : m_study(study) {}

    void add(std::string_view name, double value, std::string_view unit, std::string_view source) {
        const std::string number =
            std::isinf(value) ? fmt::format("float(\"{}\")", value) : fmt::format("{}{}", value, unit);
        m_text += fmt::format("    {}={},  # {}\n", name, number, source);
    }
    template <class Number>
    void add(std::string_view name, const Setting<Number>& setting, std::string_view unit = {}) {
        add(name, static_cast<double>(m_study[setting]), unit, setting.key);
    }
    const std::string& text() const { return m_text; }

private:
    const Study& m_study;
    std::string m_text;
};

std::string actsKeywords(const Study& study, const SeederExtents& extents) {
    using namespace settings;
    constexpr std::string_view mm = " * u.mm";
    Keywords call(study);
    call.add("bFieldInZ", std::abs(study[field]), " * u.T", "booklet.field, without its sign");
    call.add("minPt", minPt, " * u.GeV");
    call.add("impactMax", impactMax, mm);
    call.add("cotThetaMax", cotThetaMax);
    call.add("collisionRegionMin", vertexZMin, mm);
    call.add("collisionRegionMax", vertexZMax, mm);
    call.add("rMax", rMax, mm);
    call.add("zMin", -extents.zMax, mm, "as far as the cuts reach");
    call.add("zMax", extents.zMax, mm, "as far as the cuts reach");
    call.add("rMinMiddle", middleRMin, mm);
    call.add("rMaxMiddle", std::min(study[middleRMax], study[rMax]), mm, middleRMax.key);
    const auto sourceOf = [&](const auto& own, const SettingInfo& shared) { return study[own] ? own.key : shared.key; };
    call.add("deltaRMinBottom", extents.bottomDeltaR.low, mm, sourceOf(bottomDeltaRMin, deltaRMin));
    call.add("deltaRMaxBottom", extents.bottomDeltaR.high, mm, sourceOf(bottomDeltaRMax, deltaRMax));
    call.add("deltaRMinTop", extents.topDeltaR.low, mm, sourceOf(topDeltaRMin, deltaRMin));
    call.add("deltaRMaxTop", extents.topDeltaR.high, mm, sourceOf(topDeltaRMax, deltaRMax));
    // With the four above given, these two no longer cut pairs, and only their second uses are left.
    call.add("deltaRMax", extents.eitherDeltaR.high, mm, "sizes the grid");
    call.add("deltaRMin", supportDeltaR, mm);
    call.add("deltaZMin", -study[deltaZMax], mm, deltaZMax.key);
    call.add("deltaZMax", deltaZMax, mm);
    call.add("sigmaScattering", sigmaScattering);
    call.add("radLengthPerSeed", radiationLength);
    call.add("deltaInvHelixDiameter", supportCurvature, " / u.mm");
    call.add("compatSeedWeight", supportWeight);
    call.add("compatSeedLimit", supportLimit);
    call.add("maxSeedsPerSpM", static_cast<double>(study[seedsPerMiddle] - 1), "", "ACTS keeps one more than this");
    call.add("maxSeedsPerSpMConf", seedsPerMiddle);
    return call.text();
}

} // namespace

Translation translateForActs(const Study& study, const SeederExtents& extents) {
    return {.heading = "Triplet cuts for ACTS. Use them as sequencer.addAlgorithm(seeding).",
            .code = fmt::format("import acts\n"
                                "import acts.examples\n\n"
                                "u = acts.UnitConstants\n\n"
                                "seeding = acts.examples.GridTripletSeedingAlgorithm(\n"
                                "    level=acts.logging.INFO,\n"
                                "    inputSpacePoints=\"spacepoints\",\n"
                                "    outputSeeds=\"seeds\",\n"
                                "{})\n",
                                actsKeywords(study, extents))};
}

} // namespace seedbed
