#include "compute/input/columns/pdg_codes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace seedbed {
namespace {

constexpr std::int64_t firstNucleus = 1'000'000'000, pastNuclei = 1'100'000'000; // 10LZZZAAAI

/// Charges here are in thirds of e.
int thirdsOfQuark(std::int64_t flavour) {
    return flavour % 2 == 0 ? 2 : -1;
}

std::optional<int> thirdsOfElementary(std::int64_t code) {
    if (code >= 1 && code <= 8)
        return thirdsOfQuark(code);
    if (code >= 11 && code <= 18)
        return code % 2 == 0 ? 0 : -3;
    if (code == 24 || code == 34 || code == 37)
        return 3;
    return code >= 21 && code <= 39 ? std::optional(0) : std::nullopt;
}

std::optional<int> thirdsOfParticle(std::int64_t code) {
    if (code >= firstNucleus)
        return code < pastNuclei ? std::optional<int>(3 * (code / 10'000 % 1000)) : std::nullopt;
    const std::int64_t first = code / 1000 % 10, second = code / 100 % 10, third = code / 10 % 10;
    if (first == 0 && second == 0) // or its supersymmetric or excited partner
        return thirdsOfElementary(code % 100);
    if (second == 0 || std::max({first, second, third}) == 9)
        return std::nullopt;
    if (first != 0) // a baryon or a diquark
        return thirdsOfQuark(first) + thirdsOfQuark(second) + (third == 0 ? 0 : thirdsOfQuark(third));
    if (third == 0)
        return std::nullopt;
    // In a meson with a positive code, the heavier of the two is a quark if of up type, and else an antiquark.
    const int thirds = thirdsOfQuark(second) - thirdsOfQuark(third);
    return second % 2 == 0 ? thirds : -thirds;
}

/// 0, which is no code, for a value that cannot be one.
std::int64_t pdgCodeAt(const Column& column, std::size_t row) {
    const double value = column.type() == ColumnType::Text ? 0 : column.number(row);
    return std::abs(value) < pastNuclei && value == std::floor(value) ? static_cast<std::int64_t>(value) : 0;
}

} // namespace

std::optional<float> chargeOfPdgCode(std::int64_t code) {
    const std::optional<int> thirds = thirdsOfParticle(std::abs(code));
    return thirds ? std::optional(static_cast<float>(code < 0 ? -*thirds : *thirds) / 3) : std::nullopt;
}

std::vector<float> chargesOfPdgCodes(const Column& codes) {
    std::vector<float> charges(codes.size());
    for (std::size_t row = 0; row < charges.size(); ++row)
        charges[row] = chargeOfPdgCode(pdgCodeAt(codes, row)).value_or(std::numeric_limits<float>::quiet_NaN());
    return charges;
}

bool looksLikePdgCodes(const Column& column) {
    constexpr std::array<std::int64_t, 10> common{11, 13, 22, 111, 130, 211, 310, 321, 2112, 2212};
    std::size_t count = 0;
    for (std::size_t row = 0; row < column.size(); ++row)
        if (const std::int64_t code = std::abs(pdgCodeAt(column, row));
            code > firstNucleus || std::ranges::binary_search(common, code))
            ++count;
    return 2 * count > column.size();
}

} // namespace seedbed
