#pragma once

#include "compute/truth/curves.h"

#include <algorithm>

namespace seedbed {

/// Adds the efficiency curve of more events, made under the same cuts.
inline void addCurve(std::vector<CurvePoint>& sum, const std::vector<CurvePoint>& more) {
    for (const CurvePoint& point : more) {
        auto place = std::ranges::lower_bound(sum, point.low, {}, &CurvePoint::low);
        if (place == sum.end() || place->low != point.low)
            place = sum.insert(place, {point.low, point.high});
        place->efficiency.part += point.efficiency.part;
        place->efficiency.whole += point.efficiency.whole;
    }
}

} // namespace seedbed
