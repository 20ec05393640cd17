// The operations of Algebra on numbers that need more digits than a float has.
#include "compute/base/expression/algebra.h"

#include <bit>
#include <numbers>

namespace seedbed::expression {

Term Algebra::doubleIn(Slot value) {
    const std::optional<std::uint64_t> bits = m_steps.constantIn(value);
    return bits ? real(std::bit_cast<double>(*bits)) : Term{.kind = Term::Kind::Real, .value = value, .isDouble = true};
}

Slot Algebra::asDouble(const Term& a) {
    if (a.constant)
        return m_steps.constant(std::bit_cast<std::uint64_t>(*a.constant));
    if (a.kind == Term::Kind::Real)
        return a.isDouble ? a.value : m_steps.add(shared::OpRealToDouble, a.value);
    return m_steps.choose(a.missing, m_steps.constant(DOUBLE_NAN), integerStep(shared::OpIntegerToDouble, a, a));
}

Term Algebra::doubleStep(shared::Opcode opcode, const Term& a, const Term& b) {
    const Slot first = asDouble(a);
    return doubleIn(m_steps.add(opcode, first, asDouble(b)));
}

Slot Algebra::relateDoubles(Relation relation, const Term& a, const Term& b) {
    const Slot first = asDouble(a);
    return relateReals(relation, m_steps.add(shared::OpDoubleMinusDouble, first, asDouble(b)), Slot::No);
}

Term Algebra::doubleExtreme(shared::Opcode opcode, const Term& a, const Term& b) {
    const Slot inOrder = opcode == shared::OpMin ? relateDoubles(Relation::LessOrEqual, a, b)
                                                 : relateDoubles(Relation::LessOrEqual, b, a);
    const Slot firstWins = m_steps.either(inOrder, isMissing(a).value);
    const Slot first = asDouble(a);
    return doubleIn(m_steps.choose(firstWins, first, asDouble(b)));
}

Term Algebra::doubleRounded(shared::Opcode opcode, const Term& a) {
    const Slot value =
        m_steps.add(opcode == shared::OpFloor ? shared::OpFloorDouble : shared::OpRoundDouble, asDouble(a));
    const Slot missing = isMissing(a).value;
    Term result = integerIn(m_steps.add(shared::OpDoubleToInteger, value), missing, Interval::of(ColumnType::Int64));
    const Slot tooLow = relateDoubles(Relation::Less, a, real(-0x1p63));
    result.overflows = m_steps.either(tooLow, relateDoubles(Relation::LessOrEqual, real(0x1p63), a));
    result.isLong = true;
    return result;
}

/// Only a root is a double. The others are floats, but take from the argument what narrowing it would lose.
Term Algebra::doubleFunction(shared::Opcode opcode, const Term& a) {
    if (opcode == shared::OpSqrt)
        return doubleIn(m_steps.add(shared::OpSqrtDouble, asDouble(a)));
    if (opcode == shared::OpLog)
        return realIn(m_steps.add(shared::OpLogDouble, asDouble(a)));
    if (opcode == shared::OpExp)
        return realIn(m_steps.add(opcode, asReal(a)));
    const Term turn = real(2 * std::numbers::pi);
    const Term turns = doubleIn(m_steps.add(shared::OpRoundDouble, arithmetic("/", a, turn).value));
    return realIn(m_steps.add(opcode, asReal(arithmetic("-", a, arithmetic("*", turns, turn)))));
}

} // namespace seedbed::expression
