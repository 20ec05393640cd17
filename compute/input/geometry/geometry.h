#pragma once

#include "compute/base/settings/layout.h"
#include "kernels/input/geometry/module_search.h"

#include <optional>
#include <span>
#include <string>

namespace seedbed {

using shared::Mask, shared::ModuleLayer, shared::Transform, shared::Vector3;

struct ModuleKey {
    std::uint32_t volumeId = 0;
    std::uint32_t layerId = 0;
    std::uint32_t moduleId = 0;

    auto operator<=>(const ModuleKey&) const = default;
};

/// "volume 8, layer 2, module 17".
std::string toText(const ModuleKey& key);

/// A detector's sensitive modules as flat arrays, in rising order of their keys. A module's index is its position
/// there. There is at least one.
struct Geometry {
    std::vector<shared::LayerNode> tree;
    std::vector<ModuleLayer> layers;
    std::vector<std::uint32_t> moduleIds;
    std::vector<Transform> transforms; ///< nominal
    std::vector<Mask> masks;
    std::vector<float> edges;             ///< of the surface grids, along their axes
    std::vector<std::uint32_t> binStarts; ///< each bin's first entry of binModules, then their number
    std::vector<std::uint32_t> binModules;

    std::string source;              ///< the file, or the example's name
    bool idsAreShared = true;        ///< hits know the modules by these keys; otherwise only positions can match them
    std::size_t passiveSurfaces = 0; ///< portals, boundaries and material, which the file also lists

    std::size_t moduleCount() const { return moduleIds.size(); }
    /// The modules whose shape is not modelled.
    std::size_t otherShapeCount() const;
    shared::GeometryView view() const;

    ModuleKey keyOf(std::uint32_t module) const;
    std::optional<std::uint32_t> findModule(const ModuleKey& key) const;
    /// The position in `layers`, or NO_MODULE_LAYER.
    std::uint32_t findLayer(std::uint64_t volumeId, std::uint64_t layerId) const;
};

enum class LayerAxes { Own, Other };

/// The layers with the extents of their modules.
Layout layoutOf(const Geometry& geometry, LayerAxes axes = LayerAxes::Own);

/// The name in a detectors.csv of an entry of Transform::rotation: rot_xu, rot_xv, … rot_zw.
inline std::string rotationColumn(int entry) {
    return std::string("rot_") + "xyz"[entry / 3] + "uvw"[entry % 3];
}

/// Whether the matrix is orthonormal within 10⁻⁴ and no mirror image.
bool isRotation(const Transform& transform);

/// A rectangle if the half-widths are equal.
Mask trapezoidMask(float halfWidthFrom, float halfWidthTo, float halfLength);

/// A module's corners in order, to be drawn as a closed line. A ring or a cylinder is its two circles, joined; a shape
/// that is not modelled is its centre. Pass the nominal transform or the misaligned one.
std::vector<Vector3> outlineOf(const Mask& mask, const Transform& transform);

/// The module that covers a point of a layer's map, when the modules lie at `transforms`; of several, the first.
std::optional<std::uint32_t> moduleOnMap(const Geometry& geometry, std::span<const Transform> transforms,
                                         const Layer& layer, shared::Beam beam, float along, float phi);

} // namespace seedbed
