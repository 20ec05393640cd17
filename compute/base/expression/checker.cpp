#include "compute/base/expression/checker.h"

#include "compute/base/core/number_text.h"
#include "compute/base/core/suggestion.h"
#include "compute/base/core/text.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <charconv>
#include <numbers>
#include <utility>

namespace seedbed::expression {
namespace {

std::string_view kindOf(const Term& term) {
    constexpr std::array<std::string_view, 4> words{"yes/no", "a whole number", "a real", "text"};
    return words[static_cast<std::size_t>(term.kind)];
}

bool isComparison(std::string_view symbol) {
    return symbol.find_first_of("<>=") != std::string_view::npos;
}

} // namespace

bool hasPosition(const Scope& scope) {
    return findField(scope.columns, "x") && findField(scope.columns, "y") && findField(scope.columns, "z");
}

Checker::Checker(const Scope& scope, Formula& formula) : m_scope(scope), m_formula(formula), m_algebra(formula) {}

Term Checker::check(const Syntax& node) {
    if (++m_termCount > maxExpressionTerms)
        fail(node, fmt::format("More than {} terms", withCommas(maxExpressionTerms)),
             "Simplify it: a define counts in full each time it is used");
    if (!m_expansions.empty() && m_expansions.back().nesting + node.nesting > maxExpressionNesting)
        fail(node, fmt::format("More than {} levels of nesting", maxExpressionNesting),
             "Simplify it: each define adds a level");
    switch (node.kind) {
    case Syntax::Kind::Name:
        return checkName(node);
    case Syntax::Kind::Call:
        return guarded(checkCall(node), node);
    case Syntax::Kind::Operator:
        return guarded(checkOperator(node), node);
    case Syntax::Kind::Chain:
        return checkLogic(node);
    default:
        return checkLiteral(node);
    }
}

Term Checker::checkLiteral(const Syntax& node) {
    const char* first = node.word.data();
    const char* last = first + node.word.size();
    if (node.kind == Syntax::Kind::Text)
        return Algebra::text(node.word);
    if (node.kind == Syntax::Kind::Integer) {
        std::uint64_t value = 0;
        if (std::from_chars(first, last, value).ec != std::errc())
            fail(node, "A whole number past 64 bits", "Write it as a real, such as 2e19");
        return m_algebra.integer(value);
    }
    double value = 0;
    fast_float::from_chars(first, last, value);
    if (std::isinf(static_cast<float>(value)))
        fail(node, "A number past the largest real", "Keep it under 3.4e38, or write inf");
    return m_algebra.real(value);
}

Term Checker::checkName(const Syntax& node) {
    const std::string& name = node.word;
    if (const auto column = findField(m_scope.columns, name))
        return m_algebra.column(m_scope.columns[*column]);
    if (const auto define = m_scope.defines.find(name); define != m_scope.defines.end())
        return expandDefine(node, define->second);
    if ((name == "r" || name == "phi" || name == "eta") && hasPosition(m_scope))
        return checkPolar(node);
    if (name == "pi" || name == "inf")
        return m_algebra.real(name == "pi" ? std::numbers::pi : HUGE_VAL);
    if (const std::string word = lowerCase(name); word == "true" || word == "false")
        return Algebra::flag(word == "true" ? Slot::Yes : Slot::No);
    std::vector<std::string> names = namesIn(m_scope);
    std::ranges::transform(names, names.begin(), quotedName);
    fail(node, fmt::format("Unknown column \"{}\"", name),
         names.empty() ? "Use numbers alone here"
                       : suggestion(quotedName(name), names, "Choose from " + joined(names)));
}

Term Checker::expandDefine(const Syntax& node, const std::string& text) {
    if (const auto earlier = std::ranges::find(m_expansions, node.word, &Expansion::name);
        earlier != m_expansions.end()) {
        std::string cycle;
        for (auto step = earlier; step != m_expansions.end(); ++step)
            cycle += step->name + " → ";
        fail(node, fmt::format("A cycle of defines ({}{})", cycle, node.word), "Write one of them from columns alone");
    }
    const std::size_t nesting = (m_expansions.empty() ? 0 : m_expansions.back().nesting) + node.nesting + 1;
    ExpressionText source{"define." + node.word, text};
    Syntax tree;
    try {
        tree = parseExpression(source);
    } catch (const ExpressionError& error) {
        std::string_view fault = error.what();
        fault.remove_suffix(1);
        fail(node, fmt::format("The faulty define \"{}\" is named", node.word), fault);
    }
    m_expansions.push_back({node.word, std::move(source), node.span, nesting});
    Term term = check(tree);
    m_expansions.pop_back();
    return term;
}

Term Checker::checkPolar(const Syntax& node) {
    const auto fromBeam = [&](const char* name, float beam) {
        const Term position = checkNumber({.word = name, .span = node.span, .nesting = node.nesting});
        return beam == 0 ? position : m_algebra.arithmetic("-", position, m_algebra.real(beam));
    };
    const Term x = fromBeam("x", m_scope.beam.x);
    const Term y = fromBeam("y", m_scope.beam.y);
    if (node.word == "phi") {
        Term phi = m_algebra.realFunction(shared::OpAtan2, y, x);
        phi.isAzimuth = true;
        return phi;
    }
    const Term r = m_algebra.realFunction(shared::OpRadius, x, y);
    return node.word == "r" ? r : m_algebra.realFunction(shared::OpEta, r, fromBeam("z", 0));
}

Term Checker::checkOperator(const Syntax& node) {
    const std::string& symbol = node.word;
    if (symbol == "[")
        fail(node, "Misplaced list", "Put it after in, or use it as the edges of a key, as in bin(pt, [1, 2, 5])");
    const Syntax& first = node.operands.front();
    if (symbol == "and" || symbol == "or")
        return checkLogic(node);
    if (symbol == "not") {
        const Term operand = checkFlag(first);
        return Algebra::flag(m_algebra.isFalse(operand), operand.missing);
    }
    if (isComparison(symbol))
        return compare(symbol, check(first), first, node.operands.back());
    if (symbol == "in") {
        const Term value = check(first);
        Term found = Algebra::flag(Slot::No);
        for (const Syntax& entry : std::span(node.operands).subspan(1))
            found = m_algebra.disjunction(found, compare("==", value, first, entry));
        return found;
    }
    Term a = checkNumber(first);
    if (node.operands.size() == 1)
        return symbol == "-" ? m_algebra.negative(a) : a;
    const Term b = checkNumber(node.operands.back());
    if (symbol == "//" && (a.kind == Term::Kind::Real || b.kind == Term::Kind::Real))
        fail(node, "Whole division of a real", "Write floor(a / b)");
    return symbol == "**" ? m_algebra.power(a, b) : m_algebra.arithmetic(symbol, a, b);
}

Term Checker::checkLogic(const Syntax& node) {
    const Term left = checkFlag(node.operands.front());
    Steps& steps = m_formula.steps;
    const Slot decided = node.word == "or" ? left.value : m_algebra.isFalse(left);
    const Slot outer = std::exchange(m_reached, steps.both(m_reached, steps.opposite(decided)));
    Term right;
    if (node.kind == Syntax::Kind::Chain) {
        const Syntax& middle = node.operands.front().operands.back();
        right = compare(node.word, check(middle), middle, node.operands.back());
    } else {
        right = checkFlag(node.operands.back());
    }
    m_reached = outer;
    return node.word == "or" ? m_algebra.disjunction(left, right) : m_algebra.conjunction(left, right);
}

Term Checker::compare(std::string_view symbol, const Term& left, const Syntax& leftNode, const Syntax& rightNode) {
    // A file's True looks like text to whoever reads the file.
    if (const auto spelled = rightNode.kind == Syntax::Kind::Text ? parseFlag(rightNode.word) : std::nullopt;
        spelled && left.kind == Term::Kind::Flag)
        return m_algebra.comparison(symbol, left, Algebra::flag(*spelled ? Slot::Yes : Slot::No));
    const Term right = check(rightNode);
    if ((left.kind == Term::Kind::Text) != (right.kind == Term::Kind::Text))
        fail(rightNode, fmt::format("{} is {}, but is compared with {}", typed(leftNode), kindOf(left), kindOf(right)),
             "Compare text with 'text in quotes', and numbers with numbers");
    if (left.kind == Term::Kind::Text && symbol != "==" && symbol != "!=")
        fail(leftNode, fmt::format("{} is applied to text", symbol), "Compare text with ==, != or in");
    return m_algebra.comparison(symbol, left, right);
}

Term Checker::checkNumber(const Syntax& operand) {
    Term term = check(operand);
    if (term.kind == Term::Kind::Text)
        fail(operand, fmt::format("{} is text, but a number is needed", typed(operand)),
             "Text can only be grouped by, or compared with ==, != or in");
    return term;
}

Term Checker::checkFlag(const Syntax& operand) {
    Term term = check(operand);
    if (term.kind != Term::Kind::Flag)
        fail(operand, fmt::format("{} is {}, but yes/no is needed", typed(operand), kindOf(term)),
             "Compare it with something, using ==, < or in");
    return term;
}

/// Turns the ways that a node's own operation can fail into checks. One that fails in every row is an error at once.
Term Checker::guarded(Term term, const Syntax& node) {
    const auto guard = [&](Slot& fault, std::string_view what, std::string_view remedy) {
        const Slot fails = m_formula.steps.both(m_reached, std::exchange(fault, Slot::No));
        if (fails == Slot::Yes)
            fail(node, fmt::format("{} {}", typed(node), what), remedy);
        if (fails != Slot::No)
            m_formula.checks.push_back(blame(fails, node, fmt::format("{} {}", typed(node), what), remedy));
    };
    guard(term.dividesByZero, "divides by zero", "Change the divisor, or filter out the rows where it is 0");
    guard(term.overflows, "overflows 64 bits", "Filter out such rows, or keep the value a real, as in 1.0 * a * b");
    return term;
}

std::string_view Checker::typed(const Syntax& node) const {
    return (m_expansions.empty() ? m_formula.source : m_expansions.back().source).at(node.span);
}

Check Checker::blame(Slot fails, const Syntax& node, std::string cause, std::string_view remedy) const {
    if (m_expansions.empty())
        return {fails, node.span, std::move(cause), std::string(remedy)};
    return {fails, m_expansions.front().use, fmt::format("{} in define.{}, used", cause, m_expansions.back().name),
            std::string(remedy)};
}

void Checker::fail(const Syntax& node, std::string cause, std::string_view remedy) const {
    const Check fault = blame(Slot::Yes, node, std::move(cause), remedy);
    throw ExpressionError(m_formula.source, fault.span, fault.cause, fault.remedy);
}

} // namespace seedbed::expression
