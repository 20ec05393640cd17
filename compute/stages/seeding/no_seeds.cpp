#include "compute/stages/seeding/no_seeds.h"

#include "compute/base/core/text.h"
#include "compute/base/expression/settings.h"
#include "compute/stages/outside/settings.h"
#include "compute/stages/seeding/confirmation_settings.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/seeding/row_settings.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// What the limits on r ask of a track, in the study's own numbers.
std::string radiiNeeded(const Study& study) {
    using namespace settings;
    const auto step = [&](const auto& low, const auto& high) {
        return fmt::format("{} to {} mm", study[low].value_or(study[deltaRMin]),
                           study[high].value_or(study[deltaRMax]));
    };
    const std::string below = step(bottomDeltaRMin, bottomDeltaRMax);
    const std::string above = step(topDeltaRMin, topDeltaRMax);
    const bool limitsMiddle = study[middleRMin] > 0 || study[middleRMax] < study[rMax];
    return fmt::format("A track needs three hits within {} = {} mm of the beam, {} apart in r ({}, {}){}.", rMax.key,
                       study[rMax], below == above ? below : below + " and then " + above, deltaRMin.key, deltaRMax.key,
                       limitsMiddle ? fmt::format(", the middle one from {} to {} mm ({}, {})", study[middleRMin],
                                                  study[middleRMax], middleRMin.key, middleRMax.key)
                                    : "");
}

/// What makes a triplet bend too much depends on the field that is assumed.
std::string_view remedyForBends(const Study& study) {
    constexpr double weakField = 0.1; // in T; below it, scattering bends a track as much as the field does
    const double field = std::abs(fieldOf(study));
    if (field == 0)
        return "give booklet.field, since at 0 only straight lines pass. For straight tracks, raise booklet.impact_max "
               "or booklet.sigma_scattering.";
    if (field < weakField)
        return "set booklet.field = 0 for straight tracks, since in so weak a field the least kink counts as a low pT.";
    return "check booklet.field, lower booklet.min_pt, or raise booklet.impact_max or booklet.sigma_scattering.";
}

/// Empty, or a sentence after a space.
std::string furtherLimits(const Study& study) {
    using namespace settings;
    std::vector<std::string> keys;
    for (const std::string_view key : {hitRMin.key, hitZMin.key, hitZMax.key, middleInnerMargin.key,
                                       middleOuterMargin.key, middleRanges.key, deltaPhiMax.key})
        if (study.changes().contains(key))
            keys.emplace_back(key);
    return keys.empty() ? "" : fmt::format(" They must also meet {}.", joined(keys));
}

std::string whyNoTriplets(const Metrics& metrics, const Study& study) {
    if (metrics["pairs"].count() == 0)
        return fmt::format(
            "no two hits pass the pair cuts. {} If your tracks have those, check input.unit, input.beam, "
            "booklet.field, and the limits on d0, the vertex's z and cot θ.",
            radiiNeeded(study) + furtherLimits(study));
    return fmt::format("no two pairs make a triplet. {} If your tracks have those, {}",
                       radiiNeeded(study) + furtherLimits(study), remedyForBends(study));
}

std::string whyNoChains(const Metrics& metrics, const Study& study) {
    const std::string_view step = metrics["pairs"].count() == 0      ? "no hit has a candidate"
                                  : metrics["triplets"].count() == 0 ? "no hit found a straight enough pair"
                                                                     : "no three hits chose each other";
    return fmt::format("{}. A track needs five hits, in rows that are booklet.row_gap = {} apart; triplets need three. "
                       "If your tracks have those, raise booklet.link_phi{}.",
                       step, study[settings::rowGap],
                       metrics["pairs"].count() == 0 ? " or booklet.link_reach"
                                                     : ", booklet.link_reach or booklet.link_kink");
}

std::string emptyStepOf(const Metrics& metrics, const Study& study) {
    const bool links = study[settings::bookletMethod] == Method::Links;
    const bool limitsLayers = study[settings::bookletFirstRow] || study[settings::bookletLastRow];
    if (metrics["triplets"].count() == 0 || (links && !limitsLayers))
        return links ? whyNoChains(metrics, study) : whyNoTriplets(metrics, study);
    if (!links && study[settings::confirm])
        return std::string("no triplet has the supporters that booklet.confirm asks for") +
               (limitsLayers ? ", or none starts between booklet.first_row and booklet.last_row" : "") +
               ". Lower booklet.confirm_inner_tops, or let more layers take part.";
    // A triplet always gives a seed, but a chosen pair may not.
    return "none starts between booklet.first_row and booklet.last_row. Widen that range." +
           (links ? " If there are still none, " + whyNoChains(metrics, study) : "");
}

} // namespace

std::string whyNoSeeds(const Metrics& metrics, const Study& study) {
    if (metrics["seeds"].count() > 0)
        return {};
    if (hasOutsideSeeds(study))
        return "There are no seeds: input.seeds gives none for these hits.";
    const bool filters = !study[settings::inputWhere].empty();
    return "There are no seeds: " + emptyStepOf(metrics, study) +
           (filters ? " Only the hits that input.where leaves count." : "") +
           (metrics["targets"].count() > 0 ? " `seedbed explain` names what stops each target." : "");
}

} // namespace seedbed
