// What a plan gathers about each group, and the memory that this takes.
#include "compute/stages/fold/plan.h"

#include <algorithm>

namespace seedbed {

Needs FoldPlan::needsOf(std::size_t operand) const {
    using enum Statistic;
    const auto wants = [&](Statistic statistic) {
        return std::ranges::any_of(
            values, [&](const FoldValue& value) { return value.uses(operand) && value.statistic == statistic; });
    };
    // A mean's error bar comes from the spread, unless it is a share of yes/no.
    const bool isShare = operands[operand].field().type == ColumnType::Flag;
    return {.sums = wants(Sum) || wants(Mean) || wants(Std),
            .squares = wants(Std) || (wants(Mean) && !isShare),
            .extremes = wants(Min) || wants(Max),
            .distribution = wants(Quantile)};
}

std::uint64_t FoldPlan::groupBytes() const {
    const std::uint64_t countedKeys = keys.size() * sizeof(KeyValue) + sizeof(std::uint64_t);
    std::uint64_t bytes = countedKeys;
    for (std::size_t i = 0; i < operands.size(); ++i) {
        const Needs needs = needsOf(i);
        const std::uint64_t digitBytes = operands[i].field().type == ColumnType::Double ? 16 : 12;
        bytes += sizeof(NonFiniteCounts) + (needs.sums ? 8 + digitBytes : 0) +
                 (needs.squares ? 8 + 2 * digitBytes : 0) + (needs.extremes ? sizeof(Extremes) : 0) +
                 (needs.distribution ? countedKeys + sizeof(KeyValue) : 0);
    }
    return bytes;
}

std::uint64_t FoldPlan::groupLimit() const {
    // Merging and saving hold the aggregates three times over, and the batches and the program need the rest.
    constexpr std::uint64_t share = 5;
    constexpr std::uint64_t leastBytes = 4 << 20;
    const std::uint64_t rowBytes = sizeof(double) * (keys.size() + 1 + values.size()); // of the finished table
    return std::min(std::max(memoryBytes / share, leastBytes) / (groupBytes() + rowBytes / 3), mostGroups);
}

} // namespace seedbed
