// The functions of Algebra that have no instruction of their own. Most are series in 64 bits, rounded once to 32, so
// that a result which a float can hold, such as log10(1000), is exact.
#include "compute/base/expression/algebra.h"

#include <limits>
#include <numbers>

namespace seedbed::expression {
namespace {

/// Adding this to a double's bits doubles it.
constexpr std::uint64_t octaveInBits = std::uint64_t{1} << 52;

} // namespace

Term Algebra::doubleChoice(Slot flag, const Term& ifSet, const Term& ifClear) {
    const Slot first = asDouble(ifSet);
    return doubleIn(m_steps.choose(flag, first, asDouble(ifClear)));
}

/// The highest power comes first.
Term Algebra::doublePolynomial(std::span<const double> coefficients, const Term& x) {
    Term sum = real(coefficients.front());
    for (const double coefficient : coefficients.subspan(1))
        sum = doubleStep(shared::OpAddDouble, doubleStep(shared::OpMultiplyDouble, sum, x), real(coefficient));
    return sum;
}

/// Good to 11 digits. With a = 2^octaves m, and m between √½ and √2, log m is 2 atanh((m − 1) / (m + 1)).
Term Algebra::doubleLogarithm(const Term& a) {
    constexpr std::array atanhSeries{2.0 / 13, 2.0 / 11, 2.0 / 9, 2.0 / 7, 2.0 / 5, 2.0 / 3, 2.0};
    const Slot bits = asDouble(a);
    const Slot octave = m_steps.constant(octaveInBits);
    const Slot fromRoot = m_steps.add(shared::OpSubtractInteger, bits, asDouble(real(std::numbers::sqrt2 / 2)));
    const Slot octaves = m_steps.add(shared::OpDivideInteger, fromRoot, octave, shared::FirstIsSigned);
    const Term m =
        doubleIn(m_steps.add(shared::OpSubtractInteger, bits, m_steps.add(shared::OpMultiplyInteger, octaves, octave)));
    const Term below = arithmetic("-", m, real(1));
    const Term s = arithmetic("/", below, arithmetic("+", m, real(1)));
    const Term ofRest = arithmetic("*", s, doublePolynomial(atanhSeries, arithmetic("*", s, s)));
    const Term count = doubleIn(m_steps.add(shared::OpIntegerToDouble, octaves, octaves, shared::FirstIsSigned));
    const Term sum = arithmetic("+", ofRest, arithmetic("*", count, real(std::numbers::ln2)));

    const Slot isNormal = relateDoubles(Relation::LessOrEqual, real(std::numeric_limits<double>::min()), a);
    const Slot isFinite = relateDoubles(Relation::Less, a, real(HUGE_VAL));
    return doubleChoice(m_steps.both(isNormal, isFinite), sum, realIn(m_steps.add(shared::OpLogDouble, bits)));
}

/// Good to 11 digits, as far as a float reaches.
Term Algebra::doubleExponential(const Term& a) {
    constexpr std::array series{1.0 / 362880, 1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120,
                                1.0 / 24,     1.0 / 6,     1.0 / 2,    1.0,       1.0};
    constexpr double pastAnyFloat = 200;
    const Term bounded =
        doubleExtreme(shared::OpMin, doubleExtreme(shared::OpMax, a, real(-pastAnyFloat)), real(pastAnyFloat));
    const Slot octaves =
        m_steps.add(shared::OpRoundDouble, asDouble(arithmetic("*", bounded, real(std::numbers::log2e))));
    const Term rest = arithmetic("-", bounded, arithmetic("*", doubleIn(octaves), real(std::numbers::ln2)));
    const Slot count = m_steps.add(shared::OpDoubleToInteger, octaves);
    const Slot shift = m_steps.add(shared::OpMultiplyInteger, count, m_steps.constant(octaveInBits));
    const Term scale = doubleIn(m_steps.add(shared::OpAddInteger, shift, asDouble(real(1))));
    return arithmetic("*", doublePolynomial(series, rest), scale);
}

Term Algebra::repeatedProduct(const Term& base, int count) {
    Term product = base;
    for (int i = 1; i < count; ++i) {
        const Slot overflowed = product.overflows;
        product = arithmetic("*", product, base);
        product.overflows = m_steps.either(overflowed, product.overflows);
    }
    return product;
}

Term Algebra::realPower(const Term& base, const Term& exponent) {
    const Term x = widened(base);
    const Term y = widened(exponent);
    const Term logarithm = arithmetic("*", y, doubleLogarithm(absolute(x)));
    // That is NaN also for 0 ** 0 and 1 ** inf, which are 1.
    const Term size = doubleChoice(isMissing(logarithm).value, real(1), doubleExponential(logarithm));
    const Slot isOdd = relateDoubles(Relation::Equal, doubleStep(shared::OpModuloDouble, y, real(2)), real(1));
    const Slot sign = m_steps.add(shared::OpAnd, asDouble(x), m_steps.constant(DOUBLE_SIGN));
    const Slot signIfOdd = m_steps.choose(isOdd, sign, Slot::No);
    const Term result = doubleIn(m_steps.add(shared::OpXor, asDouble(size), signIfOdd));

    const Slot isFraction = relateDoubles(Relation::Less, doubleIn(m_steps.add(shared::OpFloorDouble, asDouble(y))), y);
    Slot undefined = m_steps.both(isFraction, relateDoubles(Relation::Less, x, real(0)));
    for (const Term& operand : {x, y})
        undefined = m_steps.either(undefined, isMissing(operand).value);
    return narrowed(doubleChoice(undefined, real(NAN), result));
}

Term Algebra::power(const Term& base, const Term& exponent) {
    constexpr double mostFactors = 64;
    const double n = exponent.constant.value_or(NAN);
    if (n == 0.5)
        return realFunction(shared::OpSqrt, base);
    if (n != std::floor(n) || n == 0 || std::abs(n) > mostFactors)
        return realPower(base, exponent);
    const bool staysWhole = base.kind != Term::Kind::Real && exponent.kind != Term::Kind::Real && n > 0;
    if (staysWhole || (n == 2 && base.kind == Term::Kind::Real))
        return n == 1 ? arithmetic("*", base, integer(1)) : repeatedProduct(base, static_cast<int>(n));
    const Term product = repeatedProduct(widened(base), static_cast<int>(std::abs(n)));
    const Term result = n < 0 ? arithmetic("/", real(1), product) : product;
    return base.constant || base.needsDouble() ? result : narrowed(result);
}

Term Algebra::decimalLogarithm(const Term& a) {
    return narrowed(arithmetic("*", doubleLogarithm(a), real(std::numbers::log10e)));
}

Term Algebra::hyperbolicSine(const Term& a) {
    constexpr double linearBelow = 1e-4; // where the difference would cancel
    const Term x = widened(a);
    const Term growing = doubleExponential(x);
    const Term half = arithmetic("*", arithmetic("-", growing, arithmetic("/", real(1), growing)), real(0.5));
    return narrowed(doubleChoice(relateDoubles(Relation::Less, absolute(x), real(linearBelow)), x, half));
}

Term Algebra::tangent(const Term& a) {
    const Term sine = realFunction(shared::OpSin, a);
    return realFunction(shared::OpDivide, sine, realFunction(shared::OpCos, a));
}

Term Algebra::angleDifference(const Term& a, const Term& b) {
    const Term turn = real(2 * std::numbers::pi);
    const Term difference = doubleStep(shared::OpSubtractDouble, a, b);
    const Term turns = doubleIn(m_steps.add(shared::OpRoundDouble, asDouble(arithmetic("/", difference, turn))));
    return narrowed(arithmetic("-", difference, arithmetic("*", turns, turn)));
}

} // namespace seedbed::expression
