#include "compute/analysis/export/translation.h"

#include "compute/base/core/text.h"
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
    add("z-range", range(-extents.zMax, extents.zMax));
    add("deltaR-range", range(extents.eitherDeltaR.low, extents.eitherDeltaR.high));
    add("deltaZMax", std::min(study[deltaZMax], 2 * extents.zMax));
    add("sigmaScattering", study[sigmaScattering]);
    add("maxPtScattering", largestCut); // here the scattering allowed shrinks with pT without end
    add("deltaInvHelixDiameter", study[supportCurvature]);
    add("compatSeedWeight", study[supportWeight]);
    add("compatSeedLimit", study[supportLimit]);
    add("maxSeedsPerSpM", study[seedsPerMiddle]);
    return joined(flags, " ") + "\n";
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

Translation translateForTraccc(const Study& study, const SeederExtents& extents) {
    using namespace settings;
    return {.heading = "Triplet cuts for traccc's example programs. The last line holds the flags.\n"
                       "traccc adds weights and cuts of its own, which no flag turns off, so its seeds will differ.",
            .code = tracccFlags(study, extents),
            .unmatched = {{{middleRMin.key, middleRMax.key}, "any hit may be a middle hit"},
                          {{bottomDeltaRMin.key, bottomDeltaRMax.key, topDeltaRMin.key, topDeltaRMax.key},
                           "there is one range of delta r, written here to span both pairs"},
                          {{radiationLength.key}, "fixed at 0.05"},
                          {{supportDeltaR.key}, "fixed at 5 mm"}}};
}

} // namespace seedbed
