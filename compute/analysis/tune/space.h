#pragma once

#include "compute/analysis/sweep/product.h"
#include "compute/analysis/tune/dimension.h"

namespace seedbed {

/// A value for each dimension.
using Point = std::vector<Value>;
/// Keys, each with its range as `--vary` reads it, or none.
using VariedRanges = std::vector<std::pair<std::string, std::string>>;

/// Where a tune searches.
struct Space {
    std::vector<Dimension> dimensions;
    /// For each separate search, the points that it tries first. The very first is the start, as near as the ranges
    /// allow.
    std::vector<std::vector<Point>> openings;
    /// The flag that tells the searches apart, and that none of them changes.
    std::optional<std::size_t> fork;

    /// A setting that keeps its value is left as it was given.
    Study studyAt(const Point& point, const Study& start) const;
    Point pointOf(const Study& study) const;
    bool isInForce(std::size_t dimension, const Point& point) const;
};

/// If nothing is varied, it takes the cuts and weights that the product depends on. Throws InputError.
Space planSpace(const Study& start, const Product& of, const VariedRanges& varied);

} // namespace seedbed
