// The operations of Algebra that give flags.
#include "compute/base/expression/algebra.h"

namespace seedbed::expression {

Term Algebra::comparison(std::string_view symbol, const Term& a, const Term& b) {
    const Relation order = symbol.size() == 1 ? Relation::Less : Relation::LessOrEqual;
    const Relation relation = symbol == "==" || symbol == "!=" ? Relation::Equal : order;
    const Slot related = symbol.starts_with('>') ? relate(relation, b, a) : relate(relation, a, b);
    const Slot holds = m_steps.both(related, m_steps.opposite(m_steps.either(a.missing, b.missing)));
    return flag(symbol == "!=" ? m_steps.opposite(holds) : holds);
}

Slot Algebra::relate(Relation relation, const Term& a, const Term& b) {
    if (a.kind == Term::Kind::Text)
        return sameText(a, b);
    if (a.kind == Term::Kind::Real && b.kind == Term::Kind::Real) {
        const bool wide = a.isDouble || b.isDouble || a.isLongConstant() || b.isLongConstant();
        return wide ? relateDoubles(relation, a, b) : relateReals(relation, a.value, b.value);
    }
    if (a.kind == Term::Kind::Real || b.kind == Term::Kind::Real)
        return relateMixed(relation, a, b);
    if (relation == Relation::LessOrEqual)
        return m_steps.opposite(integerStep(shared::OpLessInteger, b, a));
    return integerStep(relation == Relation::Less ? shared::OpLessInteger : shared::OpEqualInteger, a, b);
}

Slot Algebra::relateReals(Relation relation, Slot a, Slot b) {
    constexpr std::array opcodes{shared::OpLess, shared::OpLessOrEqual, shared::OpEqual};
    return m_steps.add(opcodes[static_cast<std::size_t>(relation)], a, b);
}

/// A whole number against a real. A constant takes the type of the other side, and all else compares exactly.
Slot Algebra::relateMixed(Relation relation, const Term& a, const Term& b) {
    const bool integerFirst = b.kind == Term::Kind::Real;
    const Term& wholeSide = integerFirst ? a : b;
    const Term& realSide = integerFirst ? b : a;
    if (const double bound = realSide.constant.value_or(NAN); bound >= -0x1p63 && bound < 0x1p64) {
        if (relation == Relation::Equal && bound != std::floor(bound))
            return Slot::No;
        const bool up = (relation == Relation::Less) == integerFirst;
        const Term nearest = integer(static_cast<Int128>(up ? std::ceil(bound) : std::floor(bound)));
        return integerFirst ? relate(relation, a, nearest) : relate(relation, nearest, b);
    }
    if (wholeSide.constant && !realSide.constant) {
        const bool wide = realSide.isDouble || wholeSide.isLongConstant();
        return wide ? relateDoubles(relation, a, b) : relateReals(relation, asReal(a), asReal(b));
    }
    // A constant that got here is NaN or lies past every whole number, but might not once it is rounded to a float.
    const Term limit = realSide.constant ? real(*realSide.constant * 2) : realSide;
    const Slot difference =
        integerStep(limit.isDouble ? shared::OpIntegerMinusDouble : shared::OpIntegerMinusReal, wholeSide, limit);
    return integerFirst ? relateReals(relation, difference, Slot::No) : relateReals(relation, Slot::No, difference);
}

Slot Algebra::sameText(const Term& a, const Term& b) {
    if (a.dictionary == b.dictionary)
        return m_steps.add(shared::OpEqualInteger, a.value, b.value);
    if (a.dictionary->size() < b.dictionary->size())
        return sameText(b, a);
    const auto codeInFirst = [&](const std::string& word) -> std::uint32_t {
        const auto found = std::ranges::lower_bound(*a.dictionary, word);
        return found != a.dictionary->end() && *found == word ? found - a.dictionary->begin() : a.dictionary->size();
    };
    if (b.dictionary->size() <= 1) {
        const std::uint32_t code = b.dictionary->empty() ? 0 : codeInFirst(b.dictionary->front());
        return m_steps.add(shared::OpEqualInteger, a.value, m_steps.constant(code));
    }
    const Slot translated = m_steps.add(shared::OpLookUp, b.value, Slot::Unused, m_formula.lookUps.size());
    std::ranges::transform(*b.dictionary, std::back_inserter(m_formula.lookUps), codeInFirst);
    return m_steps.add(shared::OpEqualInteger, a.value, translated);
}

Term Algebra::isMissing(const Term& a) {
    return flag(a.kind == Term::Kind::Real ? m_steps.opposite(relate(Relation::Equal, a, a)) : a.missing);
}

Term Algebra::conjunction(const Term& a, const Term& b) {
    const Slot decided = m_steps.either(isFalse(a), isFalse(b));
    return flag(m_steps.both(a.value, b.value),
                m_steps.both(m_steps.either(a.missing, b.missing), m_steps.opposite(decided)));
}

Term Algebra::disjunction(const Term& a, const Term& b) {
    const Slot value = m_steps.either(a.value, b.value);
    return flag(value, m_steps.both(m_steps.either(a.missing, b.missing), m_steps.opposite(value)));
}

} // namespace seedbed::expression
