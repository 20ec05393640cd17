#pragma once

#include "compute/base/expression/syntax.h"
#include "compute/base/table/table.h"
#include "kernels/base/core/polar.h"

#include <map>

namespace seedbed {

class Study;

namespace expression {
struct Formula;
}

/// What names mean. A name is a column, or else a define, or else r, phi or eta where x, y and z exist.
struct Scope {
    Schema columns;
    std::map<std::string, std::string, std::less<>> defines;
    shared::Beam beam{0, 0};
};

/// The columns, with the study's `define.*` and `input.beam`.
Scope scopeOf(Schema columns, const Study& study);

/// Every name that has a value in the scope, for completion.
std::vector<std::string> namesIn(const Scope& scope);
std::vector<std::string> functionNames();

/// An expression whose names and types have been checked. Copies are cheap.
class Expression {
public:
    /// Both throw ExpressionError.
    Expression(const Scope& scope, const ExpressionText& source);
    /// `part` is any node of the source's tree, such as the operand of `sum(…)`.
    Expression(const Scope& scope, const ExpressionText& source, const Syntax& part);

    /// The result, named as it was typed. Its type is the narrowest that is sure to hold it.
    const Field& field() const;
    /// The column's name, if the expression is only that and so needs no evaluating.
    const std::optional<std::string>& bareColumn() const;
    /// The value of a number that no column enters, such as `-pi / 2`. Unlike a column's, it is worked out in double.
    std::optional<double> constant() const;
    bool reads(std::string_view column) const;

    const expression::Formula& formula() const { return *m_formula; }

private:
    std::shared_ptr<const expression::Formula> m_formula;
};

/// A yes/no expression, or nothing if the text is blank. Throws ExpressionError.
std::optional<Expression> checkFilter(const Scope& scope, const ExpressionText& source);

} // namespace seedbed
