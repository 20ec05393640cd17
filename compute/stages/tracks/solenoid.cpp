// The closed form of Derby and Olbert, in which each end of the coil gives one elliptic integral for each component.
#include "compute/stages/tracks/solenoid.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace seedbed {
namespace {

/// The integral over a quarter turn of (c cos² + s sin²) / ((cos² + root² sin²) √(cos² + k² sin²)), for positive k and
/// root. Gauss's transformation keeps its form while the two means of 1 and k close in (Bulirsch's method).
double completeElliptic(double k, double root, double c, double s) {
    s /= root;
    double arithmetic = 1;
    for (double geometric = k;;) {
        const double product = arithmetic * geometric;
        const double formerC = c;
        c += s / root;
        s = 2 * (s + formerC * product / root);
        root += product / root;
        const bool haveMet = std::abs(arithmetic - geometric) <= 1e-5 * arithmetic; // the error is the square of that
        arithmetic += geometric;
        if (haveMet)
            return std::numbers::pi / 2 * (s + c * arithmetic) / (arithmetic * (arithmetic + root));
        geometric = 2 * std::sqrt(product);
    }
}

} // namespace

CylindricalField solenoidField(double coilRadius, double halfLength, double r, double z) {
    // The field jumps at the coil and has no bound at its rim, so points on it are taken just inside.
    constexpr double nearestToCoil = 1e-3;
    const double side = (coilRadius - r) / (coilRadius + r);
    const double gamma = std::copysign(std::max(std::abs(side), nearestToCoil), side);
    CylindricalField field;
    for (const double end : {1.0, -1.0}) {
        const double height = z + end * halfLength;
        const double farSide = std::sqrt(height * height + (coilRadius + r) * (coilRadius + r));
        const double gap = gamma * (coilRadius + r);
        const double k = std::sqrt(height * height + gap * gap) / farSide;
        field.radial += end * coilRadius / farSide * completeElliptic(k, 1, 1, -1);
        field.axial += end * height / farSide * completeElliptic(k, std::abs(gamma), 1, gamma);
    }
    return {field.radial / std::numbers::pi, field.axial * coilRadius / (coilRadius + r) / std::numbers::pi};
}

} // namespace seedbed
