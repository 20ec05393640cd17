// Numbers as files spell them, in any locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace seedbed {

/// It spans both 64-bit types.
struct WholeNumber {
    std::uint64_t magnitude = 0;
    bool negative = false;
};

/// Empty, or a word such as NA or nan.
bool meansMissing(std::string_view text);

std::optional<float> parseReal(std::string_view text, char decimalMark);
/// Digits, with or without a sign.
std::optional<WholeNumber> parseDigits(std::string_view text);
/// A whole number that was saved as a real, such as 7.0 or 1e+05, unless that can have cost it digits.
std::optional<WholeNumber> parseWholeReal(std::string_view text, char decimalMark);

} // namespace seedbed
