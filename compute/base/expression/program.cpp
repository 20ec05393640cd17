#include "compute/base/expression/program.h"

#include <fmt/core.h>

namespace seedbed::expression {
namespace {

std::size_t indexOf(Slot slot) {
    return static_cast<std::size_t>(slot);
}

/// Merges formulas into one list of steps, so that what they have in common is computed once.
class Linker {
public:
    Linker(const Schema& input, Program& program) : m_input(input), m_program(program) {}

    void addFilter(const Formula& formula) {
        const std::vector<Slot> slots = merge(formula);
        m_kept = slots[indexOf(formula.value)];
        m_steps.add(shared::OpKeep, m_kept);
    }

    void addColumn(const std::string& name, const Formula& formula) {
        const std::vector<Slot> slots = merge(formula);
        const std::size_t output = m_program.outputs.size();
        m_program.outputs.push_back(formula.field);
        m_program.outputs.back().name = name;
        m_steps.add(isWide(formula.field.type) ? shared::OpStoreWide : shared::OpStore, slots[indexOf(formula.value)],
                    Slot::Unused, output);
        if (formula.field.mayBeMissing)
            m_steps.add(shared::OpStoreMarks, slots[indexOf(formula.missing)], Slot::Unused, output);
    }

    const std::vector<Step>& steps() const { return m_steps.all(); }

private:
    /// Returns where each of the formula's slots went.
    std::vector<Slot> merge(const Formula& formula) {
        std::vector<Slot> slots;
        for (Step step : formula.steps.all()) {
            for (Slot& operand : step.operands)
                operand = operand == Slot::Unused ? operand : slots[indexOf(operand)];
            step.immediate += step.opcode == shared::OpLookUp ? m_program.lookUps.size() : 0;
            slots.push_back(isLoad(step.opcode) ? load(step, formula.inputs[step.immediate]) : m_steps.add(step));
        }
        m_program.lookUps.insert(m_program.lookUps.end(), formula.lookUps.begin(), formula.lookUps.end());
        for (const Check& check : formula.checks) {
            const Slot fails = m_steps.both(m_kept, slots[indexOf(check.fails)]);
            m_steps.add(shared::OpCheck, fails, Slot::Unused, m_program.faults.size());
            m_program.faults.push_back({&formula, &check});
        }
        return slots;
    }

    /// One batch may hold an unsigned column in fewer bits than the whole input needs, or lack its missing marks.
    Slot load(Step step, const Field& checked) {
        step.immediate = findField(m_input, checked.name).value();
        const Field& actual = m_input[step.immediate];
        const bool narrower = checked.type == ColumnType::UInt64 && actual.type == ColumnType::UInt32;
        if ((actual.type != checked.type && !narrower) || (actual.mayBeMissing && !checked.mayBeMissing))
            throw std::logic_error(fmt::format("column {} is not what its expression was checked for", actual.name));
        if (step.opcode == shared::OpLoadMarks)
            return actual.mayBeMissing ? m_steps.add(step) : Slot::No;
        step.opcode = narrower ? shared::OpLoad : step.opcode;
        return m_steps.add(step);
    }

    const Schema& m_input;
    Program& m_program;
    Steps m_steps;
    Slot m_kept = Slot::Yes;
};

/// For each step, the last one that needs its result; 0 if no effect depends on it.
std::vector<std::size_t> findLastUses(const std::vector<Step>& steps) {
    std::vector<std::size_t> lastUses(steps.size());
    for (std::size_t i = steps.size(); i-- > 0;) {
        lastUses[i] = isEffect(steps[i].opcode) ? i : lastUses[i];
        for (const Slot operand : steps[i].operands)
            if (lastUses[i] != 0 && operand != Slot::Unused)
                lastUses[indexOf(operand)] = std::max(lastUses[indexOf(operand)], i);
    }
    return lastUses;
}

/// Gives registers to the steps that matter. A constant is set anew for each use, so long lists take no more of them.
void assignRegisters(const std::vector<Step>& steps, Program& program) {
    const std::vector<std::size_t> lastUses = findLastUses(steps);
    std::vector<std::uint32_t> registerOf(steps.size());
    std::vector<std::size_t> busyUntil;
    const auto take = [&](std::size_t freeBefore, std::size_t until) -> std::uint32_t {
        auto free = std::ranges::find_if(busyUntil, [&](std::size_t last) { return last < freeBefore; });
        free = free == busyUntil.end() ? busyUntil.emplace(free) : free;
        *free = until;
        return free - busyUntil.begin();
    };
    for (std::size_t i = 0; i < steps.size(); ++i) {
        if (lastUses[i] == 0 || steps[i].opcode == shared::OpConstant)
            continue;
        shared::Instruction instruction{steps[i].immediate, steps[i].opcode};
        for (std::size_t k = 0; k < steps[i].operands.size() && steps[i].operands[k] != Slot::Unused; ++k) {
            const std::size_t operand = indexOf(steps[i].operands[k]);
            if (steps[operand].opcode == shared::OpConstant) {
                registerOf[operand] = take(i, i);
                program.code.push_back({steps[operand].immediate, shared::OpConstant, registerOf[operand]});
            }
            instruction.operands[k] = registerOf[operand];
        }
        if (!isEffect(steps[i].opcode))
            instruction.result = registerOf[i] = take(i + 1, lastUses[i]);
        program.code.push_back(instruction);
    }
    program.registerCount = std::max<std::size_t>(busyUntil.size(), 1);
}

} // namespace

Program link(const Schema& input, std::span<const NamedExpression> columns, const std::optional<Expression>& filter) {
    Program program;
    Linker linker(input, program);
    if (filter)
        linker.addFilter(filter->formula());
    for (const auto& [name, expression] : columns)
        linker.addColumn(name, expression.formula());
    assignRegisters(linker.steps(), program);
    return program;
}

} // namespace seedbed::expression
