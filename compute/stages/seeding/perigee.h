#pragma once

#include <cmath>

namespace seedbed {

/// A position whose x and y are measured from the beam.
struct BeamPoint {
    double x = 0;
    double y = 0;
    double z = 0;
};

/// A track where it passes closest to the beam. What the hits do not show is NaN.
struct Perigee {
    float phi = NAN;
    float eta = NAN;
    float d0 = NAN; ///< a distance, without a sign
    float z0 = NAN;
    float charge = NAN; ///< ±1, from the way it bends
};

/// The helix through three hits in their order along a track, which flies from the end that is nearer to the beam.
/// Without a field, the line through the two ends. It gives the same bits on every machine.
Perigee perigeeThrough(BeamPoint first, BeamPoint middle, BeamPoint last, double fieldTesla);

} // namespace seedbed
