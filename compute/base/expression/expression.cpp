#include "compute/base/expression/expression.h"

#include "compute/base/core/text.h"
#include "compute/base/expression/checker.h"
#include "compute/base/expression/settings.h"
#include "compute/base/settings/input_settings.h"
#include "compute/base/settings/study.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

ColumnType columnTypeOf(const expression::Term& term) {
    using Kind = expression::Term::Kind;
    if (term.kind == Kind::Integer)
        return term.range.narrowestType();
    if (term.kind == Kind::Real)
        return term.isDouble || term.isLongConstant() ? ColumnType::Double : ColumnType::Real;
    return term.kind == Kind::Flag ? ColumnType::Flag : ColumnType::Text;
}

/// What is stored for a term: one kind of NaN, and 0 for any other missing value.
expression::Slot storedValueOf(const expression::Term& term, expression::Formula& formula) {
    expression::Steps& steps = formula.steps;
    if (formula.field.type == ColumnType::Real)
        return steps.add(shared::OpCanonical, term.value);
    if (formula.field.type != ColumnType::Double)
        return steps.choose(term.missing, expression::Slot::No, term.value);
    expression::Algebra algebra(formula);
    const expression::Slot missing = algebra.isMissing(term).value;
    const expression::Slot value = algebra.asDouble(term);
    return steps.choose(missing, steps.constant(DOUBLE_NAN), value);
}

std::shared_ptr<const expression::Formula> formulaOf(const Scope& scope, const ExpressionText& source,
                                                     const Syntax& part) {
    using expression::Slot;
    const auto formula = std::make_shared<expression::Formula>();
    formula->source = source;
    const expression::Term term = expression::Checker(scope, *formula).check(part);
    const ColumnType type = columnTypeOf(term);
    formula->field = {.name = std::string(source.at(part.span)),
                      .type = type,
                      .mayBeMissing = term.missing != Slot::No,
                      .dictionary = term.dictionary,
                      .isLong = term.isLong,
                      .isAzimuth = term.isAzimuth,
                      .constant = isReal(type) ? term.constant : std::nullopt};
    formula->constant = term.constant;
    formula->missing = term.missing;
    formula->value = storedValueOf(term, *formula);
    if (const auto column = findField(scope.columns, part.word); column && part.kind == Syntax::Kind::Name) {
        const Field& stored = scope.columns[*column];
        if (stored.type == type && stored.mayBeMissing == formula->field.mayBeMissing)
            formula->bareColumn = part.word;
    }
    return formula;
}

} // namespace

Scope scopeOf(Schema columns, const Study& study) {
    Scope scope{std::move(columns)};
    for (const auto& [name, text] : study.family(settings::defines))
        scope.defines.emplace(name, std::get<std::string>(text));
    const std::vector<double> beam = study[settings::inputBeam];
    scope.beam = {static_cast<float>(beam[0]), static_cast<float>(beam[1])};
    return scope;
}

std::vector<std::string> namesIn(const Scope& scope) {
    std::vector<std::string> names;
    for (const Field& field : scope.columns)
        addIfNew(names, field.name);
    if (expression::hasPosition(scope))
        for (const char* name : {"r", "phi", "eta"})
            addIfNew(names, name);
    for (const auto& [name, text] : scope.defines)
        if (!name.starts_with('(')) // the program's own
            addIfNew(names, name);
    return names;
}

Expression::Expression(const Scope& scope, const ExpressionText& source)
    : Expression(scope, source, parseExpression(source)) {}

Expression::Expression(const Scope& scope, const ExpressionText& source, const Syntax& part)
    : m_formula(formulaOf(scope, source, part)) {}

const Field& Expression::field() const {
    return m_formula->field;
}

const std::optional<std::string>& Expression::bareColumn() const {
    return m_formula->bareColumn;
}

std::optional<double> Expression::constant() const {
    return m_formula->constant;
}

bool Expression::reads(std::string_view column) const {
    return findField(m_formula->inputs, column).has_value();
}

std::optional<Expression> checkFilter(const Scope& scope, const ExpressionText& source) {
    if (trimmed(source.text).empty())
        return std::nullopt;
    const Syntax tree = parseExpression(source);
    Expression filter(scope, source, tree);
    if (filter.field().type != ColumnType::Flag)
        throw ExpressionError(source, tree.span,
                              fmt::format("A filter must be yes/no, not the {}", describe(filter.field().type)),
                              "Compare it with something, using ==, < or in");
    return filter;
}

} // namespace seedbed
