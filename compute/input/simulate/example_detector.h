#pragma once

#include "compute/base/core/repeatable.h"
#include "compute/input/geometry/geometry.h"

#include <string_view>

namespace seedbed {

/// Flat modules without gaps: sectors around the beam, each cut into rings along the layer's axis.
struct ExampleLayer {
    std::uint32_t volumeId = 0;
    std::uint32_t layerId = 0;
    Axis axis = Axis::Z;
    double position = 0; ///< a barrel's distance from the beam, or a disc's z
    double from = 0;     ///< along the axis
    double to = 0;
    std::uint32_t sectors = 1;
    std::uint32_t rings = 1;
    double sigmaAround = 0; ///< the resolution, in mm
    double sigmaAlong = 0;
    double radiationLengths = 0;

    /// From the beam to the middle of a sector.
    repeatable::SinCos directionOf(std::uint32_t sector) const;
    double halfWidthAt(double along) const;
    double ringLength() const { return (to - from) / rings; }
    std::uint32_t moduleId(std::uint32_t sector, std::uint32_t ring) const { return ring * sectors + sector + 1; }
};

/// A built-in detector, and the collisions that it sees.
struct ExampleDetector {
    std::string_view name;
    std::vector<ExampleLayer> layers; ///< in rising order of their ids
    double fieldTesla = 0;
    double maxEta = 0;
    double minPt = 0;
    double noiseShare = 0; ///< noise hits for each real one
    std::uint32_t usualParticles = 0;
    double hitsPerParticle = 0; ///< about, with noise
};

/// Null if no example has this name, such as "example:tpc".
const ExampleDetector* findExample(std::string_view name);

Geometry geometryOf(const ExampleDetector& detector);

} // namespace seedbed
