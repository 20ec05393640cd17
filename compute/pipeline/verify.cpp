#include "compute/pipeline/verify.h"

#include "compute/pipeline/stage.h"

#include <fmt/core.h>

namespace seedbed {

std::optional<std::string> findDifference(Pipeline& actual, Pipeline& reference, const Job& job) {
    const Stages stages = job.stages();
    for (const Stage* stage : inOrder(stages))
        if (auto difference = stage->readBack ? stage->readBack(actual) : std::nullopt)
            return difference;
    if (actual.events().size() == 0)
        return std::nullopt;
    for (const TableId id : job.tables())
        if (const auto difference = firstDifference(actual.table(id), reference.table(id)))
            return fmt::format("in the {} table, {}", id.name, *difference);
    Counts found = actual.counts(stages);
    Counts expected = reference.counts(stages);
    for (const Metric* metric : metricsOf(stages))
        if (metric->kind == MetricKind::Choice)
            expected.erase(metric->key);
    for (const auto& [name, count] : expected)
        if (found[name] != count)
            return fmt::format("the count of {} is {}, not {}", name, found[name], count);
    return std::nullopt;
}

} // namespace seedbed
