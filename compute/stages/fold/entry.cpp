#include "compute/stages/fold/entry.h"

#include "compute/base/core/text.h"

#include <fmt/core.h>

#include <cmath>

namespace seedbed {

void FoldEntry::requireOperands(const Syntax& call, std::size_t count, std::string_view form) const {
    if (call.operands.size() != count)
        refuse(call,
               fmt::format("{} takes {} here, not {}", call.word, counted(count, "argument"), call.operands.size()),
               fmt::format("Write {}", form));
}

Expression FoldEntry::numeric(const Syntax& part, std::string_view function) const {
    Expression expression(scope, source, part);
    if (expression.field().type == ColumnType::Text)
        refuse(part, fmt::format("{} takes a number, and this is text", function), "Group by the text instead");
    return expression;
}

double FoldEntry::constant(const Syntax& part) const {
    const std::optional<double> value = Expression(scope, source, part).constant();
    if (!value || !std::isfinite(static_cast<float>(*value)))
        refuse(part, "this must be a finite number that no column enters", "Write the number itself");
    return *value;
}

} // namespace seedbed
