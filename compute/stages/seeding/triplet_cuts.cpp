#include "compute/input/true_tracks/helix.h"
#include "compute/stages/seeding/field.h"
#include "compute/stages/seeding/settings.h"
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

} // namespace

TripletCuts deriveTripletCuts(const Study& study) {
    using namespace settings;
    const auto read = [&](const Setting<double>& setting) { return limitOf(study[setting]); };
    const auto readOr = [&](const Setting<std::optional<double>>& setting, const Setting<double>& otherwise) {
        return limitOf(study[setting].value_or(study[otherwise]));
    };
    const double ptPerDiameter = ptPerTeslaMm * std::abs(fieldOf(study)) / 2;
    const double width = scatteringWidth(study[radiationLength]);
    return {.rMax = read(rMax),
            .middleR = {read(middleRMin), read(middleRMax)},
            .bottomDeltaR = {readOr(bottomDeltaRMin, deltaRMin), readOr(bottomDeltaRMax, deltaRMax)},
            .topDeltaR = {readOr(topDeltaRMin, deltaRMin), readOr(topDeltaRMax, deltaRMax)},
            .deltaZMax = read(deltaZMax),
            .vertexZ = {read(vertexZMin), read(vertexZMax)},
            .cotThetaMax = read(cotThetaMax),
            .impactMax = read(impactMax),
            .curvatureMax = limitOf(ptPerDiameter / study[minPt]),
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
            .seedsPerMiddle = static_cast<std::uint32_t>(study[seedsPerMiddle])};
}

} // namespace seedbed
