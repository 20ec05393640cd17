#include "compute/base/primitives/exact_sums.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace seedbed {
namespace {

constexpr int digitBits = 32;
constexpr int headroomBits = 64; // for 2^63 terms, and a sign

bool anyBitSet(std::span<const std::uint32_t> digits) {
    return std::ranges::any_of(digits, [](std::uint32_t digit) { return digit != 0; });
}

std::uint64_t lowTwoDigits(std::span<const std::uint32_t> digits) {
    return std::uint64_t{digits[1]} << digitBits | digits[0];
}

/// Reads a sum's absolute value digit by digit, without a copy.
class Magnitude {
public:
    explicit Magnitude(std::span<const std::uint32_t> digits) : m_digits(digits) {
        while (m_lowZeros < digits.size() && digits[m_lowZeros] == 0)
            ++m_lowZeros;
    }

    /// The digits below the lowest that is not 0.
    std::size_t lowZeros() const { return m_lowZeros; }

    std::uint32_t operator[](std::size_t i) const {
        const bool negative = m_digits.back() >> 31 != 0;
        return negative ? ~m_digits[i] + (i <= m_lowZeros ? 1 : 0) : m_digits[i];
    }

private:
    std::span<const std::uint32_t> m_digits;
    std::size_t m_lowZeros = 0;
};

} // namespace

// Every run's digits start at a multiple of 32 bits, so that two runs add digit by digit.
ExactSums::ExactSums(std::size_t count, int lowestBit, int endBit) : m_lowestBit(lowestBit & -digitBits) {
    m_width = (endBit + headroomBits - m_lowestBit + digitBits - 1) / digitBits;
    m_digits.resize(count * m_width);
}

int ExactSums::endBit() const {
    return m_lowestBit + static_cast<int>(m_width) * digitBits - headroomBits;
}

void ExactSums::add(std::size_t sum, std::uint64_t magnitude, int bit, bool negative) {
    const auto offset = static_cast<std::size_t>(bit - m_lowestBit);
    const std::size_t shift = offset % digitBits;
    const std::uint64_t upper = magnitude >> (digitBits - shift);
    const std::array<std::int64_t, 3> parts{static_cast<std::uint32_t>(magnitude << shift),
                                            static_cast<std::uint32_t>(upper),
                                            static_cast<std::uint32_t>(upper >> digitBits)};
    std::int64_t carry = 0;
    for (std::size_t i = 0, at = offset / digitBits; at < m_width && (i < parts.size() || carry != 0); ++i, ++at) {
        const std::int64_t part = i < parts.size() ? parts[i] : 0;
        std::uint32_t& digit = m_digits[sum * m_width + at];
        carry += digit + (negative ? -part : part);
        digit = static_cast<std::uint32_t>(carry);
        carry >>= digitBits;
    }
}

void ExactSums::addLimbs(std::size_t sum, std::span<const std::int64_t> limbs, int bit) {
    const auto offset = static_cast<std::size_t>(bit - m_lowestBit);
    const std::int64_t scale = std::int64_t{1} << offset % digitBits;
    __int128_t carry = 0;
    for (std::size_t i = 0, at = offset / digitBits; at < m_width; ++i, ++at) {
        std::uint32_t& digit = m_digits[sum * m_width + at];
        carry += digit + __int128_t{i < limbs.size() ? limbs[i] : 0} * scale;
        digit = static_cast<std::uint32_t>(carry);
        carry >>= digitBits;
    }
}

void ExactSums::add(std::size_t sum, const ExactSums& other, std::size_t otherSum) {
    const auto parts = other.digits(otherSum);
    const std::uint32_t signs = other.isNegative(otherSum) ? ~0U : 0U;
    std::uint64_t carry = 0;
    for (std::size_t i = 0, at = (other.m_lowestBit - m_lowestBit) / digitBits; at < m_width; ++i, ++at) {
        std::uint32_t& digit = m_digits[sum * m_width + at];
        carry += std::uint64_t{digit} + (i < parts.size() ? parts[i] : signs);
        digit = static_cast<std::uint32_t>(carry);
        carry >>= digitBits;
    }
}

std::vector<std::uint32_t> ExactSums::magnitude(std::size_t sum) const {
    const Magnitude all(digits(sum));
    std::vector<std::uint32_t> result(m_width);
    for (std::size_t i = 0; i < m_width; ++i)
        result[i] = all[i];
    return result;
}

double ExactSums::toDouble(std::size_t sum, int power) const {
    // Take the top 64 bits, and set the last if any bit below is set: converting that rounds as the whole would.
    const Magnitude all(digits(sum));
    std::size_t below = m_width - 2;
    while (below > 0 && all[below + 1] == 0)
        --below;
    std::uint64_t top = std::uint64_t{all[below + 1]} << digitBits | all[below];
    int exponent = m_lowestBit + static_cast<int>(below) * digitBits;
    if (below > 0) {
        const int spare = std::countl_zero(top);
        const std::uint64_t next = std::uint64_t{all[below - 1]} << spare;
        const bool inexact = static_cast<std::uint32_t>(next) != 0 || all.lowZeros() < below - 1;
        top = top << spare | next >> digitBits | (inexact ? 1 : 0);
        exponent -= spare;
    }
    return std::ldexp(isNegative(sum) ? -static_cast<double>(top) : static_cast<double>(top), exponent + power);
}

std::optional<std::int64_t> ExactSums::toSigned(std::size_t sum) const {
    const auto value = static_cast<std::int64_t>(lowTwoDigits(digits(sum)));
    const auto isSign = [&](std::uint32_t digit) { return digit == (value < 0 ? ~0U : 0U); };
    return std::ranges::all_of(digits(sum).subspan(2), isSign) ? std::optional(value) : std::nullopt;
}

std::optional<std::uint64_t> ExactSums::toUnsigned(std::size_t sum) const {
    return anyBitSet(digits(sum).subspan(2)) ? std::nullopt : std::optional(lowTwoDigits(digits(sum)));
}

ExactSums runningTotals(const ExactSums& sums) {
    ExactSums totals = sums;
    for (std::size_t sum = 1; sum < totals.size(); ++sum)
        totals.add(sum, totals, sum - 1);
    return totals;
}

double sampleDeviation(std::uint64_t count, const ExactSums& sums, const ExactSums& squares, std::size_t sum) {
    // n Σx² − (Σx)², by long multiplication.
    ExactSums spread(1, std::min(squares.lowestBit(), 2 * sums.lowestBit()),
                     std::max(squares.endBit(), 2 * sums.endBit()) + headroomBits);
    const auto addProduct = [&](std::span<const std::uint32_t> one, std::span<const std::uint32_t> other, int bit,
                                bool negative) {
        for (std::size_t i = 0; i < one.size(); ++i)
            for (std::size_t j = 0; one[i] != 0 && j < other.size(); ++j)
                spread.add(0, std::uint64_t{one[i]} * other[j], bit + static_cast<int>(i + j) * digitBits, negative);
    };
    const std::array countDigits{static_cast<std::uint32_t>(count), static_cast<std::uint32_t>(count >> digitBits)};
    const std::vector<std::uint32_t> total = sums.magnitude(sum);
    addProduct(countDigits, squares.magnitude(sum), squares.lowestBit(), false);
    addProduct(total, total, 2 * sums.lowestBit(), true);
    // The squares of doubles can lie outside a double's range.
    const double unscaled = spread.toDouble(0);
    const int power = unscaled > 0x1p900 ? -700 : (unscaled < 0x1p-900 ? 700 : 0);
    const double pairs = static_cast<double>(count) * static_cast<double>(count - 1);
    return std::ldexp(std::sqrt(spread.toDouble(0, 2 * power) / pairs), -power);
}

} // namespace seedbed
