#pragma once

#include "compute/base/expression/evaluate.h"
#include "compute/base/expression/formula.h"

namespace seedbed::expression {

/// Several expressions as one list of instructions, for one table.
struct Program {
    struct Fault {
        const Formula* formula = nullptr;
        const Check* check = nullptr;
    };

    /// The immediate of a load is a column of the input; of a store, one of `outputs`; of a check, one of `faults`.
    std::vector<shared::Instruction> code;
    std::uint32_t registerCount = 1;
    std::vector<std::uint32_t> lookUps;
    Schema outputs;
    std::vector<Fault> faults;
};

/// The expressions must outlive the program.
Program link(const Schema& input, std::span<const NamedExpression> columns, const std::optional<Expression>& filter);

/// Throws the ExpressionError for a row that fails a check. `row` is a table of that row alone.
[[noreturn]] void reportFault(const Program& program, const Table& row, std::size_t position);

} // namespace seedbed::expression
