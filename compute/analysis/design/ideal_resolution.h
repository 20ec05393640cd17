// The best that any fit could do with a description's hits: least squares with a free kink in every layer. It shares
// no code with the Kalman fit or the simulator, so that it can judge both.
#pragma once

#include "compute/input/simulate/description.h"
#include "compute/stages/truth/curves.h"

#include <cmath>

namespace seedbed {

/// At the perigee. All are NaN if too few layers are crossed, and `pt` and `qop` are without a field.
struct IdealResolution {
    double pt = NAN; ///< as a share of pT
    double d0 = NAN;
    double z0 = NAN;
    double qop = NAN;
    double phi = NAN;
    double theta = NAN;

    /// By the name of the parameter's column in `tracks`; NaN for any other.
    double of(std::string_view column) const;
};

/// For a particle from the origin. A layer counts by the hits that it gives on average.
IdealResolution idealResolution(const Description& description, double pt, double eta);

/// What a bin of the Tracks page would show: half of the range that holds the central 68.3% of the residuals, over the
/// description's particles in the bin that pass the truth cuts on the other axis and on the layers.
IdealResolution idealResolutionInBin(const Description& description, const TruthCuts& cuts, CurveAxis axis, double low,
                                     double high);

} // namespace seedbed
