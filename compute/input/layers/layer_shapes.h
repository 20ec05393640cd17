// Barrels and discs, as hits outline them in the r–z plane.
#pragma once

#include "compute/base/settings/layout.h"

#include <algorithm>
#include <array>
#include <limits>
#include <span>

namespace seedbed {

/// A position, by Axis.
using ZrPoint = std::array<float, 2>;

/// Staggered modules make a layer this thick at most, in mm and as a share of its outer radius.
constexpr float thickestLayer = 30, thickestShare = 0.2F;

struct LayerShape {
    std::uint32_t volumeId = 0;
    std::uint32_t layerId = 0;
    ZrPoint min{std::numeric_limits<float>::infinity(), std::numeric_limits<float>::infinity()};
    ZrPoint max{-std::numeric_limits<float>::infinity(), -std::numeric_limits<float>::infinity()};
    std::size_t hits = 0;

    float size(Axis axis) const { return max[static_cast<int>(axis)] - min[static_cast<int>(axis)]; }
    /// The longer side: z for a barrel, and r for a disc.
    Axis axis() const { return size(Axis::R) >= size(Axis::Z) ? Axis::R : Axis::Z; }
    float thickness() const { return std::min(size(Axis::Z), size(Axis::R)); }
    /// Whether one layer's modules could fill it.
    bool isThin() const;
};

LayerShape unionOf(const LayerShape& one, const LayerShape& other);

/// Groups finite points into shapes that empty bands divide, without their ids. Those that cannot be divided may be
/// thick. The points' order does not matter.
std::vector<LayerShape> findLayerShapes(std::span<const ZrPoint> points);

} // namespace seedbed
