#pragma once

#include "compute/base/settings/layout.h"

#include <optional>

namespace seedbed {

/// The σ of a hit, in mm: around the beam, and along z in a barrel or r in a disc.
struct Resolution {
    double around = 0;
    double along = 0;

    bool operator==(const Resolution&) const = default;
};

/// How a layer is cut into flat modules, which leave no gaps.
struct ModuleGrid {
    std::uint32_t sectors = 0; ///< around the beam
    std::uint32_t rings = 0;   ///< along the layer

    bool operator==(const ModuleGrid&) const = default;
};

/// A barrel or a disc of a simulated detector: one row of `example.layers`.
struct ExampleLayer {
    Axis axis = Axis::Z; ///< that it extends along: Z for a barrel, R for a disc
    double position = 0; ///< a barrel's r, or a disc's z
    double from = 0;     ///< with the next, −half_z and half_z, or r_min and r_max
    double to = 0;
    double material = 0;                  ///< in radiation lengths, straight through
    std::optional<Resolution> resolution; ///< none for a passive layer
    double efficiency = 1;
    double overlap = 0;                ///< the share of crossings that meet a second sensor, just behind the first
    std::optional<double> noise;       ///< in place of `example.noise`
    std::optional<ModuleGrid> modules; ///< none for modules of a size that suits the radius
    /// The ids key the layer's random draws, so an edit should keep them. In volume 0, it has yet to get any.
    std::uint32_t volumeId = 0;
    std::uint32_t layerId = 0;

    bool isDisc() const { return axis == Axis::R; }
    bool isPassive() const { return !resolution; }
    LayerKey key() const { return {volumeId, layerId}; }
    /// Of a layer that is not passive.
    ModuleGrid moduleGrid() const;

    bool operator==(const ExampleLayer&) const = default;
};

constexpr std::size_t mostExampleLayers = 1000;
/// In mm. Two barrels, or two discs, that face each other must be this far apart.
constexpr double leastLayerGap = 0.1;

/// Whether they cross, or lie on top of each other. A barrel may end on a disc, and a disc on a barrel.
bool layersOverlap(const ExampleLayer& one, const ExampleLayer& other);

/// Gives each layer that has no ids the next free one of its usual volume: 1 for discs at negative z, 2 for barrels, 3
/// for the other discs, and 100 if it is passive.
void nameNewLayers(std::vector<ExampleLayer>& layers);

} // namespace seedbed
