#include "compute/analysis/export/translation.h"
#include "compute/base/core/text.h"
#include "compute/stages/seeding/confirmation_settings.h"
#include "compute/stages/seeding/middle_ranges.h"

#include <fmt/core.h>

#include <cmath>
#include <set>

namespace seedbed {
namespace {

constexpr std::string_view inMm = " * u.mm";

/// ACTS sets aside room for so many candidates, whether or not they come.
constexpr std::int64_t mostSensiblePlaces = 1'000'000;

/// The keyword arguments of a Python call, each with the setting that it comes from.
class Keywords {
public:
    explicit Keywords(const Study& study) : m_study(study) {}

    void addCode(std::string_view name, std::string_view code, std::string_view source) {
        m_text += fmt::format("    {}={},  # {}\n", name, code, source);
    }
    void add(std::string_view name, double value, std::string_view unit, std::string_view source) {
        addCode(name, std::isinf(value) ? fmt::format("float(\"{}\")", value) : fmt::format("{}{}", value, unit),
                source);
    }
    template <class Number>
    void add(std::string_view name, const Setting<Number>& setting, std::string_view unit = {}) {
        add(name, static_cast<double>(m_study[setting]), unit, setting.key);
    }
    void addFlag(std::string_view name, bool isOn, std::string_view source) {
        addCode(name, isOn ? "True" : "False", source);
    }
    void addList(std::string_view name, const std::vector<std::string>& items, std::string_view source) {
        addCode(name, "[" + joined(items) + "]", source);
    }
    const std::string& text() const { return m_text; }

private:
    const Study& m_study;
    std::string m_text;
};

bool hasMargins(const Study& study) {
    return study[settings::middleInnerMargin] || study[settings::middleOuterMargin];
}

std::int64_t confirmedPlaces(const Study& study) {
    const std::int64_t usual = study[settings::seedsPerMiddle];
    return study[settings::confirm] ? study[settings::confirmedPerMiddle].value_or(usual) : usual;
}

void addPairCuts(Keywords& call, const Study& study, const SeederExtents& extents) {
    using namespace settings;
    const auto zSource = [&](const auto& limit) {
        return std::isinf(study[limit]) ? "as far as the cuts reach" : limit.key;
    };
    call.add("cotThetaMax", cotThetaMax);
    call.add("collisionRegionMin", vertexZMin, inMm);
    call.add("collisionRegionMax", vertexZMax, inMm);
    call.add("rMax", rMax, inMm);
    call.add("zMin", extents.z.low, inMm, zSource(hitZMin));
    call.add("zMax", extents.z.high, inMm, zSource(hitZMax));
    const auto sourceOf = [&](const auto& own, const SettingInfo& shared) { return study[own] ? own.key : shared.key; };
    call.add("deltaRMinBottom", extents.bottomDeltaR.low, inMm, sourceOf(bottomDeltaRMin, deltaRMin));
    call.add("deltaRMaxBottom", extents.bottomDeltaR.high, inMm, sourceOf(bottomDeltaRMax, deltaRMax));
    call.add("deltaRMinTop", extents.topDeltaR.low, inMm, sourceOf(topDeltaRMin, deltaRMin));
    call.add("deltaRMaxTop", extents.topDeltaR.high, inMm, sourceOf(topDeltaRMax, deltaRMax));
    // With the four above given, deltaRMin and deltaRMax no longer cut pairs, and only their second uses are left.
    call.add("deltaRMax", extents.eitherDeltaR.high, inMm, "sizes the grid");
    call.add("deltaZMin", -study[deltaZMax], inMm, deltaZMax.key);
    call.add("deltaZMax", deltaZMax, inMm);
    call.addFlag("interactionPointCut", true, "as Seedbed's phi window does");
}

/// ACTS ties the ranges to its grid's bins in z, and pairs hits only from the bins that are named as neighbours.
void addMiddleRanges(Keywords& call, const Study& study, const SeederExtents& extents, Interval radii) {
    const std::vector<MiddleRange> ranges = middleRangesOf(study);
    std::set<double> distinct{extents.z.low, extents.z.high};
    for (const MiddleRange& range : ranges)
        for (const double z : {range.zMin, range.zMax})
            distinct.insert(std::clamp(z, extents.z.low, extents.z.high));
    const std::vector<double> edges(distinct.begin(), distinct.end());
    std::vector<std::string> edgeTexts{fmt::format("{}", edges.front())}, rRanges, searched, neighbours;
    const auto bins = std::ssize(edges) - 1;
    for (std::ptrdiff_t bin = 0; bin < bins; ++bin) {
        const auto range = std::ranges::find_if(
            ranges, [&](const MiddleRange& one) { return one.zMin <= edges[bin] && edges[bin + 1] <= one.zMax; });
        const MiddleRange found = range == ranges.end() ? MiddleRange{.rMax = 0} : *range;
        edgeTexts.push_back(fmt::format("{}", edges[bin + 1]));
        rRanges.push_back(fmt::format("[{}, {}]", std::max(found.rMin, radii.low), std::min(found.rMax, radii.high)));
        neighbours.push_back(fmt::format("({}, {})", -bin, bins - 1 - bin));
        if (range != ranges.end())
            searched.push_back(std::to_string(bin + 1));
    }
    call.addList("zBinEdges", edgeTexts, settings::middleRanges.key);
    call.addList("rRangeMiddleSP", rRanges, settings::middleRanges.key);
    call.addList("zBinsCustomLooping", searched, "the bins that have a range");
    call.addList("zBinNeighborsBottom", neighbours, "every bin");
    call.addList("zBinNeighborsTop", neighbours, "every bin");
}

void addMiddleLimits(Keywords& call, const Study& study, const SeederExtents& extents) {
    using namespace settings;
    const Interval radii{study[middleRMin], std::min(study[middleRMax], study[rMax])};
    call.add("rMinMiddle", middleRMin, inMm);
    call.add("rMaxMiddle", radii.high, inMm, middleRMax.key);
    if (!study[middleRanges].empty())
        addMiddleRanges(call, study, extents, radii);
    if (!hasMargins(study))
        return;
    call.addFlag("useVariableMiddleSPRange", true, "the margins");
    const auto addMargin = [&](std::string_view name, const auto& margin) { // every hit meets the least
        call.add(name, study[margin].value_or(margin.range.low), inMm, margin.key);
    };
    addMargin("deltaRMiddleMinSPRange", middleInnerMargin);
    addMargin("deltaRMiddleMaxSPRange", middleOuterMargin);
}

void addRanking(Keywords& call, const Study& study) {
    using namespace settings;
    call.add("impactWeightFactor", impactWeight);
    call.add("deltaInvHelixDiameter", supportCurvature, " / u.mm");
    call.add("deltaRMin", supportDeltaR, inMm);
    call.addFlag("useDeltaRinsteadOfTopRadius", study[supportInRz], supportInRz.key);
    call.add("compatSeedLimit", supportLimit);
    if (study[supportLimit] == 0) {
        call.add("compatSeedWeight", 0, "", "ACTS counts one supporter even at a limit of 0");
    } else {
        call.add("compatSeedWeight", supportWeight);
        call.add("seedWeightIncrement", supportBonus);
        call.add("numSeedIncrement", supportBonusAbove);
    }
    const std::int64_t places = std::max(study[seedsPerMiddle], confirmedPlaces(study));
    call.add("maxSeedsPerSpM", static_cast<double>(places - 1), "", "ACTS keeps one more than this");
    call.add("maxSeedsPerSpMConf", seedsPerMiddle);
    call.addFlag("seedConfirmation", study[confirm], confirm.key);
    if (!study[confirm])
        return;
    call.add("maxQualitySeedsPerSpMConf", static_cast<double>(confirmedPlaces(study)), "", confirmedPerMiddle.key);
    call.add("zOriginWeightFactor", confirmZ0Weight);
    call.addCode("centralSeedConfirmationRange", "central_range", "above");
    call.addCode("forwardSeedConfirmationRange", "forward_range", "above");
}

std::string confirmationRangeCode(const Study& study, bool isForward) {
    using namespace settings;
    Keywords call(study);
    if (!isForward) {
        call.add("zMinSeedConf", centralZMin, inMm);
        call.add("zMaxSeedConf", centralZMax, inMm);
    }
    const auto add = [&](std::string_view name, const auto& setting, std::string_view unit) {
        call.add(name, static_cast<double>(setting.in(study, isForward)), unit, setting.inForce(study, isForward).key);
    };
    add("rMaxSeedConf", byRange::splitR, inMm);
    add("nTopForSmallR", byRange::innerTops, "");
    add("nTopForLargeR", byRange::outerTops, "");
    add("minImpactSeedConf", byRange::impactMax, inMm);
    add("seedConfMinBottomRadius", byRange::bottomRMin, inMm);
    add("seedConfMaxZOrigin", byRange::z0Max, inMm);
    return fmt::format("{}_range = acts.SeedConfirmationRangeConfig(\n{})\n", isForward ? "forward" : "central",
                       call.text());
}

std::string actsKeywords(const Study& study, const SeederExtents& extents) {
    using namespace settings;
    Keywords call(study);
    call.add("bFieldInZ", std::abs(study[field]), " * u.T", "booklet.field, without its sign");
    call.add("minPt", minPt, " * u.GeV");
    call.add("impactMax", impactMax, inMm);
    addPairCuts(call, study, extents);
    addMiddleLimits(call, study, extents);
    call.add("helixCutTolerance", helixTolerance);
    call.add("sigmaScattering", sigmaScattering);
    call.add("radLengthPerSeed", radiationLength);
    addRanking(call, study);
    return call.text();
}

std::vector<std::string> actsWarnings(const Study& study) {
    using namespace settings;
    std::vector<std::string> warnings;
    const auto limitsR = [&](const MiddleRange& range) { return range.rMin > 0 || range.rMax < study[rMax]; };
    if (hasMargins(study) && (limitsR({.rMin = study[middleRMin], .rMax = study[middleRMax]}) ||
                              std::ranges::any_of(middleRangesOf(study), limitsR)))
        warnings.emplace_back("Given the middle hit's margins, ACTS ignores the other limits on its r. Keep only one "
                              "of the two kinds.");
    if (study[confirm] && std::min(byRange::innerTops.in(study, false), byRange::innerTops.in(study, true)) < 2)
        warnings.emplace_back("Under confirmation ACTS asks for two triplets on an inner bottom pair, even where "
                              "booklet.confirm_inner_tops is lower, and will find fewer seeds.");
    if (study[confirm] && study[supportLimit] == 0)
        warnings.emplace_back("ACTS counts one supporter even at booklet.support_limit = 0, and will confirm more.");
    if (std::max(study[seedsPerMiddle], confirmedPlaces(study)) > mostSensiblePlaces)
        warnings.emplace_back("ACTS sets aside memory for all the seeds that a middle hit may keep. Lower "
                              "booklet.seeds_per_middle.");
    return warnings;
}

constexpr std::string_view actsCode = R"(import acts
import acts.examples
from acts.examples.reconstruction import SeedingAlgorithm

u = acts.UnitConstants

{}cuts = dict(
{})


def add_seeder(s, spacePoints, outputSeeds, logLevel, **_):
    s.addAlgorithm(
        acts.examples.GridTripletSeedingAlgorithm(
            level=logLevel, inputSpacePoints=spacePoints, outputSeeds=outputSeeds, **cuts
        )
    )
    return outputSeeds


seeding_options = dict(seedingAlgorithm=SeedingAlgorithm.PythonCallable, customSeeder=add_seeder)

# The algorithm alone, for a chain that does not call addSeeding.
seeding = acts.examples.GridTripletSeedingAlgorithm(
    level=acts.logging.INFO, inputSpacePoints="spacepoints", outputSeeds="seeds", **cuts
)
)";

} // namespace

Translation translateForActs(const Study& study, const SeederExtents& extents) {
    using namespace settings;
    const std::string ranges =
        study[confirm] ? confirmationRangeCode(study, false) + confirmationRangeCode(study, true) + "\n" : "";
    return {.heading = "Triplet cuts for ACTS. Save this as seeding.py beside your chain, and there write:\n"
                       "  from seeding import seeding_options\n"
                       "  addSeeding(s, trackingGeometry, field, geoSelectionConfigFile=..., **seeding_options)",
            .code = fmt::format(actsCode, ranges, actsKeywords(study, extents)),
            .unmatched = {{{hitRMin.key}, "the seeder ignores its rMin; choose the layers in the geometry selection"},
                          {{deltaPhiMax.key, maxPtScattering.key}, "the seeder has no such limit"}},
            .warnings = actsWarnings(study)};
}

} // namespace seedbed
