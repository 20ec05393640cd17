#include "compute/input/true_tracks/helix.h"
#include "compute/stages/seeding/confirmation_settings.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/seeding/middle_ranges.h"
#include "compute/stages/seeding/triplets.h"

namespace seedbed {
namespace {

/// Highland's width of the scattering angle, times the momentum in GeV.
double scatteringWidth(double radiationLengths) {
    return 0.0136 * std::sqrt(radiationLengths) * (1 + 0.038 * std::log(radiationLengths));
}

/// A limit beyond the floats is no limit.
float limitOf(double value) {
    const bool fits = std::abs(value) <= std::numeric_limits<float>::max();
    return static_cast<float>(fits ? value : std::copysign(infinity, value));
}

float squareOf(double value) {
    return limitOf(value * value);
}

double ptPerDiameterOf(const Study& study) {
    return ptPerTeslaMm * std::abs(fieldOf(study)) / 2;
}

shared::ConfirmationRange confirmationRangeOf(const Study& study, bool isForward) {
    using namespace settings::byRange;
    return {.splitR = limitOf(splitR.in(study, isForward)),
            .innerTops = static_cast<std::uint32_t>(innerTops.in(study, isForward)),
            .outerTops = static_cast<std::uint32_t>(outerTops.in(study, isForward)),
            .bottomRMin = limitOf(bottomRMin.in(study, isForward)),
            .z0Max = limitOf(z0Max.in(study, isForward)),
            .impactMax = limitOf(impactMax.in(study, isForward))};
}

shared::OptionalRules optionalRulesOf(const Study& study) {
    using namespace settings;
    const auto read = [&](const Setting<double>& setting) { return limitOf(study[setting]); };
    const std::int64_t confirmedPlaces = study[confirmedPerMiddle].value_or(study[seedsPerMiddle]);
    return {.rMin = read(hitRMin),
            .z = {read(hitZMin), read(hitZMax)},
            .deltaPhiMax = read(deltaPhiMax),
            .leastCurvatureSquared = squareOf(ptPerDiameterOf(study) / study[maxPtScattering]),
            .impactWeight = read(impactWeight),
            .measuresSupportInRz = study[supportInRz],
            .supportBonus = read(supportBonus),
            .supportBonusAbove = static_cast<std::uint32_t>(study[supportBonusAbove]),
            .confirmation = {.isOn = study[confirm],
                             .centralZ = {read(centralZMin), read(centralZMax)},
                             .central = confirmationRangeOf(study, false),
                             .forward = confirmationRangeOf(study, true),
                             .z0Weight = read(confirmZ0Weight),
                             .seedsPerMiddle = static_cast<std::uint32_t>(confirmedPlaces)}};
}

shared::TripletCuts searchCutsOf(const Study& study) {
    using namespace settings;
    const auto read = [&](const Setting<double>& setting) { return limitOf(study[setting]); };
    const auto readOr = [&](const Setting<std::optional<double>>& setting, const Setting<double>& otherwise) {
        return limitOf(study[setting].value_or(study[otherwise]));
    };
    const double ptPerDiameter = ptPerDiameterOf(study);
    const double width = scatteringWidth(study[radiationLength]);
    return {.rMax = read(rMax),
            .middleR = {read(middleRMin), read(middleRMax)},
            .bottomDeltaR = {readOr(bottomDeltaRMin, deltaRMin), readOr(bottomDeltaRMax, deltaRMax)},
            .topDeltaR = {readOr(topDeltaRMin, deltaRMin), readOr(topDeltaRMax, deltaRMax)},
            .deltaZMax = read(deltaZMax),
            .vertexZ = {read(vertexZMin), read(vertexZMax)},
            .cotThetaMax = read(cotThetaMax),
            .impactMax = read(impactMax),
            .curvatureMax = limitOf(ptPerDiameter / study[minPt] / std::sqrt(study[helixTolerance])),
            .ptPerDiameter = limitOf(ptPerDiameter),
            .scatterSquared = squareOf(width / (ptPerDiameter != 0 ? ptPerDiameter : study[minPt])),
            .sigmasSquared = squareOf(study[sigmaScattering]),
            .kinkMaxSquared = squareOf(study[sigmaScattering] * width / study[minPt]),
            .varianceR = read(varianceR),
            .varianceZ = read(varianceZ),
            .kinkWeight = read(kinkWeight),
            .supportWeight = read(supportWeight),
            .supportCurvature = read(supportCurvature),
            .supportDeltaR = read(supportDeltaR),
            .supportLimit = static_cast<std::uint32_t>(study[supportLimit]),
            .seedsPerMiddle = static_cast<std::uint32_t>(study[seedsPerMiddle]),
            .optional = optionalRulesOf(study)};
}

} // namespace

TripletCuts deriveTripletCuts(const Study& study) {
    TripletCuts cuts{searchCutsOf(study),
                     {limitOf(study[settings::middleInnerMargin].value_or(-infinity)),
                      limitOf(study[settings::middleOuterMargin].value_or(-infinity))}};
    for (const MiddleRange& range : middleRangesOf(study))
        cuts.middleRanges.push_back(
            {{limitOf(range.rMin), limitOf(range.rMax)}, {limitOf(range.zMin), limitOf(range.zMax)}});
    return cuts;
}

bool hasOptionalRules(const shared::TripletCuts& cuts) {
    const shared::OptionalRules& rules = cuts.optional;
    return rules.rMin != 0 || rules.z.low != -INFINITY || rules.z.high != INFINITY || rules.deltaPhiMax != INFINITY ||
           rules.leastCurvatureSquared != 0 || rules.impactWeight != 1 || rules.measuresSupportInRz != 0 ||
           rules.supportBonus != 0 || rules.confirmation.isOn != 0;
}

std::span<const SettingInfo* const> optionalSwitches() {
    using namespace settings;
    static const std::vector<const SettingInfo*> switches{
        &hitRMin,     &hitZMin,         &hitZMax,      &middleInnerMargin, &middleOuterMargin, &middleRanges,
        &deltaPhiMax, &maxPtScattering, &impactWeight, &supportInRz,       &supportBonus,      &confirm};
    return switches;
}

bool usesOptionalSettings(const Study& study) {
    return std::ranges::any_of(optionalSwitches(),
                               [&](const SettingInfo* info) { return study.changes().contains(info->key); });
}

} // namespace seedbed
