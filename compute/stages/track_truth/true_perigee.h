#pragma once

#include "compute/input/dataset/dataset.h"

namespace seedbed {

/// `qop`, `d0`, `z0`, `perigee_phi` and `theta` of each particle: what a perfect fit would give, where its helix in the
/// central field passes closest to the beam. They are NaN where the data does not give them. Without a vertex, φ is
/// taken to be that at the beam.
Table truePerigees(const Truth& truth, double fieldTesla);

} // namespace seedbed
