#include "compute/base/expression/algebra.h"

#include <algorithm>

namespace seedbed::expression {
namespace {

constexpr Int128 twoToThe(int exponent) {
    return Int128{1} << exponent;
}

Int128 saturatedProduct(Int128 a, Int128 b) {
    Int128 product = 0;
    if (__builtin_mul_overflow(a, b, &product))
        return (a < 0) == (b < 0) ? twoToThe(126) : -twoToThe(126);
    return product;
}

Int128 dividedDown(Int128 a, Int128 positive) {
    return a / positive - (a % positive < 0 ? 1 : 0);
}

} // namespace

Interval Interval::of(ColumnType type) {
    const int bits = type == ColumnType::Flag ? 1 : (isWide(type) ? 64 : 32);
    if (type == ColumnType::Int32 || type == ColumnType::Int64)
        return {-twoToThe(bits - 1), twoToThe(bits - 1) - 1};
    return {0, twoToThe(bits) - 1};
}

Interval Interval::fitted() const {
    const Interval room = of(isSigned() ? ColumnType::Int64 : ColumnType::UInt64);
    return {std::clamp(low, room.low, room.high), std::clamp(high, room.low, room.high)};
}

ColumnType Interval::narrowestType() const {
    if (isSigned())
        return of(ColumnType::Int32).holds(*this) ? ColumnType::Int32 : ColumnType::Int64;
    return of(ColumnType::UInt32).holds(*this) ? ColumnType::UInt32 : ColumnType::UInt64;
}

Interval operator+(Interval a, Interval b) {
    return {a.low + b.low, a.high + b.high};
}

Interval operator-(Interval a, Interval b) {
    return {a.low - b.high, a.high - b.low};
}

Interval operator*(Interval a, Interval b) {
    const auto [low, high] = std::minmax({saturatedProduct(a.low, b.low), saturatedProduct(a.low, b.high),
                                          saturatedProduct(a.high, b.low), saturatedProduct(a.high, b.high)});
    return {low, high};
}

Interval operator/(Interval a, Interval b) {
    if (b.high < 0)
        return (Interval{} - a) / (Interval{} - b);
    if (b.isSigned())
        return a * Interval{-1, 1};
    const Int128 least = std::max<Int128>(b.low, 1);
    const Int128 most = std::max<Int128>(b.high, 1);
    return {dividedDown(a.low, a.low < 0 ? least : most), dividedDown(a.high, a.high < 0 ? most : least)};
}

Interval operator%(Interval a, Interval b) {
    const Int128 high = std::max<Int128>(b.high - 1, 0);
    return {std::min<Int128>(b.low + 1, 0), a.isSigned() ? high : std::min(a.high, high)};
}

} // namespace seedbed::expression
