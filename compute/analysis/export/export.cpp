#include "compute/analysis/export/export.h"

#include "compute/analysis/export/translation.h"
#include "compute/base/core/error.h"
#include "compute/base/core/machine.h"
#include "compute/base/core/text.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/seeding/optional_settings.h"
#include "compute/stages/seeding/triplets.h"

#include <fmt/core.h>

#include <cmath>
#include <sstream>

namespace seedbed {
namespace {

/// The targets' grids need an end in z. This one lies beyond any tracker.
constexpr double farthestZ = 10'000;

void requireExportable(const Study& study) {
    if (study[settings::bookletMethod] != Method::Triplets)
        throw InputError("booklet.method: ACTS and traccc have no seeder like links", "Export a study of triplets");
    requireValid(findRangeProblems(study, upTo(stages::seeding)));
    requireValid(findTripletProblems(study, nullptr, std::nullopt));
    if (fieldOf(study) == 0)
        throw InputError(
            "booklet.field: ACTS and traccc take a triplet's pT from its bend, and have no cuts for straight lines",
            "Give the field that they are to assume, such as 2, and tune the cuts in it");
    if (std::isinf(study[settings::rMax]))
        throw InputError("booklet.r_max: ACTS and traccc size their grids from it, so it cannot be inf",
                         "Give an r just beyond the outermost hits");
}

SeederExtents seederExtents(const Study& study) {
    using namespace settings;
    const auto deltaR = [&](const auto& low, const auto& high) {
        return Interval{study[low].value_or(study[deltaRMin]),
                        std::min(study[high].value_or(study[deltaRMax]), study[rMax])};
    };
    const Interval bottom = deltaR(bottomDeltaRMin, bottomDeltaRMax);
    const Interval top = deltaR(topDeltaRMin, topDeltaRMax);
    const double reach = std::max(-study[vertexZMin], study[vertexZMax]) + study[cotThetaMax] * study[rMax];
    const double end = std::min(std::floor(reach) + 1, farthestZ);
    const Interval z{study[hitZMin], study[hitZMax]};
    return {.z = {std::isinf(z.low) ? std::min(-end, z.high - 1) : z.low,
                  std::isinf(z.high) ? std::max(end, z.low + 1) : z.high},
            .bottomDeltaR = bottom,
            .topDeltaR = top,
            .eitherDeltaR = {std::min(bottom.low, top.low), std::max(bottom.high, top.high)}};
}

std::vector<std::string> gridWarnings(const Study& study, const SeederExtents& extents, std::string_view target) {
    std::vector<std::string> warnings;
    const double rMax = study[settings::rMax];
    if (const double diameter = 1 / deriveTripletCuts(study).curvatureMax; diameter < rMax)
        warnings.push_back(fmt::format("{} will refuse these cuts: a track of booklet.min_pt turns back at r = {:.4g} "
                                       "mm. Raise that, or lower booklet.r_max.",
                                       target, diameter));
    const double inner = rMax > extents.eitherDeltaR.high ? rMax - extents.eitherDeltaR.high : rMax;
    if (study[settings::impactMax] > inner)
        warnings.push_back(fmt::format("{} sizes its phi bins at r = {:.4g} mm, which booklet.impact_max exceeds. "
                                       "Lower that or booklet.delta_r_max, or raise booklet.r_max.",
                                       target, inner));
    if ((extents.z.low == -farthestZ && std::isinf(study[settings::hitZMin])) ||
        (extents.z.high == farthestZ && std::isinf(study[settings::hitZMax])))
        warnings.push_back(
            fmt::format("The cuts reach beyond |z| = {} mm, where the grid written for {} ends.", farthestZ, target));
    return warnings;
}

/// Those that change the seeds, and that neither target has.
std::vector<Unmatched> unmatchedInBoth() {
    return {{{settings::varianceR.key, settings::varianceZ.key}, "each space point brings its own"},
            {{settings::kinkWeight.key}, "a kink does not count in the weight"},
            {{"booklet.first_row", "booklet.last_row"}, "seeds may start in any layer"},
            {{"input.beam", "input.where", "input.smear", "input.efficiency", "input.sensors", "misalign."},
             "they act on the hits, before seeding"}};
}

bool isPrefix(std::string_view key) {
    return key.ends_with('.') || key.ends_with('_');
}

bool isSetBy(const Study& study, std::string_view keyOrSection) {
    for (const Setting<double>* variance : {&settings::varianceR, &settings::varianceZ})
        if (keyOrSection == variance->key && study[*variance] == 0) // it adds nothing that the target could lack
            return false;
    return std::ranges::any_of(study.changes(), [&](const auto& change) {
        return isPrefix(keyOrSection) ? change.first.starts_with(keyOrSection) : change.first == keyOrSection;
    });
}

std::string asComments(const std::string& prose) {
    std::istringstream lines(prose);
    std::string comments;
    for (std::string line; std::getline(lines, line);)
        comments += fmt::format("#{}{}\n", line.empty() ? "" : " ", line);
    return comments;
}

} // namespace

ExportTarget exportTargetNamed(std::string_view name) {
    if (lowerCase(name) == "acts")
        return ExportTarget::Acts;
    if (lowerCase(name) == "traccc")
        return ExportTarget::Traccc;
    throw InputError(fmt::format("The cuts cannot be exported to '{}'", name), "Choose acts or traccc");
}

ExportedCuts exportedCuts(const Study& study, ExportTarget target) {
    requireExportable(study);
    const SeederExtents extents = seederExtents(study);
    const bool toActs = target == ExportTarget::Acts;
    const std::string_view name = toActs ? "ACTS" : "traccc";
    Translation translation = toActs ? translateForActs(study, extents) : translateForTraccc(study, extents);
    std::ranges::copy(unmatchedInBoth(), std::back_inserter(translation.unmatched));

    // Only keys and numbers are written, so no text of a user's can become code.
    std::vector<std::string> warnings = gridWarnings(study, extents, name);
    std::ranges::copy(translation.warnings, std::back_inserter(warnings));
    std::string prose = fmt::format("{}\nWritten by Seedbed {}.\n\nThese settings have no counterpart:\n",
                                    translation.heading, version());
    for (const auto& [keys, remark] : translation.unmatched) {
        std::vector<std::string> shown;
        for (const std::string_view key : keys) {
            shown.push_back(fmt::format("{}{}", key, isPrefix(key) ? "*" : ""));
            if (isSetBy(study, key))
                warnings.push_back(
                    fmt::format("This study sets {}, which has no counterpart in {}.", shown.back(), name));
        }
        prose += fmt::format("  {}\n      {}\n", joined(shown), remark);
    }
    prose += "Nor have grid.*, truth.* and the block sizes, which do not change the seeds.\n";
    if (!warnings.empty())
        prose += "\nWarning: " + joined(warnings, "\nWarning: ");
    return {asComments(prose) + translation.code, std::move(warnings)};
}

} // namespace seedbed
