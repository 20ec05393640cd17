#pragma once

#include "compute/stages/fold/plan.h"

namespace seedbed {

/// One key or value as it was typed. Whatever refuses a part of it throws ExpressionError.
struct FoldEntry {
    const Scope& scope;
    ExpressionText source;

    [[noreturn]] void refuse(const Syntax& part, std::string_view cause, std::string_view remedy) const {
        throw ExpressionError(source, part.span, cause, remedy);
    }
    /// `form` shows how the call is written.
    void requireOperands(const Syntax& call, std::size_t count, std::string_view form) const;
    /// The argument of `function`, which takes no text.
    Expression numeric(const Syntax& part, std::string_view function) const;
    double constant(const Syntax& part) const;
};

/// `earlier` are the fold's keys before this one.
FoldKey planKey(const FoldEntry& entry, const Syntax& tree, std::span<const FoldKey> earlier);

/// The define under which a weighted fold's scope has `fold.weight`. No user's define can have this name.
constexpr const char* weightDefine = "(fold.weight)";

enum class Azimuths { OnCircle, Plain };

/// Plans a fold's values, and adds the operands that they need to a list, each once.
class ValuePlanner {
public:
    ValuePlanner(std::vector<Expression>& operands, Azimuths azimuths) : m_operands(operands), m_azimuths(azimuths) {}

    FoldValue plan(const FoldEntry& entry, const Syntax& tree);

private:
    FoldValue planStatistic(const FoldEntry& entry, const Syntax& call);
    void weigh(const FoldEntry& entry, const Syntax& call, FoldValue& value);
    /// Replaces each statistic under a node by the name of one of the value's terms.
    void extractTerms(const FoldEntry& entry, Syntax& node, FoldValue& value);
    /// Appends these operands unless they are known by this label, and gives the place of the first.
    std::size_t placeOf(const FoldEntry& entry, std::string_view label, std::span<const Syntax> parts);

    std::vector<Expression>& m_operands;
    Azimuths m_azimuths;
    std::map<std::pair<std::string, std::string>, std::size_t> m_places; ///< by label and text
};

} // namespace seedbed
