#pragma once

#include "compute/base/expression/formula.h"
#include "compute/base/table/column.h"

namespace seedbed::expression {

__extension__ using Int128 = __int128;

/// Bounds on a whole number. They decide its type, and which operations on it need no check for overflow.
struct Interval {
    Int128 low = 0;
    Int128 high = 0;

    /// All that a whole or yes/no column can hold.
    static Interval of(ColumnType type);

    bool isSigned() const { return low < 0; }
    bool holds(Interval other) const { return low <= other.low && other.high <= high; }
    /// The part that fits in 64 bits: signed ones if it may be negative, else unsigned.
    Interval fitted() const;
    ColumnType narrowestType() const;
};

Interval operator+(Interval a, Interval b);
Interval operator-(Interval a, Interval b);
Interval operator*(Interval a, Interval b);
/// Rounded down, and leaving out a divisor of 0.
Interval operator/(Interval a, Interval b);
/// With the divisor's sign.
Interval operator%(Interval a, Interval b);

/// A typed value, as the steps that compute it.
struct Term {
    enum class Kind { Flag, Integer, Real, Text };

    Kind kind = Kind::Flag;
    Slot value = Slot::No;   ///< 0 for a missing flag
    Slot missing = Slot::No; ///< a real is NaN instead
    Interval range{0, 1};
    std::optional<double> constant; ///< before it is rounded to a float
    std::shared_ptr<const Dictionary> dictionary;

    // Flags for the rows where the operation that made this term fails.
    Slot overflows = Slot::No;
    Slot dividesByZero = Slot::No;

    bool isDouble = false;  ///< a real whose `value` has 64 bits; never a constant
    bool isLong = false;    ///< see Field
    bool isAzimuth = false; ///< no operation passes this on

    /// Whether it is a real, or a long whole number, that changes from row to row and would lose digits in a float.
    bool needsDouble() const { return !constant && (isDouble || isLong); }
    /// A constant so large that a float has no digits to spare for what is added to it.
    bool isLargeConstant() const { return constant && std::isfinite(*constant) && std::abs(*constant) >= 0x1p24; }
    /// One of those that a float would round by whole units, and a double would not. No file's value is rounded so.
    bool isLongConstant() const {
        return isLargeConstant() && std::abs(*constant) < 0x1p53 && static_cast<float>(*constant) != *constant;
    }
};

/// The meaning of each operation for each type, written as steps of a formula. The caller has checked the types.
/// A flag serves as the whole number 0 or 1.
class Algebra {
public:
    explicit Algebra(Formula& formula) : m_formula(formula), m_steps(formula.steps) {}

    Term column(const Field& field);
    Term integer(Int128 value);
    Term real(double value);
    static Term text(const std::string& value);
    static Term flag(Slot value, Slot missing = Slot::No) { return {Term::Kind::Flag, value, missing}; }

    /// `symbol` is + - * / // or %.
    Term arithmetic(std::string_view symbol, const Term& a, const Term& b);
    Term negative(const Term& a);
    Term absolute(const Term& a);
    /// OpMin or OpMax.
    Term extreme(shared::Opcode opcode, const Term& a, const Term& b);
    /// OpFloor or OpRound.
    Term rounded(shared::Opcode opcode, const Term& a);
    Term realFunction(shared::Opcode opcode, const Term& a);
    Term realFunction(shared::Opcode opcode, const Term& a, const Term& b);
    /// A number as a double's bits.
    Slot asDouble(const Term& a);

    Term power(const Term& base, const Term& exponent);
    Term widened(const Term& a) { return doubleIn(asDouble(a)); }
    Term decimalLogarithm(const Term& a);
    Term hyperbolicSine(const Term& a);
    Term inverseHyperbolicSine(const Term& a) { return realFunction(shared::OpEta, real(1), a); }
    Term tangent(const Term& a);
    /// From −π to π.
    Term angleDifference(const Term& a, const Term& b);

    /// `symbol` is < <= > >= == or !=. Only the last holds for a missing value.
    Term comparison(std::string_view symbol, const Term& a, const Term& b);
    Term isMissing(const Term& a);
    Slot isFalse(const Term& a) { return m_steps.opposite(m_steps.either(a.value, a.missing)); }
    /// These are missing only where the answer depends on a missing operand.
    Term conjunction(const Term& a, const Term& b);
    Term disjunction(const Term& a, const Term& b);

private:
    enum class Relation { Less, LessOrEqual, Equal };

    Term integerIn(Slot value, Slot missing, Interval range);
    Term realIn(Slot value);
    Slot asReal(const Term& a);
    Term integerArithmetic(std::string_view symbol, const Term& a, const Term& b);
    Term integerModulo(const Term& a, const Term& b);
    Slot integerStep(shared::Opcode opcode, const Term& a, const Term& b, Interval result = {});

    Term doubleIn(Slot value);
    Term doubleStep(shared::Opcode opcode, const Term& a, const Term& b);
    Term doubleExtreme(shared::Opcode opcode, const Term& a, const Term& b);
    Term doubleRounded(shared::Opcode opcode, const Term& a);
    Term doubleFunction(shared::Opcode opcode, const Term& a);

    Term narrowed(const Term& a) { return realIn(asReal(a)); }
    Term doubleChoice(Slot flag, const Term& ifSet, const Term& ifClear);
    Term doublePolynomial(std::span<const double> coefficients, const Term& x);
    Term doubleLogarithm(const Term& a);
    Term doubleExponential(const Term& a);
    Term repeatedProduct(const Term& base, int count);
    Term realPower(const Term& base, const Term& exponent);

    Slot relate(Relation relation, const Term& a, const Term& b);
    Slot relateReals(Relation relation, Slot a, Slot b);
    Slot relateDoubles(Relation relation, const Term& a, const Term& b);
    Slot relateMixed(Relation relation, const Term& a, const Term& b);
    Slot sameText(const Term& a, const Term& b);

    Formula& m_formula;
    Steps& m_steps;
};

} // namespace seedbed::expression
