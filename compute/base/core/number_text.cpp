#include "compute/base/core/number_text.h"

#include "compute/base/core/text.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace seedbed {
namespace {

/// Removes the sign, and says whether it was a minus.
bool takeSign(std::string_view& text) {
    for (const std::string_view sign : {"-", "\u2212", "+"}) {
        if (text.starts_with(sign)) {
            text.remove_prefix(sign.size());
            return sign != "+";
        }
    }
    return false;
}

template <class T>
std::optional<T> parseFloating(std::string_view text, char decimalMark) {
    const bool negative = takeSign(text);
    T value = 0;
    const auto [end, error] =
        fast_float::from_chars_advanced(text.data(), text.data() + text.size(), value,
                                        fast_float::parse_options(fast_float::chars_format::general, decimalMark));
    if (error == std::errc::invalid_argument || end != text.data() + text.size() || text.starts_with('-'))
        return std::nullopt;
    return negative ? -value : value;
}

} // namespace

bool meansMissing(std::string_view text) {
    constexpr auto words = std::to_array<std::string_view>({"", "na", "n/a", "<na>", "nan", "-nan", "null", "none"});
    constexpr auto errors = std::to_array<std::string_view>(
        {"#n/a", "#na", "#nv", "#div/0!", "#name?", "#null!", "#num!", "#ref!", "#value!", "#wert!", "#zahl!"});
    if (text.starts_with('#'))
        return std::ranges::find(errors, lowerCase(text)) != errors.end();
    return text.size() <= 4 && std::ranges::find(words, lowerCase(text)) != words.end();
}

std::optional<bool> parseFlag(std::string_view text) {
    // Spreadsheets write these in their own language.
    constexpr auto words = std::to_array<std::string_view>(
        {"false", "true", "no", "yes", "falsch", "wahr", "faux", "vrai", "falso", "vero", "falso", "verdadero"});
    const auto* word = std::ranges::find(words, lowerCase(text));
    return word == words.end() ? std::nullopt : std::optional((word - words.begin()) % 2 == 1);
}

std::optional<float> parseReal(std::string_view text, char decimalMark) {
    return parseFloating<float>(text, decimalMark);
}

std::optional<double> parseDouble(std::string_view text, char decimalMark) {
    return parseFloating<double>(text, decimalMark);
}

std::optional<std::size_t> parseCount(std::string_view text) {
    std::size_t count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(count) : std::nullopt;
}

std::optional<SignedInteger> parseDigits(std::string_view text) {
    const bool negative = takeSign(text);
    const std::optional<std::size_t> magnitude = parseCount(text);
    if (!magnitude || (negative && *magnitude > 1ULL << 63))
        return std::nullopt;
    return SignedInteger{*magnitude, negative};
}

std::optional<SignedInteger> parseIntegerReal(std::string_view text, char decimalMark) {
    const std::optional<double> value = parseFloating<double>(text, decimalMark);
    // From 12 digits on, spreadsheets write a rounded number with an exponent.
    const bool rounded = text.find_first_of("eE") < 17;
    if (!value || *value != std::floor(*value) || std::abs(*value) >= (rounded ? 1e11 : 0x1p53))
        return std::nullopt;
    return SignedInteger{static_cast<std::uint64_t>(std::abs(*value)), *value < 0};
}

double asTyped(float value) {
    std::array<char, 32> text{};
    double typed = 0;
    std::from_chars(text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr, typed);
    return typed;
}

} // namespace seedbed
