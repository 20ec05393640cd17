#include "compute/analysis/design/crossings.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace seedbed {
namespace {

/// The simulator follows no particle past a barrel that it meets more obliquely.
constexpr double leastCosSlant = 0.3;

} // namespace

double curvatureOf(double pt, double fieldTesla) {
    constexpr double gevInTeslaMm = 0.000299792458;
    constexpr double straight = 1e-12;
    return std::max(straight, gevInTeslaMm * std::abs(fieldTesla) / pt);
}

std::vector<Crossing> crossingsOf(const Description& description, Flight flight) {
    const double curvature = curvatureOf(flight.pt, description.field);
    const double cotTheta = std::sinh(flight.eta), secant = std::cosh(flight.eta);
    double longestPath = std::numbers::pi / curvature;
    std::vector<Crossing> crossings;
    crossings.reserve(description.layers.size());
    for (std::size_t row = 0; row < description.layers.size(); ++row) {
        const ExampleLayer& layer = description.layers[row];
        Crossing at{row};
        if (layer.isDisc()) {
            at.path = (layer.position - flight.vertexZ) / cotTheta;
            if (at.path < layer.from) // behind the particle, or too near for it to get that far out
                continue;
            at.sinSlant = std::sin(curvature * at.path / 2);
            at.along = 2 * at.sinSlant / curvature;
        } else {
            at.sinSlant = curvature * layer.position / 2;
            at.path = 2 * std::asin(at.sinSlant) / curvature;
            at.along = flight.vertexZ + cotTheta * at.path;
        }
        if (!(at.path > 0 && at.along >= layer.from && at.along <= layer.to))
            continue;
        at.cosSlant = std::sqrt(1 - at.sinSlant * at.sinSlant);
        if (!layer.isDisc() && at.cosSlant < leastCosSlant)
            longestPath = std::min(longestPath, at.path);
        at.material = layer.material * secant / (layer.isDisc() ? std::abs(cotTheta) : at.cosSlant);
        crossings.push_back(at);
    }
    std::erase_if(crossings, [&](const Crossing& at) { return at.path >= longestPath; });
    if (!std::ranges::is_sorted(crossings, {}, &Crossing::path))
        std::ranges::sort(crossings, {}, &Crossing::path);
    return crossings;
}

Traversal traverse(const Description& description, double eta, double pt) {
    Traversal sum;
    for (const Crossing& at : crossingsOf(description, {pt, eta})) {
        const ExampleLayer& layer = description.layers[at.row];
        sum.layers += !layer.isPassive() && layer.efficiency > 0;
        sum.material += at.material;
    }
    return sum;
}

} // namespace seedbed
