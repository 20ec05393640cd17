// The functions that an expression can call.
#include "compute/base/core/suggestion.h"
#include "compute/base/core/text.h"
#include "compute/base/expression/checker.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

using expression::Algebra;
using expression::Term;

enum class Family { AngleDifference, Composed, Extreme, Missing, Rounding, Real };

struct Function {
    std::string_view name;
    std::string_view parameters;
    Family family = Family::Real;
    shared::Opcode opcode = shared::OpConstant;
    Term (Algebra::*compose)(const Term&) = nullptr;
};

constexpr auto functions = std::to_array<Function>({
    {"abs", "x", Family::Composed, {}, &Algebra::absolute},
    {"asinh", "x", Family::Composed, {}, &Algebra::inverseHyperbolicSine},
    {"atan2", "y, x", Family::Real, shared::OpAtan2},
    {"cos", "x", Family::Real, shared::OpCos},
    {"delta_phi", "a, b", Family::AngleDifference},
    {"double", "x", Family::Composed, {}, &Algebra::widened},
    {"exp", "x", Family::Real, shared::OpExp},
    {"floor", "x", Family::Rounding, shared::OpFloor},
    {"hypot", "x, y", Family::Real, shared::OpHypot},
    {"log", "x", Family::Real, shared::OpLog},
    {"log10", "x", Family::Composed, {}, &Algebra::decimalLogarithm},
    {"max", "a, b", Family::Extreme, shared::OpMax},
    {"min", "a, b", Family::Extreme, shared::OpMin},
    {"missing", "x", Family::Missing},
    {"round", "x", Family::Rounding, shared::OpRound},
    {"sin", "x", Family::Real, shared::OpSin},
    {"sinh", "x", Family::Composed, {}, &Algebra::hyperbolicSine},
    {"sqrt", "x", Family::Real, shared::OpSqrt},
    {"tan", "x", Family::Composed, {}, &Algebra::tangent},
});

} // namespace

std::vector<std::string> functionNames() {
    std::vector<std::string> names;
    names.reserve(functions.size());
    for (const Function& function : functions)
        names.emplace_back(function.name);
    return names;
}

expression::Term expression::Checker::checkCall(const Syntax& node) {
    const auto* function = std::ranges::find(functions, node.word, &Function::name);
    if (function == functions.end())
        fail(node, fmt::format("Unknown function \"{}\"", node.word),
             suggestion(node.word, functionNames(), "Choose from " + joined(functionNames())));
    const std::size_t given = node.operands.size();
    const std::size_t taken = std::ranges::count(function->parameters, ',') + 1;
    if (given < taken || (given > taken && function->family != Family::Extreme))
        fail(node, fmt::format("{} is given {}", node.word, counted(given, "argument")),
             fmt::format("Write {}({})", node.word, function->parameters));
    if (function->family == Family::Missing)
        return m_algebra.isMissing(check(node.operands.front()));
    Term value = checkNumber(node.operands.front());
    if (function->family == Family::Composed)
        return (m_algebra.*function->compose)(value);
    if (function->family == Family::AngleDifference)
        return m_algebra.angleDifference(value, checkNumber(node.operands.back()));
    if (function->family == Family::Rounding)
        return m_algebra.rounded(function->opcode, value);
    if (function->family == Family::Real)
        return taken == 1 ? m_algebra.realFunction(function->opcode, value)
                          : m_algebra.realFunction(function->opcode, value, checkNumber(node.operands.back()));
    for (const Syntax& operand : std::span(node.operands).subspan(1))
        value = m_algebra.extreme(function->opcode, value, checkNumber(operand));
    return value;
}

} // namespace seedbed
