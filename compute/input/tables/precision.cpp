#include "compute/input/tables/precision.h"

#include "compute/base/core/number_text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

namespace seedbed {
namespace {

constexpr std::size_t sampledRuns = 64;
constexpr std::size_t sampledRunLength = 16;
/// The rounding error that is borne, as a share of the spread: where it changes written digits, and where it does not.
constexpr double borneLoss = 0x1p-18;
constexpr double borneNoise = 0x1p-10;

double floatErrorOf(double value) {
    return std::abs(static_cast<float>(value) - value);
}

/// Whether the nearest float prints as the value does, with as many digits.
bool floatKeepsDigits(double value) {
    std::array<char, 32> text{};
    const char* end = std::to_chars(text.begin(), text.end(), std::abs(value), std::chars_format::scientific).ptr;
    const char* mark = std::ranges::find(text, 'e');
    int exponent = 0;
    std::from_chars(mark + (mark[1] == '+' ? 2 : 1), end, exponent);
    const auto decimals = std::max<std::ptrdiff_t>(mark - text.data() - 2, 0);
    return floatErrorOf(value) <= 0.5 * std::pow(10.0, exponent - decimals);
}

bool anyOutgrowsFloat(std::span<const double> values) {
    double held = 0; // a placeholder such as 1e30 may fill the column
    for (const double value : values) {
        const double size = std::abs(value);
        const bool ordinary = size < 0x1p24 && (size >= std::numeric_limits<float>::min() || size == 0);
        if (ordinary || size == held || !(floatErrorOf(value) > 0))
            continue;
        if ((size > 1 && size < 0x1p53) || !floatKeepsDigits(value))
            return true;
        held = size;
    }
    return false;
}

/// The next few values from `row` on, rising and each once. It steps past them.
std::vector<double> takeRun(std::span<const double> values, std::size_t& row) {
    std::vector<double> run;
    for (; row < values.size() && run.size() < sampledRunLength; ++row)
        if (std::isfinite(values[row]) && (run.empty() || values[row] != run.back()))
            run.push_back(values[row]);
    std::ranges::sort(run);
    run.erase(std::unique(run.begin(), run.end()), run.end());
    return run;
}

bool isBlurred(double value, double spread) {
    const double error = floatErrorOf(value);
    return error > borneNoise * spread || (error > borneLoss * spread && !floatKeepsDigits(value));
}

/// The spread is taken from the gaps among nearby rows. The whole range would be misled by a placeholder, or by
/// events that lie far apart.
bool isTooCloseForFloats(std::span<const double> values) {
    std::size_t gaps = 0;
    std::size_t blurred = 0;
    for (std::size_t i = 1, row = 0; row < values.size(); row = std::max(row, values.size() * i++ / sampledRuns)) {
        const std::vector<double> run = takeRun(values, row);
        if (gaps == 0 && run.size() == 1) // a constant, which other files may differ from by little
            return !floatKeepsDigits(run.front());
        for (std::size_t next = 1; next < run.size(); ++next, ++gaps) {
            const double spread = (run[next] - run[next - 1]) * static_cast<double>(run.size() - 1);
            blurred += isBlurred(run[next - 1], spread) || isBlurred(run[next], spread) ? 1 : 0;
        }
    }
    return 3 * blurred > gaps;
}

double asPrinted(double real) {
    const bool isExact = std::abs(real) >= 0x1p24 && std::abs(real) < 0x1p53;
    return isExact ? real : asTyped(static_cast<float>(real));
}

} // namespace

bool needsDouble(std::span<const double> values) {
    return anyOutgrowsFloat(values) || isTooCloseForFloats(values);
}

Column toDoubles(const Column& column) {
    if (column.type() == ColumnType::Double)
        return column;
    std::vector<double> values = column.numbers();
    if (column.type() == ColumnType::Real)
        std::ranges::transform(values, values.begin(), asPrinted);
    return values;
}

bool fitsSignificand(std::uint64_t magnitude, int bits) {
    return magnitude == 0 || magnitude >> std::countr_zero(magnitude) >> bits == 0;
}

} // namespace seedbed
