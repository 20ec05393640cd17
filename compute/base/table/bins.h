#pragma once

#include "kernels/base/core/binning.h"

#include <vector>

namespace seedbed {

using shared::Bins;

/// Describes `count` equal bins, and appends their `count + 1` edges: worked out in double, then rounded to float.
Bins appendBins(std::vector<float>& edges, std::uint32_t count, double low, double high);

} // namespace seedbed
