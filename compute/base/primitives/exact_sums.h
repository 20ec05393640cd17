#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace seedbed {

/// A run of fixed-point sums that lose nothing, so that the order of adding never shows.
///
/// Each is a row of digits of 32 bits in two's complement, lowest first, and the lowest bit is worth 2^`lowestBit()`.
class ExactSums {
public:
    ExactSums() = default;
    /// Zeros, each with room for 2^63 terms that have no bit outside `lowestBit` to `endBit` − 1.
    ExactSums(std::size_t count, int lowestBit, int endBit);

    std::size_t size() const { return m_width == 0 ? 0 : m_digits.size() / m_width; }
    int lowestBit() const { return m_lowestBit; }
    /// One past the highest bit of any term.
    int endBit() const;
    bool isNegative(std::size_t sum) const { return digits(sum).back() >> 31 != 0; }
    /// The digits of a sum's absolute value.
    std::vector<std::uint32_t> magnitude(std::size_t sum) const;

    /// Adds ± `magnitude` × 2^`bit`.
    void add(std::size_t sum, std::uint64_t magnitude, int bit, bool negative = false);
    /// Adds each `limbs[i]` × 2^(`bit` + 32 i).
    void addLimbs(std::size_t sum, std::span<const std::int64_t> limbs, int bit);
    /// Adds one of another run, whose terms this run has room for.
    void add(std::size_t sum, const ExactSums& other, std::size_t otherSum);

    /// The double nearest to the sum times 2^`power`, and the even one of two.
    double toDouble(std::size_t sum, int power = 0) const;
    /// For sums of whole numbers. Nothing if it does not fit.
    std::optional<std::int64_t> toSigned(std::size_t sum) const;
    std::optional<std::uint64_t> toUnsigned(std::size_t sum) const;

private:
    std::span<const std::uint32_t> digits(std::size_t sum) const { return {&m_digits[sum * m_width], m_width}; }

    std::vector<std::uint32_t> m_digits;
    std::size_t m_width = 0;
    int m_lowestBit = 0;
};

/// Each sum added to all before it.
ExactSums runningTotals(const ExactSums& sums);

/// The standard deviation of `count` terms with the divisor `count` − 1, from their sum and the sum of their squares.
/// The subtraction is exact, so a large mean costs no accuracy.
double sampleDeviation(std::uint64_t count, const ExactSums& sums, const ExactSums& squares, std::size_t sum);

} // namespace seedbed
