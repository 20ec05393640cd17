#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace seedbed {

/// Values of any scale, counted in bins that are about a tenth of their own value wide. Distributions add up exactly,
/// and a few wild values move neither the median nor the width. Both are NaN if it is empty.
class Distribution {
public:
    /// It takes no NaN or infinity.
    void add(float value);
    void add(const Distribution& more);

    /// These two take it apart and put it together. It has no bins until it has a value.
    std::span<const std::uint64_t> bins() const { return m_bins; }
    void addToBin(std::size_t bin, std::uint64_t count);

    std::uint64_t count() const { return m_count; }
    double quantile(double share) const;
    double median() const { return quantile(0.5); }
    /// Half of the range that holds the central 68.3%, which for a normal distribution is σ.
    double width() const;
    /// How many lie below the value. The difference of two is a bin of any histogram.
    double countBelow(double value) const;

    bool operator==(const Distribution&) const = default;

private:
    std::vector<std::uint64_t> m_bins; ///< empty until there is a value
    std::uint64_t m_count = 0;
};

} // namespace seedbed
