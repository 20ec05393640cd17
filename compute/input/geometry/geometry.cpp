#include "compute/input/geometry/geometry.h"

#include <fmt/core.h>

#include <numbers>

namespace seedbed {
namespace {

void addCircle(std::vector<Vector3>& corners, float radius, float w) {
    constexpr int sides = 96;
    for (int i = 0; i <= sides; ++i) {
        const double angle = 2 * std::numbers::pi * i / sides;
        corners.push_back(
            {static_cast<float>(radius * std::cos(angle)), static_cast<float>(radius * std::sin(angle)), w});
    }
}

/// Where the line from `start` through `end`, both in a module's frame, meets its surface; 0 is `start`.
float crossingOf(const Mask& mask, Vector3 start, Vector3 end) {
    if (mask.shape != shared::MaskCylinder)
        return start.z / (start.z - end.z);
    const float du = end.x - start.x, dv = end.y - start.y;
    const float square = du * du + dv * dv, linear = start.x * du + start.y * dv;
    const float constant = start.x * start.x + start.y * start.y - mask.middle * mask.middle;
    return (std::sqrt(linear * linear - square * constant) - linear) / square;
}

} // namespace

std::string toText(const ModuleKey& key) {
    return fmt::format("volume {}, layer {}, module {}", key.volumeId, key.layerId, key.moduleId);
}

std::size_t Geometry::otherShapeCount() const {
    return std::ranges::count(masks, std::uint32_t{shared::MaskOther}, &Mask::shape);
}

shared::GeometryView Geometry::view() const {
    return {tree.data(),  layers.data(), moduleIds.data(), transforms.data(),
            masks.data(), edges.data(),  binStarts.data(), binModules.data()};
}

ModuleKey Geometry::keyOf(std::uint32_t module) const {
    const ModuleLayer& layer = *std::ranges::upper_bound(layers, module, {}, &ModuleLayer::endModule);
    return {layer.volumeId, layer.layerId, moduleIds[module]};
}

std::optional<std::uint32_t> Geometry::findModule(const ModuleKey& key) const {
    const std::uint32_t module = findModuleById(view(), findLayer(key.volumeId, key.layerId), key.moduleId);
    return module == NO_MODULE ? std::nullopt : std::optional(module);
}

std::uint32_t Geometry::findLayer(std::uint64_t volumeId, std::uint64_t layerId) const {
    const auto idsOf = [](const ModuleLayer& layer) {
        return std::pair<std::uint64_t, std::uint64_t>(layer.volumeId, layer.layerId);
    };
    const auto found = std::ranges::equal_range(layers, std::pair(volumeId, layerId), {}, idsOf);
    return found.empty() ? NO_MODULE_LAYER : found.begin() - layers.begin();
}

Layout layoutOf(const Geometry& geometry, LayerAxes axes) {
    Layout layout;
    for (const ModuleLayer& layer : geometry.layers) {
        const auto [rMin, rMax, zMin, zMax] = layer.envelope;
        layout.push_back((layer.alongR != 0) == (axes == LayerAxes::Own)
                             ? Layer{layer.volumeId, layer.layerId, Axis::R, rMin, rMax}
                             : Layer{layer.volumeId, layer.layerId, Axis::Z, zMin, zMax});
    }
    return layout;
}

bool isRotation(const Transform& transform) {
    const float* r = transform.rotation;
    for (int i = 0; i < 3; ++i)
        for (int j = 0; j <= i; ++j)
            if (!(std::abs(r[i] * r[j] + r[3 + i] * r[3 + j] + r[6 + i] * r[6 + j] - (i == j ? 1.0F : 0.0F)) <= 1e-4F))
                return false;
    return r[0] * (r[4] * r[8] - r[5] * r[7]) - r[1] * (r[3] * r[8] - r[5] * r[6]) +
               r[2] * (r[3] * r[7] - r[4] * r[6]) >
           0;
}

Mask trapezoidMask(float halfWidthFrom, float halfWidthTo, float halfLength) {
    return {halfWidthFrom == halfWidthTo ? shared::MaskRectangle : shared::MaskTrapezoid,
            -halfLength,
            halfLength,
            halfWidthFrom,
            halfWidthTo,
            0};
}

std::vector<Vector3> outlineOf(const Mask& mask, const Transform& transform) {
    std::vector<Vector3> corners;
    if (mask.shape <= shared::MaskTrapezoid) {
        corners = {{mask.middle - mask.halfWidthFrom, mask.from, 0},
                   {mask.middle + mask.halfWidthFrom, mask.from, 0},
                   {mask.middle + mask.halfWidthTo, mask.to, 0},
                   {mask.middle - mask.halfWidthTo, mask.to, 0}};
    } else if (mask.shape == shared::MaskOther) {
        corners = {{0, 0, 0}};
    } else {
        for (const float end : {mask.from, mask.to})
            addCircle(corners, mask.shape == shared::MaskRing ? end : mask.middle,
                      mask.shape == shared::MaskRing ? 0 : end);
    }
    for (Vector3& corner : corners)
        corner = toGlobal(transform, corner);
    return corners;
}

std::optional<std::uint32_t> moduleOnMap(const Geometry& geometry, std::span<const Transform> transforms,
                                         const Layer& layer, shared::Beam beam, float along, float phi) {
    const std::uint32_t found = geometry.findLayer(layer.volumeId, layer.layerId);
    if (found == NO_MODULE_LAYER)
        return std::nullopt;
    // A point of a barrel's map is a ray from the beam, and one of a disc's map is a line beside the beam.
    constexpr float length = 1000;
    const auto at = [&](float r, float z) {
        return Vector3{beam.x + r * std::cos(phi), beam.y + r * std::sin(phi), z};
    };
    const bool barrel = layer.axis == Axis::Z;
    const Vector3 from = barrel ? at(0, along) : at(along, 0), to = barrel ? at(length, along) : at(along, length);
    for (std::uint32_t module = geometry.layers[found].firstModule; module < geometry.layers[found].endModule;
         ++module) {
        const Vector3 start = toLocal(transforms[module], from), end = toLocal(transforms[module], to);
        const float share = crossingOf(geometry.masks[module], start, end);
        const Vector3 point{std::lerp(start.x, end.x, share), std::lerp(start.y, end.y, share),
                            std::lerp(start.z, end.z, share)};
        if (std::isfinite(share) && (share > 0 || !barrel) &&
            gapToMask(geometry.masks[module], point).lateralSquared == 0)
            return module;
    }
    return std::nullopt;
}

} // namespace seedbed
