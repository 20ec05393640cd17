#include "compute/pipeline/pipeline.h"

#include <fmt/core.h>

namespace seedbed {

std::optional<std::string> findDifference(Pipeline& actual, Pipeline& reference, Job job) {
    if (auto difference = actual.checkDetector())
        return difference;
    for (const TableId id : tablesOf(job))
        if (const auto difference = firstDifference(actual.table(id), reference.table(id)))
            return fmt::format("in the {} table, {}", nameOf(id), *difference);
    const GridFigures found = actual.gridFigures();
    const GridFigures expected = reference.gridFigures();
    if (found.below != expected.below || found.above != expected.above)
        return fmt::format("{} hits are below and {} above, not {} and {}", found.below, found.above, expected.below,
                           expected.above);
    return std::nullopt;
}

} // namespace seedbed
