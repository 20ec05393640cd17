#pragma once

#include "compute/base/expression/syntax.h"
#include "compute/base/table/table.h"
#include "kernels/base/expression/bytecode.h"

#include <array>
#include <map>
#include <tuple>

namespace seedbed::expression {

/// The result of a Step, by the step's position. The first two are the constants 0 and 1.
enum class Slot : std::uint32_t { No, Yes, Unused = 0xffffffff };

/// An instruction before it is given registers.
struct Step {
    shared::Opcode opcode = shared::OpConstant;
    std::array<Slot, 3> operands{Slot::Unused, Slot::Unused, Slot::Unused};
    std::uint64_t immediate = 0;
};

constexpr bool isLoad(std::uint32_t opcode) {
    return opcode <= shared::OpLoadMarks;
}

/// Whether it is run for what it writes outside the registers.
constexpr bool isEffect(std::uint32_t opcode) {
    return opcode >= shared::OpStore && opcode <= shared::OpCheck;
}

/// Steps in an order that can be run. One that is added twice is kept once, and one that is known is folded away.
class Steps {
public:
    Steps();

    Slot add(const Step& step);
    Slot add(shared::Opcode opcode, Slot a, Slot b = Slot::Unused, std::uint64_t immediate = 0);
    Slot constant(std::uint64_t bits) { return add({.immediate = bits}); }
    Slot both(Slot a, Slot b);
    Slot either(Slot a, Slot b);
    Slot opposite(Slot flag) { return add(shared::OpXor, flag, Slot::Yes); }
    Slot choose(Slot flag, Slot ifSet, Slot ifClear) { return add({shared::OpChoose, {flag, ifSet, ifClear}}); }

    std::optional<std::uint64_t> constantIn(Slot slot) const;
    const std::vector<Step>& all() const { return m_steps; }

private:
    std::optional<Slot> simplified(const Step& step);

    std::vector<Step> m_steps;
    std::map<std::tuple<shared::Opcode, std::array<Slot, 3>, std::uint64_t>, Slot> m_slots;
};

/// A way for a row to fail, and the words for it.
struct Check {
    Slot fails = Slot::No;
    TextSpan span;
    std::string cause;
    std::string remedy;
};

/// A checked expression.
struct Formula {
    ExpressionText source;
    Field field;
    std::optional<std::string> bareColumn;
    std::optional<double> constant;

    Steps steps;
    Schema inputs;                      ///< a load's immediate is a position here
    std::vector<std::uint32_t> lookUps; ///< OpLookUp's immediate is where its table starts here
    std::vector<Check> checks;
    Slot value = Slot::No;
    Slot missing = Slot::No;
};

} // namespace seedbed::expression
