#include "compute/input/simulate/example_detector.h"

#include "compute/input/geometry/build_geometry.h"

#include <array>
#include <numbers>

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
                          static_cast<std::uint32_t>(std::lround((to - from) / system.moduleLength)),
                          system.sigmaAround, system.sigmaAlong, system.radiationLengths});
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

/// u runs around the beam, and v along the layer's axis.
ModuleRecord moduleOf(const ExampleLayer& layer, std::uint32_t sector, std::uint32_t ring) {
    const repeatable::SinCos out = layer.directionOf(sector);
    const double half = layer.ringLength() / 2, middle = layer.from + (2 * ring + 1) * half;
    const float sin = out.sin, cos = out.cos;
    const auto centre = [&](double r, double z) {
        return Vector3{static_cast<float>(r * out.cos), static_cast<float>(r * out.sin), static_cast<float>(z)};
    };
    return {{layer.volumeId, layer.layerId, layer.moduleId(sector, ring)},
            layer.axis == Axis::Z ? Transform{{-sin, 0, cos, cos, 0, sin, 0, 1, 0}, centre(layer.position, middle)}
                                  : Transform{{-sin, cos, 0, cos, sin, 0, 0, 0, -1}, centre(middle, layer.position)},
            trapezoidMask(layer.halfWidthAt(middle - half), layer.halfWidthAt(middle + half), half)};
}

} // namespace

repeatable::SinCos ExampleLayer::directionOf(std::uint32_t sector) const {
    return repeatable::sinCos(2 * std::numbers::pi * sector / sectors);
}

double ExampleLayer::halfWidthAt(double along) const {
    const repeatable::SinCos edge = repeatable::sinCos(std::numbers::pi / sectors);
    return (axis == Axis::Z ? position : along) * edge.sin / edge.cos;
}

Geometry geometryOf(const ExampleDetector& detector) {
    std::vector<ModuleRecord> modules;
    for (const ExampleLayer& layer : detector.layers)
        for (std::uint32_t ring = 0; ring < layer.rings; ++ring)
            for (std::uint32_t sector = 0; sector < layer.sectors; ++sector)
                modules.push_back(moduleOf(layer, sector, ring));
    return buildGeometry(std::string(detector.name), modules, [&](std::size_t i) { return toText(modules[i].key); });
}

const ExampleDetector* findExample(std::string_view name) {
    static const std::array examples{siliconDetector(), tpcDetector()};
    const auto* found = std::ranges::find(examples, name, &ExampleDetector::name);
    return found == examples.end() ? nullptr : found;
}

} // namespace seedbed
