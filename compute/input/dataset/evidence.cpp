#include "compute/input/dataset/evidence.h"

#include <algorithm>
#include <cmath>

namespace seedbed {
namespace {

constexpr double strayTesla = 0.05; // as from a magnet nearby

} // namespace

bool MeasuredField::allows(double field) const {
    constexpr double unevenness = 0.03;
    const double slack = field == 0 ? strayTesla : unevenness * std::abs(field);
    return std::abs(tesla - (hasSign ? field : std::abs(field))) <= slack + 3 * error;
}

bool MeasuredField::isSharp() const {
    return error <= std::max(strayTesla, 0.05 * std::abs(tesla));
}

bool MeasuredField::isPlausible() const {
    constexpr double strongestUsualTesla = 4.2, nearestLayer = 1.5, slowestPt = 0.003;
    const double leastField = std::abs(tesla) - 3 * error;
    if (leastField > strongestTesla || firstRadius > widestFirstLayer)
        return false;
    // Centimetres make the field too strong and the first layer too near, both at once.
    if (leastField > strayTesla)
        return firstRadius >= (leastField > strongestUsualTesla ? narrowestBeamPipe : nearestLayer);
    // A telescope has no field, and hits next to the beam.
    return pt >= slowestPt || firstRadius < narrowestBeamPipe;
}

} // namespace seedbed
