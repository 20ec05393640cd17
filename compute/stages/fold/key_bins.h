#pragma once

#include "compute/base/table/bins.h"
#include "compute/base/table/table.h"

namespace seedbed {

enum class BinSpacing { Even, Logarithmic, Listed };

/// The bins of a `bin(…)` key. Bin −1 is below them, and bin `count()` above.
struct KeyBins {
    std::vector<double> edges;
    /// Set where the key is no finer than a float. The edges are then rounded to floats, as the grid's are.
    std::optional<Bins> ofFloats;
    BinSpacing spacing = BinSpacing::Even;

    std::uint32_t count() const { return static_cast<std::uint32_t>(edges.size() - 1); }
};

/// Bins whose edges the rows decide.
struct AutomaticBins {
    BinSpacing spacing = BinSpacing::Even;
    std::uint32_t most = 60;
    int digits = 4; ///< that an edge may have: 3 or 4
};

/// Whether a float would round the values of this key.
inline bool needsDoubleEdges(const Field& key) {
    return key.type == ColumnType::Double || key.isLong;
}

KeyBins evenBins(const Field& key, std::uint32_t count, double low, double high);
KeyBins logarithmicBins(const Field& key, std::uint32_t count, double low, double high);
KeyBins binsWithEdges(const Field& key, std::vector<double> edges, BinSpacing spacing);

} // namespace seedbed
