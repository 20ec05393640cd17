#pragma once

#include "compute/base/settings/study.h"
#include "compute/stages/seeding/settings.h"

#include <cmath>

namespace seedbed {

/// `booklet.field` in tesla. A field far weaker than the Earth's bends nothing, and counts as 0.
inline double fieldOf(const Study& study) {
    constexpr double weakest = 1e-6;
    return std::abs(study[settings::field]) < weakest ? 0 : study[settings::field];
}

} // namespace seedbed
