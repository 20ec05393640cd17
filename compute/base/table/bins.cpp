#include "compute/base/table/bins.h"

#include <limits>

namespace seedbed {

Bins appendBins(std::vector<float>& edges, std::uint32_t count, double low, double high) {
    const auto firstEdge = static_cast<std::uint32_t>(edges.size());
    for (std::uint32_t i = 0; i <= count; ++i)
        edges.push_back(static_cast<float>(low + (high - low) * i / count));

    // In bins, rounding `low` and an edge to float costs half an ulp of the larger end each, and the subtraction, the
    // scale, the product and the test cost half an ulp of `count` each. The margin is twice their sum.
    const double scale = count / (high - low);
    const double largerEnd = std::max({std::abs(low), std::abs(high), double{std::numeric_limits<float>::min()}});
    const double margin = 0x1p-23 * (2 * largerEnd * scale + 4.0 * count);
    const bool canGuess = margin < 0.5 && std::isnormal(static_cast<float>(scale));
    return {.low = static_cast<float>(low),
            .scale = canGuess ? static_cast<float>(scale) : 0,
            .margin = canGuess ? static_cast<float>(margin) : 1,
            .count = count,
            .firstEdge = firstEdge};
}

} // namespace seedbed
