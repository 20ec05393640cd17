#include "compute/dataset/evidence.h"

#include <cmath>

namespace seedbed {

bool MeasuredField::allows(double field) const {
    constexpr double unevenness = 0.03;
    constexpr double strayTesla = 0.05; // as from a magnet nearby
    const double slack = field == 0 ? strayTesla : unevenness * std::abs(field);
    return std::abs(tesla - (hasSign ? field : std::abs(field))) <= slack + 3 * error;
}

} // namespace seedbed
