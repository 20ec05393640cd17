// Numbers as files spell them, in any locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace seedbed {

/// It spans both 64-bit types.
struct SignedInteger {
    std::uint64_t magnitude = 0;
    bool negative = false;
};

/// Empty, a word such as NA or nan, or a spreadsheet's error such as #DIV/0!.
bool meansMissing(std::string_view text);

/// A word such as True or no, in any case.
std::optional<bool> parseFlag(std::string_view text);
std::optional<float> parseReal(std::string_view text, char decimalMark);
std::optional<double> parseDouble(std::string_view text, char decimalMark);
/// Digits alone.
std::optional<std::size_t> parseCount(std::string_view text);
/// Digits, with or without a sign.
std::optional<SignedInteger> parseDigits(std::string_view text);
/// A whole number that was saved as a real, such as 7.0 or 1e+05, unless that can have cost it digits.
std::optional<SignedInteger> parseIntegerReal(std::string_view text, char decimalMark);

/// What the float's shortest text reads as, which is the value that a user would type.
double asTyped(float value);

} // namespace seedbed
