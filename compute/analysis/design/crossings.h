// Where a particle that does not scatter meets the layers of a description.
#pragma once

#include "compute/input/simulate/description.h"

namespace seedbed {

/// A particle that starts on the beam.
struct Flight {
    double pt = infinity;
    double eta = 0;
    double vertexZ = 0;
};

/// In 1/mm, and without a sign. It is never quite 0, so that a line needs no formulas of its own.
double curvatureOf(double pt, double fieldTesla);

struct Crossing {
    std::size_t row = 0; ///< of the description's layers
    double path = 0;     ///< from the vertex, across the field
    /// Of the angle between the track and the radius, which is half of what the track has turned by.
    double sinSlant = 0;
    double cosSlant = 1;
    double along = 0;    ///< z in a barrel, and r in a disc
    double material = 0; ///< in radiation lengths, along the path
};

/// In the order of flight, until the particle turns back or only grazes a barrel. The layers need not be valid.
std::vector<Crossing> crossingsOf(const Description& description, Flight flight);

struct Traversal {
    int layers = 0;      ///< that can give a hit
    double material = 0; ///< of all layers, in radiation lengths along the path
};

/// From the origin.
Traversal traverse(const Description& description, double eta, double pt = infinity);

} // namespace seedbed
