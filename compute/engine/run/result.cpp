#include "compute/engine/run/result.h"

#include "compute/pipeline/stage.h"
#include "compute/stages/fold/fold.h"
#include "compute/stages/fold/fold_stage.h"

namespace seedbed {
namespace {

FoldResult foldOfRun(const Result& result, const FoldPlan& plan) {
    Host host;
    if (const auto table = result.totals.tables.find(result.study[settings::foldTable]);
        table != result.totals.tables.end())
        return finishFold(plan, foldBatch(host, plan, table->second));
    return finishFold(plan, result.totals.fold);
}

} // namespace

void deriveFromTotals(Result& result, std::span<const TableId> wanted, const std::optional<FoldPlan>& fold) {
    Counts counts = result.totals.counts;
    for (const auto& [name, table] : result.totals.tables)
        if (std::ranges::count(wanted, name, &TableId::name) > 0)
            result.tables[name] = table;
    if (fold) {
        result.tables[std::string(tables::fold.name)] = result.fold.emplace(foldOfRun(result, *fold)).table;
        counts["groups"] = result.fold->groupCount();
    }
    result.summary.events = result.totals.events;
    result.summary.metrics = Metrics(result.summary.job.stages(), counts);
    std::ranges::move(warningsOfTotals(result), std::back_inserter(result.summary.warnings));
}

std::vector<std::string> warningsOfTotals(const Result& result) {
    const Metrics& metrics = result.summary.metrics;
    std::vector<std::string> warnings = result.fold ? result.fold->warnings() : std::vector<std::string>();
    for (const Stage* stage : declaredStages())
        if (stage->warnings &&
            std::ranges::any_of(stage->metrics, [&](const Metric& own) { return metrics.has(own.key); }))
            std::ranges::move(stage->warnings(metrics, result.study), std::back_inserter(warnings));
    return warnings;
}

} // namespace seedbed
