// Histograms as JSON, in schema 1 of Scikit-HEP's Unified Histogram Interface.
#pragma once

#include "compute/base/core/files.h"

#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace seedbed {

struct EvenBins {
    std::uint32_t count = 0;
    double low = 0;
    double high = 0;
    bool flow = false; ///< with one more bin below and one above
};

struct HistogramAxis {
    using Edges = std::vector<double>;
    using Numbers = std::vector<std::int32_t>;
    using Words = std::vector<std::string>;

    std::string name; ///< not that of another axis; may be empty
    std::string label;
    std::variant<EvenBins, Edges, Numbers, Words> bins;
    bool edgesFlow = false; ///< as EvenBins::flow, for Edges

    /// With any flow bins.
    std::size_t size() const;
};

/// What a bin holds.
enum class BinContent {
    Count,
    Real,
    Estimate, ///< a value and its variance
    Mean      ///< the count, mean and variance of a sample
};

/// The arrays have an entry for each bin, with the last axis running fastest.
struct Histogram {
    std::string name;
    std::vector<HistogramAxis> axes; ///< at least one
    BinContent content = BinContent::Count;
    std::vector<double> values;
    std::vector<double> variances; ///< of an Estimate or a Mean
    std::vector<double> counts;    ///< of a Mean
    std::uint64_t rowsWithoutKey = 0;
};

/// Every bin is written, empty or not.
constexpr std::uint64_t mostHistogramBins = 1 << 24;

/// The bins of all the axes together. Throws InputError for more than mostHistogramBins.
std::size_t binCount(std::span<const HistogramAxis> axes);

/// A JSON object with each histogram under its name.
void printUhi(std::span<const Histogram> histograms, const ByteSink& write);

} // namespace seedbed
