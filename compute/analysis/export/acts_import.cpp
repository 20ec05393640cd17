#include "compute/analysis/export/acts_import.h"

#include "compute/analysis/export/acts_config.h"
#include "compute/base/core/text.h"
#include "compute/base/settings/partial_study.h"
#include "compute/base/settings/value_text.h"
#include "compute/input/true_tracks/helix.h"
#include "compute/stages/seeding/confirmation_settings.h"
#include "compute/stages/seeding/middle_ranges.h"
#include "compute/stages/seeding/triplets.h"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

namespace seedbed {
namespace {

/// They name collections, shape ACTS's grid, serve strips, or belong to something that is off or is warned of.
constexpr std::array idleActsFields{"inputSpacePoints",
                                    "outputSeeds",
                                    "maxPhiBins",
                                    "toleranceParam",
                                    "vertexZMargin",
                                    "vertexZNSigma",
                                    "doubletTimeCutNSigma",
                                    "tripletTimeChi2Max",
                                    "interactionPointCut",
                                    "rMinMiddle",
                                    "rMaxMiddle",
                                    "rRangeMiddleSP",
                                    "deltaRMiddleMinSPRange",
                                    "deltaRMiddleMaxSPRange",
                                    "centralSeedConfirmationRange",
                                    "forwardSeedConfirmationRange",
                                    "maxQualitySeedsPerSpMConf",
                                    "zOriginWeightFactor",
                                    "numSeedIncrement"};

class ActsImporter {
public:
    explicit ActsImporter(TextFile file) : m_config(std::move(file)) {}

    ImportedCuts run() {
        readTracks();
        readPairs();
        const std::vector<double> zEdges = readRegion();
        readMiddleLimits(zEdges);
        readRanking();
        readConfirmation();
        warnOfGrid(zEdges.size() - 1);
        warnOfOtherCuts();
        for (const Problem& problem : findTripletProblems(m_imported.study, nullptr, std::nullopt))
            warn(toText(problem));
        return std::move(m_imported);
    }

private:
    void warn(std::string warning) { m_imported.warnings.push_back(std::move(warning)); }

    void put(const SettingInfo& setting, double value, std::string_view source) {
        const double least = setting.range.aboveLow ? 1e-6 : setting.range.low;
        const double allowed = std::clamp(value, least, setting.range.high);
        if (allowed != value)
            warn(fmt::format("{} is {}, which {} cannot be. It is {} here.", source, value, setting.key, allowed));
        m_imported.study.setValue(setting.key, setting.type == ValueType::Integer
                                                   ? Value(static_cast<std::int64_t>(allowed))
                                                   : Value(allowed));
    }
    void copy(const SettingInfo& setting, std::string_view name) { put(setting, m_config.number(name), name); }

    void readTracks() {
        using namespace settings;
        m_imported.study.set(bookletMethod, Method::Triplets).set(kinkWeight, 0);
        put(field, std::round(m_config.number("bFieldInZ") / ptPerTeslaMm * 1e5) / 1e5, "bFieldInZ");
        copy(minPt, "minPt");
        copy(impactMax, "impactMax");
        copy(helixTolerance, "helixCutTolerance");
        copy(sigmaScattering, "sigmaScattering");
        copy(radiationLength, "radLengthPerSeed");
        // Other versions of ACTS have these two.
        for (const auto& [setting, name] :
             {std::pair(&maxPtScattering, "maxPtScattering"), {&deltaPhiMax, "deltaPhiMax"}})
            put(*setting, m_config.has(name) ? m_config.number(name) : infinity, name);
    }

    void readPairs() {
        using namespace settings;
        copy(cotThetaMax, "cotThetaMax");
        copy(vertexZMin, "collisionRegionMin");
        copy(vertexZMax, "collisionRegionMax");
        const auto readDeltaR = [&](const SettingInfo& usual, const SettingInfo& top, const std::string& name) {
            const double below = m_config.numberOr(name + "Bottom", m_config.number(name));
            const double above = m_config.numberOr(name + "Top", m_config.number(name));
            put(usual, below, name + "Bottom");
            if (above != below)
                put(top, above, name + "Top");
        };
        readDeltaR(deltaRMin, topDeltaRMin, "deltaRMin");
        readDeltaR(deltaRMax, topDeltaRMax, "deltaRMax");
        const double down = -m_config.number("deltaZMin");
        const double up = m_config.number("deltaZMax");
        put(deltaZMax, std::max(down, up), "deltaZMax");
        if (down != up)
            warn("deltaZMin is not the negative of deltaZMax. booklet.delta_z_max holds both ways, and is the larger.");
    }

    /// Returns the edges of the bins in z, as far as the configuration gives them.
    std::vector<double> readRegion() {
        using namespace settings;
        copy(rMax, "rMax");
        m_imported.study.set(hitRMin, 0);
        if (const double rMin = m_config.number("rMin"); rMin > 0)
            warn(
                fmt::format("rMin is {0}, but ACTS's seeder ignores it, so it is left out. To apply it, set {1} = {0}.",
                            rMin, hitRMin.key));
        std::vector<double> edges{m_config.number("zMin"), m_config.number("zMax")};
        if (const std::vector<JsonValue> given = m_config.list("zBinEdges"); !given.empty()) {
            edges.clear();
            std::ranges::transform(given, std::back_inserter(edges), ActsConfig::numberOf);
            if (edges.size() < 2 || std::ranges::adjacent_find(edges, std::greater_equal()) != edges.end())
                throw m_config.take("zBinEdges").error("needs two or more edges, which rise");
        }
        put(hitZMin, edges.front(), "zMin");
        put(hitZMax, edges.back(), "zMax");
        return edges;
    }

    /// ACTS takes the margins, or else the ranges by z, or else the one range.
    void readMiddleLimits(const std::vector<double>& zEdges) {
        using namespace settings;
        const bool hasMargins = m_config.flag("useVariableMiddleSPRange");
        const bool hasRanges = !hasMargins && !m_config.list("rRangeMiddleSP").empty();
        m_imported.study.set(middleRMin, 0).set(middleRMax, infinity);
        if (hasMargins) {
            for (const auto& [margin, name] : {std::pair(&middleInnerMargin, "deltaRMiddleMinSPRange"),
                                               {&middleOuterMargin, "deltaRMiddleMaxSPRange"}})
                if (m_config.number(name) > margin->range.low) // every hit meets the least
                    copy(*margin, name);
        } else if (!hasRanges) {
            copy(middleRMin, "rMinMiddle");
            copy(middleRMax, "rMaxMiddle");
        }
        SettingRows rows;
        for (const MiddleRange& range : readMiddleRanges(zEdges, hasRanges))
            rows.edit().push_back(toRow(range));
        m_imported.study.set(middleRanges, rows);
    }

    /// Those of the bins that ACTS searches. Neighbours that are alike become one.
    std::vector<MiddleRange> readMiddleRanges(const std::vector<double>& zEdges, bool hasRanges) {
        const std::vector<std::uint64_t> searched = m_config.has("zBinsCustomLooping")
                                                        ? m_config.take("zBinsCustomLooping").integers()
                                                        : std::vector<std::uint64_t>();
        std::vector<MiddleRange> ranges;
        for (std::size_t bin = 0; bin + 1 < zEdges.size() && (hasRanges || !searched.empty()); ++bin) {
            MiddleRange range{zEdges[bin], zEdges[bin + 1]};
            if (hasRanges) {
                const JsonValue radii = m_config.take("rRangeMiddleSP").at(bin);
                range.rMin = std::max(0.0, ActsConfig::numberOf(radii.at(0)));
                range.rMax = ActsConfig::numberOf(radii.at(1));
            }
            if (range.rMin > range.rMax || (!searched.empty() && std::ranges::count(searched, bin + 1) == 0))
                continue;
            if (!ranges.empty() && std::tie(ranges.back().zMax, ranges.back().rMin, ranges.back().rMax) ==
                                       std::tie(range.zMin, range.rMin, range.rMax))
                ranges.back().zMax = range.zMax;
            else
                ranges.push_back(range);
        }
        if (ranges.empty() && (hasRanges || !searched.empty()))
            warn("rRangeMiddleSP and zBinsCustomLooping leave ACTS no middle hit. They are left out.");
        return ranges;
    }

    /// ACTS keeps one more than maxSeedsPerSpM, if the list that holds them is long enough.
    double placesIn(std::string_view list) {
        return std::min(m_config.number("maxSeedsPerSpM") + 1, m_config.number(list));
    }

    void readRanking() {
        using namespace settings;
        put(seedsPerMiddle, placesIn("maxSeedsPerSpMConf"), "maxSeedsPerSpMConf");
        copy(impactWeight, "impactWeightFactor");
        copy(supportWeight, "compatSeedWeight");
        copy(supportCurvature, "deltaInvHelixDiameter");
        copy(supportDeltaR, "deltaRMin");
        const double limit = std::max(1.0, m_config.number("compatSeedLimit")); // it counts one even at 0
        put(supportLimit, limit, "compatSeedLimit");
        m_imported.study.set(supportInRz, m_config.take("useDeltaRinsteadOfTopRadius").flag()).set(supportBonus, 0);
        if (m_config.number("seedWeightIncrement") != 0 && m_config.number("numSeedIncrement") < limit) {
            copy(supportBonus, "seedWeightIncrement");
            copy(supportBonusAbove, "numSeedIncrement");
        }
    }

    void readConfirmation() {
        using namespace settings;
        m_imported.study.set(confirm, m_config.take("seedConfirmation").flag());
        if (!m_imported.study[confirm])
            return;
        if (const double places = placesIn("maxQualitySeedsPerSpMConf"); places != placesIn("maxSeedsPerSpMConf"))
            put(confirmedPerMiddle, places, "maxQualitySeedsPerSpMConf");
        copy(confirmZ0Weight, "zOriginWeightFactor");
        ActsConfig central(m_config.take("centralSeedConfirmationRange"));
        ActsConfig forward(m_config.take("forwardSeedConfirmationRange"));
        for (const auto& [setting, name] : {std::pair(&centralZMin, "zMinSeedConf"), {&centralZMax, "zMaxSeedConf"}}) {
            put(*setting, central.number(name), name);
            forward.take(name); // ACTS counts all that is not central as forward
        }
        const auto copyBoth = [&](const auto& setting, std::string_view name) {
            put(setting.central, central.number(name), name);
            if (forward.number(name) != central.number(name))
                put(setting.forward, forward.number(name), name);
        };
        copyBoth(byRange::splitR, "rMaxSeedConf");
        copyBoth(byRange::innerTops, "nTopForSmallR");
        copyBoth(byRange::outerTops, "nTopForLargeR");
        copyBoth(byRange::impactMax, "minImpactSeedConf");
        copyBoth(byRange::bottomRMin, "seedConfMinBottomRadius");
        copyBoth(byRange::z0Max, "seedConfMaxZOrigin");
        if (std::min(central.number("nTopForSmallR"), forward.number("nTopForSmallR")) < 2)
            warn("nTopForSmallR is below 2. ACTS still asks for two triplets on such a bottom pair, and Seedbed does "
                 "not.");
        reportUntaken(central);
        reportUntaken(forward);
    }

    /// Seedbed's grid never changes the seeds, but ACTS's does.
    void warnOfGrid(std::size_t zBins) {
        const bool hasOwnBins = !m_config.list("zBinEdges").empty();
        for (const char* name : {"zBinNeighborsBottom", "zBinNeighborsTop"}) {
            const std::vector<JsonValue> reaches = m_config.list(name);
            bool reachesAll = !reaches.empty() || !hasOwnBins || zBins <= 2;
            for (std::size_t bin = 0; bin < reaches.size(); ++bin)
                reachesAll &=
                    bin + reaches[bin].at(0).real() <= 0 && bin + reaches[bin].at(1).real() + 1 >= reaches.size();
            if (!reachesAll)
                warn(fmt::format(
                    "{} lets ACTS pair hits only from some bins in z. Seedbed pairs all that pass the cuts.", name));
        }
        if (m_config.has("numPhiNeighbors") &&
            m_config.number("numPhiNeighbors") < m_config.number("phiBinDeflectionCoverage"))
            warn("numPhiNeighbors is below phiBinDeflectionCoverage, so ACTS may miss pairs of slow tracks that "
                 "Seedbed finds.");
        constexpr double nearlyPi = std::numbers::pi - 1e-5;
        const double phiMin = m_config.number("phiMin"), phiMax = m_config.number("phiMax");
        if (phiMin > -nearlyPi || phiMax < nearlyPi)
            warn("phiMin and phiMax are left out, and all of φ is searched. input.where can choose a sector.");
    }

    void warnOfOtherCuts() {
        for (const auto& [name, what] : {std::pair("useExtraCuts", "the cuts of ITk's fast tracking"),
                                         {"useTimeDoubletCut", "a cut on the hits' times"},
                                         {"useTimeTripletCut", "a cut on the hits' times"}})
            if (m_config.flag(name))
                warn(fmt::format("{} turns on {}, which Seedbed lacks. It is left out.", name, what));
        if (m_config.has("inputVertices") && !m_config.take("inputVertices").text().empty())
            warn("inputVertices ties pairs to the event's vertices, which Seedbed cannot. It is left out.");
        reportUntaken(m_config);
    }

    void reportUntaken(const ActsConfig& config) {
        for (const std::string& name : config.untaken()) {
            if (std::ranges::count(idleActsFields, name) > 0)
                m_imported.unused.push_back(name);
            else
                warn(fmt::format("Seedbed does not know the field {}. It is left out.", excerpt(name)));
        }
    }

    ActsConfig m_config;
    ImportedCuts m_imported;
};

} // namespace

ImportedCuts importActsCuts(TextFile file) {
    return ActsImporter(std::move(file)).run();
}

std::string studyFileText(const ImportedCuts& imported) {
    std::vector<std::string> notes{
        "The triplet cuts of an ACTS seeder. Its space points bring their own variances, as hits with var_r",
        "and var_z do. For other hits, set booklet.variance_r and booklet.variance_z."};
    if (!imported.unused.empty())
        notes.push_back(fmt::format("These fields do not bear on the seeds here: {}.", joined(imported.unused)));
    for (const std::string& warning : imported.warnings)
        notes.push_back("Warning: " + warning);
    return partialStudyText(notes, imported.study.given());
}

} // namespace seedbed
