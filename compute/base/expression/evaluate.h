#pragma once

#include "compute/base/expression/expression.h"
#include "compute/base/table/device_table.h"
#include "compute/base/table/host.h"

namespace seedbed {

/// A column to compute. Names must differ within one evaluation.
struct NamedExpression {
    std::string name;
    Expression expression;
};

template <class Backend>
struct Evaluated {
    /// A value for every row of the input, with the type of its expression's field(). In a row that the filter
    /// excludes, the value is the same on every device but may mean nothing.
    typename Backend::Table columns;
    /// 1 where the filter holds and 0 elsewhere; empty without a filter.
    typename Backend::template Array<std::uint32_t> kept;
};

/// Evaluates the columns and the filter in one pass, sharing what they have in common. The table has the columns that
/// the expressions were checked against, in any order.
///
/// Throws ExpressionError for the first row where a whole number overflows or is divided by 0, unless the filter,
/// `and` or `or` excludes it. Only expressions that can fail so make the call wait for the device.
Evaluated<Host> evaluate(Host& host, const Table& table, std::span<const NamedExpression> columns,
                         const std::optional<Expression>& filter = std::nullopt);
Evaluated<Stream> evaluate(Stream& stream, const DeviceTable& table, std::span<const NamedExpression> columns,
                           const std::optional<Expression>& filter = std::nullopt);

/// One expression's column, on the host. A bare column is shared, not copied.
Column evaluate(const Table& table, const Expression& expression);

} // namespace seedbed
