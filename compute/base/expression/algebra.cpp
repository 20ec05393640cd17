#include "compute/base/expression/algebra.h"

namespace seedbed::expression {
namespace {

constexpr std::uint32_t floatSignBit = 0x80000000;

struct RealOperator {
    std::string_view symbol;
    shared::Opcode opcode;
    shared::Opcode ofDoubles;
    double (*inDouble)(double, double);
};

constexpr std::array realOperators{
    RealOperator{"+", shared::OpAdd, shared::OpAddDouble, [](double a, double b) { return a + b; }},
    RealOperator{"-", shared::OpSubtract, shared::OpSubtractDouble, [](double a, double b) { return a - b; }},
    RealOperator{"*", shared::OpMultiply, shared::OpMultiplyDouble, [](double a, double b) { return a * b; }},
    RealOperator{"/", shared::OpDivide, shared::OpDivideDouble, [](double a, double b) { return a / b; }},
    RealOperator{"%", shared::OpModulo, shared::OpModuloDouble, nullptr},
};

struct IntegerOperator {
    std::string_view symbol;
    shared::Opcode opcode;
    shared::Opcode overflows;
    Interval (*range)(Interval, Interval);
};

constexpr auto integerOperators = std::to_array<IntegerOperator>({
    {"+", shared::OpAddInteger, shared::OpSumOverflows, [](Interval a, Interval b) { return a + b; }},
    {"-", shared::OpSubtractInteger, shared::OpDifferenceOverflows, [](Interval a, Interval b) { return a - b; }},
    {"*", shared::OpMultiplyInteger, shared::OpProductOverflows, [](Interval a, Interval b) { return a * b; }},
    {"//", shared::OpDivideInteger, shared::OpQuotientOverflows, [](Interval a, Interval b) { return a / b; }},
});

/// A whole number is long if what it is made from is, unless its range rules that out.
Term withLengthOf(Term result, const Term& a, const Term& b) {
    result.isLong = (a.isLong || b.isLong) && !Interval{-(1 << 24), 1 << 24}.holds(result.range);
    return result;
}

} // namespace

Term Algebra::column(const Field& field) {
    if (field.constant)
        return real(*field.constant);
    const std::size_t input = findField(m_formula.inputs, field.name).value_or(m_formula.inputs.size());
    if (input == m_formula.inputs.size())
        m_formula.inputs.push_back(field);
    const shared::Opcode narrowLoad = field.type == ColumnType::Int32 ? shared::OpLoadSigned : shared::OpLoad;
    const Slot value =
        m_steps.add({.opcode = isWide(field.type) ? shared::OpLoadWide : narrowLoad, .immediate = input});
    const Slot missing =
        field.mayBeMissing ? m_steps.add({.opcode = shared::OpLoadMarks, .immediate = input}) : Slot::No;
    if (isInteger(field.type))
        return {.kind = Term::Kind::Integer,
                .value = value,
                .missing = missing,
                .range = Interval::of(field.type),
                .isLong = field.isLong};
    if (field.type == ColumnType::Flag)
        return flag(value, missing);
    if (field.type == ColumnType::Text)
        return {.kind = Term::Kind::Text, .value = value, .missing = missing, .dictionary = field.dictionary};
    Term term = field.type == ColumnType::Double
                    ? doubleIn(m_steps.choose(missing, m_steps.constant(DOUBLE_NAN), value))
                    : realIn(m_steps.choose(missing, m_steps.constant(QUIET_NAN_BITS), value));
    term.isAzimuth = field.isAzimuth;
    return term;
}

Term Algebra::integer(Int128 value) {
    return integerIn(m_steps.constant(static_cast<std::uint64_t>(value)), Slot::No, {value, value});
}

Term Algebra::real(double value) {
    const Slot rounded = m_steps.constant(shared::as_uint(static_cast<float>(value)));
    return {.kind = Term::Kind::Real, .value = rounded, .constant = value};
}

Term Algebra::text(const std::string& value) {
    return {.kind = Term::Kind::Text, .dictionary = std::make_shared<const Dictionary>(1, value)};
}

Term Algebra::integerIn(Slot value, Slot missing, Interval range) {
    const std::optional<std::uint64_t> bits = m_steps.constantIn(value);
    if (!bits || missing != Slot::No)
        return {Term::Kind::Integer, value, missing, range};
    const Int128 known = range.isSigned() ? Int128{static_cast<std::int64_t>(*bits)} : Int128{*bits};
    Term term{Term::Kind::Integer, value, missing, {known, known}, static_cast<double>(known)};
    term.isLong = term.isLargeConstant();
    return term;
}

Term Algebra::realIn(Slot value) {
    const std::optional<std::uint64_t> bits = m_steps.constantIn(value);
    return bits ? real(shared::as_float(*bits)) : Term{Term::Kind::Real, value};
}

Slot Algebra::asReal(const Term& a) {
    if (a.kind == Term::Kind::Real)
        return a.isDouble ? m_steps.add(shared::OpDoubleToReal, a.value) : a.value;
    return m_steps.choose(a.missing, m_steps.constant(QUIET_NAN_BITS), integerStep(shared::OpIntegerToReal, a, a));
}

Slot Algebra::integerStep(shared::Opcode opcode, const Term& a, const Term& b, Interval result) {
    const int signs = (a.range.isSigned() ? shared::FirstIsSigned : 0) |
                      (b.range.isSigned() ? shared::SecondIsSigned : 0) |
                      (result.isSigned() ? shared::ResultIsSigned : 0);
    return m_steps.add(opcode, a.value, b.value, signs);
}

Term Algebra::arithmetic(std::string_view symbol, const Term& a, const Term& b) {
    if (a.kind != Term::Kind::Real && b.kind != Term::Kind::Real && symbol != "/")
        return withLengthOf(integerArithmetic(symbol, a, b), a, b);
    const RealOperator& operation = *std::ranges::find(realOperators, symbol, &RealOperator::symbol);
    if (a.constant && b.constant && operation.inDouble)
        return real(operation.inDouble(*a.constant, *b.constant));
    const bool scales = symbol == "*" || symbol == "/";
    if (a.needsDouble() || b.needsDouble() || (!scales && (a.isLargeConstant() || b.isLargeConstant())))
        return doubleStep(operation.ofDoubles, a, b);
    return realFunction(operation.opcode, a, b);
}

Term Algebra::integerArithmetic(std::string_view symbol, const Term& a, const Term& b) {
    if (symbol == "%")
        return integerModulo(a, b);
    const Slot missing = m_steps.either(a.missing, b.missing);
    const Slot present = m_steps.opposite(missing);
    const IntegerOperator& operation = *std::ranges::find(integerOperators, symbol, &IntegerOperator::symbol);
    const Interval exact = operation.range(a.range, b.range);
    Term result = integerIn(integerStep(operation.opcode, a, b), missing, exact.fitted());
    if (!exact.fitted().holds(exact))
        result.overflows = m_steps.both(present, integerStep(operation.overflows, a, b, exact));
    if (symbol == "//" && b.range.holds({0, 0}))
        result.dividesByZero = m_steps.both(present, integerStep(shared::OpEqualInteger, b, integer(0)));
    return result;
}

Term Algebra::integerModulo(const Term& a, const Term& b) {
    const auto divisor = static_cast<std::uint64_t>(b.range.low);
    if (b.constant > 0 && std::has_single_bit(divisor))
        return integerIn(m_steps.add(shared::OpAnd, a.value, m_steps.constant(divisor - 1)), a.missing,
                         a.range % b.range);
    // The quotient and the product may wrap, but the remainder fits and so comes out right.
    const Term quotient = integerArithmetic("//", a, b);
    const Slot product = m_steps.add(shared::OpMultiplyInteger, quotient.value, b.value);
    Term remainder =
        integerIn(m_steps.add(shared::OpSubtractInteger, a.value, product), quotient.missing, a.range % b.range);
    remainder.dividesByZero = quotient.dividesByZero;
    return remainder;
}

Term Algebra::negative(const Term& a) {
    if (a.kind != Term::Kind::Real)
        return arithmetic("-", integer(0), a);
    if (a.isDouble)
        return doubleIn(m_steps.add(shared::OpXor, a.value, m_steps.constant(DOUBLE_SIGN)));
    return a.constant ? real(-*a.constant)
                      : realIn(m_steps.add(shared::OpXor, a.value, m_steps.constant(floatSignBit)));
}

Term Algebra::absolute(const Term& a) {
    if (a.kind == Term::Kind::Real && (a.isDouble || a.constant))
        return doubleIn(m_steps.add(shared::OpAnd, asDouble(a), m_steps.constant(~DOUBLE_SIGN)));
    if (a.kind == Term::Kind::Real)
        return realIn(m_steps.add(shared::OpAnd, a.value, m_steps.constant(floatSignBit - 1)));
    if (!a.range.isSigned())
        return withLengthOf(integerIn(a.value, a.missing, a.range), a, a);
    const Slot value = m_steps.choose(integerStep(shared::OpLessInteger, a, integer(0)), negative(a).value, a.value);
    return withLengthOf(integerIn(value, a.missing, {0, std::max(-a.range.low, a.range.high)}), a, a);
}

Term Algebra::extreme(shared::Opcode opcode, const Term& a, const Term& b) {
    if (a.kind == Term::Kind::Real || b.kind == Term::Kind::Real) {
        const bool wide = a.needsDouble() || b.needsDouble() || a.isLongConstant() || b.isLongConstant();
        return wide ? doubleExtreme(opcode, a, b) : realFunction(opcode, a, b);
    }
    const bool least = opcode == shared::OpMin;
    const auto pick = [&](Int128 x, Int128 y) { return least ? std::min(x, y) : std::max(x, y); };
    const Slot firstWins = least ? integerStep(shared::OpLessInteger, a, b) : integerStep(shared::OpLessInteger, b, a);
    const Interval range{pick(a.range.low, b.range.low), pick(a.range.high, b.range.high)};
    const Slot value = m_steps.choose(firstWins, a.value, b.value);
    return withLengthOf(integerIn(value, m_steps.either(a.missing, b.missing), range), a, b);
}

Term Algebra::rounded(shared::Opcode opcode, const Term& a) {
    if (a.kind != Term::Kind::Real)
        return withLengthOf(integerIn(a.value, a.missing, a.range), a, a);
    if (a.isDouble || a.isLargeConstant())
        return doubleRounded(opcode, a);
    const Slot value = m_steps.add(opcode, a.value);
    Term result =
        integerIn(m_steps.add(shared::OpRealToInteger, value), isMissing(a).value, Interval::of(ColumnType::Int64));
    result.overflows = m_steps.either(relateReals(Relation::Less, value, real(-0x1p63).value),
                                      relateReals(Relation::LessOrEqual, real(0x1p63).value, value));
    return result;
}

Term Algebra::realFunction(shared::Opcode opcode, const Term& a) {
    return a.needsDouble() ? doubleFunction(opcode, a) : realIn(m_steps.add(opcode, asReal(a)));
}

Term Algebra::realFunction(shared::Opcode opcode, const Term& a, const Term& b) {
    const Slot first = asReal(a);
    return realIn(m_steps.add(opcode, first, asReal(b)));
}

} // namespace seedbed::expression
