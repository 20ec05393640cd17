#include "compute/base/core/parallel.h"
#include "compute/base/core/text.h"
#include "compute/base/expression/program.h"

#include <fmt/core.h>

#include <bit>

namespace seedbed {
namespace {

using expression::Program;

constexpr std::size_t referenceTileRows = 256;
constexpr std::size_t rowsPerTask = 128 * referenceTileRows;

/// A column while it is written, as the words that a device would store.
struct OutputWords {
    std::vector<std::uint32_t> narrow;
    std::vector<std::uint64_t> wide;
    std::vector<std::uint8_t> marks;
};

struct FailedCheck {
    std::size_t row = 0;
    std::size_t fault = 0;
};

template <class To, class From>
std::vector<To> castBits(std::vector<From> words) {
    if constexpr (std::is_same_v<To, From>) {
        return words;
    } else {
        std::vector<To> values(words.size());
        std::ranges::transform(words, values.begin(), [](From word) { return std::bit_cast<To>(word); });
        return values;
    }
}

Column columnOf(const Field& field, OutputWords& words) {
    return makeColumn(field.type, field.dictionary, [&]<class T>(T) {
        if constexpr (sizeof(T) == 4)
            return castBits<T>(std::move(words.narrow));
        else
            return castBits<T>(std::move(words.wide));
    });
}

template <class T>
std::uint64_t registerBitsOf(T value) {
    if constexpr (std::is_integral_v<T>)
        return static_cast<std::uint64_t>(value);
    else
        return std::bit_cast<std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>(value);
}

class Interpreter {
public:
    Interpreter(const Program& program, const Table& table) : m_program(program), m_table(table) {
        const std::size_t rows = table.rowCount();
        for (const Field& field : program.outputs)
            m_outputs.push_back({std::vector<std::uint32_t>(isWide(field.type) ? 0 : rows),
                                 std::vector<std::uint64_t>(isWide(field.type) ? rows : 0),
                                 std::vector<std::uint8_t>(field.mayBeMissing ? rows : 0)});
        if (std::ranges::count(program.code, shared::OpKeep, &shared::Instruction::opcode) != 0)
            m_kept.resize(rows);
    }

    /// Stops at the first row that fails. Threads may run different rows at once.
    std::optional<FailedCheck> run(std::size_t first, std::size_t end) {
        std::vector<Tile> registers(m_program.registerCount);
        std::optional<FailedCheck> failed;
        for (; first < end && !failed; first += referenceTileRows) {
            const std::size_t count = std::min(referenceTileRows, end - first);
            for (const shared::Instruction& instruction : m_program.code) {
                const std::span operand(registers[instruction.operands[0]].data(), count);
                if (instruction.opcode == shared::OpCheck) {
                    const std::size_t row = first + (std::ranges::find(operand, 1) - operand.begin());
                    if (row < (failed ? failed->row : first + count))
                        failed = {row, instruction.immediate};
                } else if (expression::isEffect(instruction.opcode)) {
                    store(instruction, operand, first);
                } else if (expression::isLoad(instruction.opcode)) {
                    load(instruction, std::span(registers[instruction.result].data(), count), first);
                } else {
                    compute(instruction, registers, count);
                }
            }
        }
        return failed;
    }

    Evaluated<Host> takeResult() {
        Evaluated<Host> result{{}, std::move(m_kept)};
        for (std::size_t i = 0; i < m_outputs.size(); ++i) {
            const Column column = columnOf(m_program.outputs[i], m_outputs[i]).withLong(m_program.outputs[i].isLong);
            result.columns.set(m_program.outputs[i].name, column.withMissing(std::move(m_outputs[i].marks)));
        }
        return result;
    }

private:
    using Tile = std::array<std::uint64_t, referenceTileRows>;

    void load(const shared::Instruction& instruction, std::span<std::uint64_t> result, std::size_t first) const {
        const Column& column = m_table.columns()[instruction.immediate].column;
        if (instruction.opcode == shared::OpLoadMarks)
            std::ranges::transform(column.missingMarks().subspan(first, result.size()), result.begin(),
                                   [](std::uint8_t mark) { return mark != 0; });
        else
            column.visit([&]<class T>(const std::vector<T>& values) {
                std::ranges::transform(std::span(values).subspan(first, result.size()), result.begin(),
                                       registerBitsOf<T>);
            });
    }

    void store(const shared::Instruction& instruction, std::span<const std::uint64_t> values, std::size_t first) {
        if (instruction.opcode == shared::OpKeep)
            std::ranges::copy(values, &m_kept[first]);
        else if (instruction.opcode == shared::OpStore)
            std::ranges::copy(values, &m_outputs[instruction.immediate].narrow[first]);
        else if (instruction.opcode == shared::OpStoreWide)
            std::ranges::copy(values, &m_outputs[instruction.immediate].wide[first]);
        else
            std::ranges::copy(values, &m_outputs[instruction.immediate].marks[first]);
    }

    void compute(const shared::Instruction& instruction, std::vector<Tile>& registers, std::size_t count) const {
        const auto [a, b, c] = instruction.operands;
        for (std::size_t i = 0; i < count; ++i)
            registers[instruction.result][i] =
                instruction.opcode == shared::OpLookUp
                    ? m_program.lookUps[instruction.immediate + registers[a][i]]
                    : shared::anyResultOf(instruction.opcode, registers[a][i], registers[b][i], registers[c][i],
                                          instruction.immediate);
    }

    const Program& m_program;
    const Table& m_table;
    std::vector<OutputWords> m_outputs;
    std::vector<std::uint32_t> m_kept;
};

/// The row's ids, or else its position, and the values that the formula read.
std::string describeRow(const expression::Formula& formula, const Table& row, std::size_t position) {
    std::vector<std::string> facts;
    for (const auto& [name, column] : row.columns())
        if (name == "event" || name == "hit_id" || findField(formula.inputs, name))
            facts.push_back(
                fmt::format("{} = {}", quotedName(name), column.isMissing(0) ? "missing" : column.toText(0)));
    const std::string where = "where " + joined(facts);
    return row.find("event") ? where : fmt::format("in row {}, {}", withCommas(position + 1), where);
}

} // namespace

void expression::reportFault(const Program& program, const Table& row, std::size_t position) {
    const std::optional<FailedCheck> failed = Interpreter(program, row).run(0, 1);
    if (!failed)
        throw Error(Failure::Verification, "The device found an overflow in an expression where the reference finds "
                                           "none. Try another device, or --device reference.");
    const auto [formula, check] = program.faults[failed->fault];
    throw ExpressionError(formula->source, check->span, check->cause,
                          fmt::format("It does so {}. {}", describeRow(*formula, row, position), check->remedy));
}

Evaluated<Host> evaluate(Host& /*host*/, const Table& table, std::span<const NamedExpression> columns,
                         const std::optional<Expression>& filter) {
    const Program program = expression::link(table.schema(), columns, filter);
    Interpreter interpreter(program, table);
    parallelForRuns(table.rowCount(), rowsPerTask, [&](std::size_t first, std::size_t end) {
        if (const auto failed = interpreter.run(first, end))
            expression::reportFault(program, table.slice(failed->row, 1), failed->row);
    });
    return interpreter.takeResult();
}

Column evaluate(const Table& table, const Expression& expression) {
    if (expression.bareColumn())
        return table[*expression.bareColumn()];
    Host host;
    return evaluate(host, table, std::array{NamedExpression{"value", expression}}).columns["value"];
}

} // namespace seedbed
