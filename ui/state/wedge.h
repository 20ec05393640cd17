#pragma once

#include "compute/base/settings/study.h"

#include <cmath>
#include <numbers>
#include <optional>

namespace seedbed::ui {

/// A share of an event in φ, which is quick to show while the whole takes long.
struct Wedge {
    /// One that is small enough, for an event whose whole takes so long. Nothing for another program's results, which
    /// cannot be divided.
    static std::optional<Wedge> of(const Study& whole, double wholeMs);

    bool holds(float x, float y) const { return std::abs(std::atan2(x, y)) < degrees * std::numbers::pi / 360; }

    Study study; ///< which keeps only the wedge's hits
    int degrees = 0;
};

} // namespace seedbed::ui
