#include "compute/stages/fold/key_bins.h"

#include <cmath>

namespace seedbed {

KeyBins evenBins(const Field& key, std::uint32_t count, double low, double high) {
    KeyBins binning;
    if (needsDoubleEdges(key)) {
        for (std::uint32_t i = 0; i < count; ++i)
            binning.edges.push_back(low + (high - low) * i / count);
        binning.edges.push_back(high);
    } else {
        std::vector<float> edges;
        binning.ofFloats = appendBins(edges, count, low, high);
        binning.edges.assign(edges.begin(), edges.end());
    }
    return binning;
}

KeyBins logarithmicBins(const Field& key, std::uint32_t count, double low, double high) {
    // The spare digits absorb the differences between machines' pow.
    const long double ratio = static_cast<long double>(high) / low;
    std::vector<double> edges(count + 1, high);
    for (std::uint32_t i = 0; i < count; ++i)
        edges[i] = static_cast<double>(low * std::pow(ratio, static_cast<long double>(i) / count));
    return binsWithEdges(key, std::move(edges), BinSpacing::Logarithmic);
}

KeyBins binsWithEdges(const Field& key, std::vector<double> edges, BinSpacing spacing) {
    KeyBins binning{.edges = std::move(edges), .spacing = spacing};
    if (needsDoubleEdges(key))
        return binning;
    for (double& edge : binning.edges)
        edge = static_cast<float>(edge);
    binning.ofFloats = Bins{.margin = 1, .count = binning.count()}; // never guessed, so always searched
    return binning;
}

} // namespace seedbed
