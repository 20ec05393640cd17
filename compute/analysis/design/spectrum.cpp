#include "compute/analysis/design/spectrum.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace seedbed {
namespace {

/// What lies above this pT, but for a constant and a factor. It keeps its digits far out in the tail.
double weightAbove(const ParticleGun& gun, double pt) {
    if (gun.spectrum != Spectrum::Soft)
        return gun.spectrum == Spectrum::Log ? -std::log(pt) : -pt;
    const auto tail = [&](double slope) {
        const double scaled = (pt - gun.ptLow) / slope;
        return (1 + scaled) * std::exp(-scaled);
    };
    return std::lerp(tail(gun.slope), tail(gun.slope * ParticleGun::hardSlopeFactor), ParticleGun::hardShare);
}

double ptWithWeightAbove(const ParticleGun& gun, double weight, double low, double high) {
    constexpr double closeEnough = 1.001;
    while (high > closeEnough * low) {
        const double middle = std::sqrt(low * high);
        (weightAbove(gun, middle) > weight ? low : high) = middle;
    }
    return std::sqrt(low * high);
}

} // namespace

double shareAbove(const ParticleGun& gun, double pt) {
    if (pt < gun.ptLow || pt >= gun.ptHigh)
        return pt < gun.ptLow ? 1 : 0;
    const double beyond = weightAbove(gun, gun.ptHigh);
    return (weightAbove(gun, pt) - beyond) / (weightAbove(gun, gun.ptLow) - beyond);
}

std::vector<Flight> typicalFlights(const ParticleGun& gun, FlightRange range, std::size_t count) {
    range = {std::max(range.ptLow, gun.ptLow), std::min(range.ptHigh, gun.ptHigh), std::max(range.etaLow, gun.etaLow),
             std::min(range.etaHigh, gun.etaHigh)};
    if (!(range.ptLow > 0 && range.ptLow <= range.ptHigh && range.ptHigh < infinity && range.etaLow <= range.etaHigh))
        return {};
    const double most = weightAbove(gun, range.ptLow), least = weightAbove(gun, range.ptHigh);
    std::vector<Flight> flights;
    flights.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        // Steps of the golden ratio fill the plane evenly, however many there are.
        const double place = static_cast<double>(i) + 0.5;
        const double weight = std::lerp(most, least, place / static_cast<double>(count));
        flights.push_back({ptWithWeightAbove(gun, weight, range.ptLow, range.ptHigh),
                           std::lerp(range.etaLow, range.etaHigh, std::fmod(place * std::numbers::phi, 1))});
    }
    return flights;
}

} // namespace seedbed
