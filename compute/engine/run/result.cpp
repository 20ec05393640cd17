#include "compute/engine/run/result.h"

#include "compute/base/core/text.h"
#include "compute/base/table/host.h"
#include "compute/stages/fold/fold.h"
#include "compute/stages/fold/settings.h"
#include "compute/stages/seeding/no_seeds.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

/// Null for any other table.
const Table* detectorTable(const Result& result, std::string_view name) {
    return name == nameOf(TableId::Layers)    ? &result.layers
           : name == nameOf(TableId::Modules) ? &result.modules
                                              : nullptr;
}

FoldResult foldOfRun(const Result& result, const FoldPlan& plan) {
    Host host;
    if (const Table* table = detectorTable(result, result.study[settings::foldTable]))
        return finishFold(plan, foldBatch(host, plan, *table));
    return finishFold(plan, result.totals.fold);
}

} // namespace

void deriveFromTotals(Result& result, std::span<const TableId> wanted, const std::optional<FoldPlan>& fold) {
    Summary& summary = result.summary;
    RunTotals& totals = result.totals;
    summary.events = totals.events;
    summary.grid = totals.grid;
    summary.booklet = totals.booklet;
    if (summary.detector)
        summary.detector->hitsOffModule = totals.modules.offModule;
    if (result.modules.find("hits")) {
        totals.modules.hits.resize(result.modules.rowCount()); // no events leave it empty
        result.modules.set("hits", totals.modules.hits);
    }
    for (const TableId id : wanted)
        if (const Table* table = detectorTable(result, nameOf(id)))
            result.tables[id] = *table;
    if (fold) {
        const FoldResult& folded = result.fold.emplace(foldOfRun(result, *fold));
        result.tables[TableId::Fold] = folded.table;
        summary.groups = folded.groupCount();
    }
    std::ranges::copy(warningsOfTotals(result), std::back_inserter(summary.warnings));
}

std::vector<std::string> warningsOfTotals(const Result& result) {
    const RunTotals& totals = result.totals;
    std::vector<std::string> warnings = result.fold ? result.fold->warnings() : std::vector<std::string>();
    if (totals.booklet && totals.booklet->seeds == 0)
        warnings.push_back(whyNoSeeds(*totals.booklet, result.study));
    if (const std::uint64_t outside = totals.grid.below + totals.grid.above; outside > 0)
        warnings.push_back(
            fmt::format("Outside the grid's range and {}: {}.",
                        result.study[settings::gridOutside] == Outside::Drop ? "left out" : "put in its edge bins",
                        counted(outside, "hit")));
    return warnings;
}

} // namespace seedbed
