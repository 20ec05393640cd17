#pragma once

#include "compute/base/expression/algebra.h"
#include "compute/base/expression/expression.h"

namespace seedbed::expression {

/// Looks up a tree's names and checks its types, writing the steps and checks of a formula as it goes.
class Checker {
public:
    /// The formula has its source.
    Checker(const Scope& scope, Formula& formula);

    /// Throws ExpressionError.
    Term check(const Syntax& node);

private:
    /// A define that is being written out.
    struct Expansion {
        std::string name;
        ExpressionText source;
        TextSpan use;
        std::size_t nesting = 0; ///< the levels around its text
    };

    Term checkLiteral(const Syntax& node);
    Term checkName(const Syntax& node);
    Term expandDefine(const Syntax& node, const std::string& text);
    Term checkPolar(const Syntax& node);
    Term checkCall(const Syntax& node);
    Term checkOperator(const Syntax& node);
    Term checkLogic(const Syntax& node);
    Term checkNumber(const Syntax& operand);
    Term checkFlag(const Syntax& operand);
    Term compare(std::string_view symbol, const Term& left, const Syntax& leftNode, const Syntax& rightNode);
    Term guarded(Term term, const Syntax& node);

    std::string_view typed(const Syntax& node) const;
    /// A fault inside a define is laid at the place where the define is used.
    Check blame(Slot fails, const Syntax& node, std::string cause, std::string_view remedy) const;
    [[noreturn]] void fail(const Syntax& node, std::string cause, std::string_view remedy) const;

    const Scope& m_scope;
    Formula& m_formula;
    Algebra m_algebra;
    std::vector<Expansion> m_expansions;
    std::size_t m_termCount = 0;
    Slot m_reached = Slot::Yes; ///< the rows that no `and` or `or` around the current node has decided
};

/// Whether the scope has the x, y and z that give r, phi and eta.
bool hasPosition(const Scope& scope);

} // namespace seedbed::expression
