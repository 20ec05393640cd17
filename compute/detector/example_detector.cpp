#include "compute/detector/example_detector.h"

#include <algorithm>
#include <array>

namespace seedbed {
namespace {

/// One kind of sensor: a barrel between two sets of discs.
struct SiliconSystem {
    std::vector<double> barrelRadii;
    double barrelHalfLength;
    std::vector<double> discPositions;
    double discInner;
    double discOuter;
    double moduleWidth;
    double moduleLength;
    double sigmaAround;
    double sigmaAlong;
    double radiationLengths;
};

void addSystem(std::vector<ExampleLayer>& layers, const SiliconSystem& system) {
    const std::uint32_t firstVolume = layers.empty() ? 1 : layers.back().volumeId + 1;
    const auto add = [&](std::uint32_t volumeId, Axis axis, double position, double from, double to) {
        const bool first = layers.empty() || layers.back().volumeId != volumeId;
        const double radius = axis == Axis::Z ? position : (from + to) / 2;
        layers.push_back({volumeId, first ? 1 : layers.back().layerId + 1, axis, position, from, to,
                          4 * static_cast<std::uint32_t>(1.6 * radius / system.moduleWidth + 1),
                          static_cast<std::uint32_t>((to - from) / system.moduleLength + 0.5), system.sigmaAround,
                          system.sigmaAlong, system.radiationLengths});
    };
    for (auto z = system.discPositions.rbegin(); z != system.discPositions.rend(); ++z)
        add(firstVolume, Axis::R, -*z, system.discInner, system.discOuter);
    for (const double radius : system.barrelRadii)
        add(firstVolume + 1, Axis::Z, radius, -system.barrelHalfLength, system.barrelHalfLength);
    for (const double z : system.discPositions)
        add(firstVolume + 2, Axis::R, z, system.discInner, system.discOuter);
}

ExampleDetector siliconDetector() {
    ExampleDetector detector{.name = "example:silicon",
                             .fieldTesla = 2,
                             .maxEta = 3.5,
                             .minPt = 0.15,
                             .noiseShare = 0.1,
                             .usualParticles = 9000,
                             .hitsPerParticle = 11};
    const std::vector<double> stripDiscs{1220, 1500, 1800, 2150, 2550, 2950};
    addSystem(detector.layers,
              {{32, 72, 116, 172}, 490, {600, 700, 820, 960, 1100, 1300, 1500}, 30, 176, 16, 70, 0.015, 0.015, 0.015});
    addSystem(detector.layers, {{260, 360, 500, 660}, 1080, stripDiscs, 240, 700, 48, 135, 0.025, 0.35, 0.02});
    addSystem(detector.layers, {{820, 1020}, 1080, stripDiscs, 750, 1020, 60, 135, 0.035, 3, 0.02});
    return detector;
}

ExampleDetector tpcDetector() {
    ExampleDetector detector{.name = "example:tpc",
                             .fieldTesla = 0.5,
                             .maxEta = 0.9,
                             .minPt = 0.25,
                             .noiseShare = 0.02,
                             .usualParticles = 625,
                             .hitsPerParticle = 160};
    for (std::uint32_t row = 0; row < 159; ++row)
        detector.layers.push_back({1, row, Axis::Z, 850.0 + 10 * row, -2500, 2500, 18, 2, 0.04, 0.04, 0.00004});
    return detector;
}

} // namespace

const ExampleDetector* findExample(std::string_view name) {
    static const std::array examples{siliconDetector(), tpcDetector()};
    const auto* found = std::ranges::find(examples, name, &ExampleDetector::name);
    return found == examples.end() ? nullptr : found;
}

} // namespace seedbed
