#include "compute/base/expression/formula.h"

namespace seedbed::expression {

Steps::Steps() {
    constant(0);
    constant(1);
}

Slot Steps::add(const Step& step) {
    if (const std::optional<Slot> simpler = simplified(step))
        return *simpler;
    const auto [entry, isNew] =
        m_slots.try_emplace({step.opcode, step.operands, step.immediate}, static_cast<Slot>(m_steps.size()));
    if (isNew)
        m_steps.push_back(step);
    return entry->second;
}

Slot Steps::add(shared::Opcode opcode, Slot a, Slot b, std::uint64_t immediate) {
    return add({opcode, {a, b, Slot::Unused}, immediate});
}

Slot Steps::both(Slot a, Slot b) {
    if (a == Slot::No || b == Slot::Yes || a == b)
        return a;
    return b == Slot::No || a == Slot::Yes ? b : add(shared::OpAnd, a, b);
}

Slot Steps::either(Slot a, Slot b) {
    if (a == Slot::Yes || b == Slot::No || a == b)
        return a;
    return b == Slot::Yes || a == Slot::No ? b : add(shared::OpOr, a, b);
}

std::optional<std::uint64_t> Steps::constantIn(Slot slot) const {
    if (slot == Slot::Unused)
        return 0;
    const Step& step = m_steps[static_cast<std::size_t>(slot)];
    return step.opcode == shared::OpConstant ? std::optional(step.immediate) : std::nullopt;
}

std::optional<Slot> Steps::simplified(const Step& step) {
    if (step.opcode <= shared::OpConstant)
        return std::nullopt;
    const auto a = constantIn(step.operands[0]);
    const auto b = constantIn(step.operands[1]);
    const auto c = constantIn(step.operands[2]);
    if (step.opcode == shared::OpChoose && a)
        return step.operands[*a != 0 ? 1 : 2];
    if (a && b && c)
        return constant(shared::anyResultOf(step.opcode, *a, *b, *c, step.immediate));
    return std::nullopt;
}

} // namespace seedbed::expression
