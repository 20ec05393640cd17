#pragma once

#include "compute/base/core/error.h"
#include "compute/base/core/problem.h"

#include <vector>

namespace seedbed {

constexpr std::size_t maxExpressionBytes = 2000;
/// Brackets, calls, signs and defines inside one another.
constexpr std::size_t maxExpressionNesting = 32;
/// Names, numbers and operations, once the defines are written out.
constexpr std::size_t maxExpressionTerms = 4000;

/// An expression as the user typed it, and the setting that holds it.
struct ExpressionText {
    std::string key;
    std::string text;
    std::size_t item = 0; ///< which entry, where the setting is a list

    std::string_view at(const TextSpan& span) const { return std::string_view(text).substr(span.first, span.length); }
};

/// A fault in an expression, or in a row that it was evaluated on.
class ExpressionError : public Error {
public:
    /// Pass the cause and the remedy without their full stops. The message adds where the span starts.
    ExpressionError(const ExpressionText& source, TextSpan span, std::string_view cause, std::string_view remedy);
    explicit ExpressionError(Problem problem);

    const Problem& problem() const { return m_problem; }

private:
    Problem m_problem;
};

/// A node of an expression's tree. Names and functions are not looked up yet, so `sum(x)` is a Call like any other.
struct Syntax {
    enum class Kind {
        Integer,  ///< `word` is the digits
        Real,     ///< `word` is the number as typed
        Text,     ///< `word` is what stood between the quotes
        Name,     ///< `word` is the name, without backticks
        Call,     ///< `word` is the function
        Operator, ///< `word` is its symbol, or "and", "or", "not" or "in"; "[" for a list
        Chain,    ///< as Operator, for the later comparisons of `a < b < c`
    };

    Kind kind = Kind::Name;
    std::string word;
    std::vector<Syntax> operands;
    TextSpan span;           ///< with the operands
    std::size_t nesting = 0; ///< the levels around it
};

/// Throws ExpressionError.
Syntax parseExpression(const ExpressionText& source);

/// A column's name as an expression must spell it: in backticks, unless it is a plain word.
std::string quotedName(std::string_view name);

} // namespace seedbed
