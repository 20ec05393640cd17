#include "compute/stages/grid/grid_stage.h"

#include "compute/base/core/text.h"
#include "compute/base/settings/run_settings.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/grid/problems.h"
#include "compute/stages/grid/tables.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

std::vector<TableInfo> gridTables() {
    return {
        {.name = tables::hits.name,
         .rows = [](auto& batch) { return hitsTable(batch.backend(), gridOf(batch)); },
         .schema = [](const Study& study,
                      const Dataset& data) { return hitsSchema(selectedSchema(study, data.schema)); }},
        {.name = tables::cells.name,
         .rows = [](auto& batch) { return cellsTable(batch.backend(), gridOf(batch), batch.resident(tables::hits)); },
         .schema = [](const Study&, const Dataset&) { return cellsSchema(); }},
        {.name = tables::layers.name,
         .rows = [](Pipeline& run) { return layersTable(planGrid(run.study(), run.data()).layers); },
         .schema = [](const Study&, const Dataset& data) { return layersTable(data.layout).schema(); },
         .existsFor = [](const Dataset&) { return true; },
         .perEvent = false,
         .comesFirst = true},
        {.name = tables::events.name,
         .rows = [](auto& batch) { return eventsTable(gridOf(batch).hits.segments, batch.table(tables::cells)); },
         .schema = [](const Study&, const Dataset&) { return eventsSchema(false); }}};
}

std::vector<Metric> gridMetrics() {
    return {{.key = "hits", .label = "Hits", .help = "The hits in the grid."},
            {.key = "below", .label = "Below the range", .shown = Shown::InSummary},
            {.key = "above", .label = "Above the range", .shown = Shown::InSummary},
            // Of several batches, the one that kept least in local memory.
            {.key = "strategy",
             .label = "Strategy",
             .kind = MetricKind::Choice,
             .choices = settings::gridStrategy.choices,
             .addsUp = false,
             .shown = Shown::InSummary}};
}

Counts gridCounts(std::uint64_t hits, OutsideCounts outside, Strategy strategy) {
    return {{"hits", hits},
            {"below", outside.below},
            {"above", outside.above},
            {"strategy", static_cast<std::uint64_t>(strategy)}};
}

std::string gridLines(const Metrics& metrics) {
    std::string text;
    if (const std::uint64_t leftOut = metrics["input_hits"].count() - metrics["hits"].count(); leftOut > 0)
        text += labelled("left out", counted(leftOut, "hit"));
    if (metrics["below"].count() + metrics["above"].count() > 0)
        text += labelled("out of range",
                         fmt::format("{} below, {} above", toText(metrics["below"]), toText(metrics["above"])));
    return text + labelled("strategy", toText(metrics["strategy"]));
}

std::vector<std::string> gridWarnings(const Metrics& metrics, const Study& study) {
    const std::uint64_t outside = metrics["below"].count() + metrics["above"].count();
    if (outside == 0)
        return {};
    return {fmt::format("Outside the grid's range and {}: {}.",
                        study[settings::gridOutside] == Outside::Drop ? "left out" : "put in its edge bins",
                        counted(outside, "hit"))};
}

std::vector<SelfTestCase> strategyCases(const DeviceInfo& /*device*/) {
    return {SelfTestCase::onSmallEvents(jobs::grid, {{"grid.strategy", "local"}}),
            SelfTestCase::onFullEvent(jobs::grid, {{"grid.strategy", "mixed"}}),
            SelfTestCase::onFullEvent(jobs::grid, {{"grid.strategy", "global"}})};
}

std::vector<SelfTest> gridSelfTests() {
    return {// Left to itself, a CPU has one strategy, and a GPU takes any.
            {"grid",
             [](const DeviceInfo& device) {
                 return device.prefersSerialLoops() ? std::vector{SelfTestCase::onFullEvent(jobs::grid, {})}
                                                    : strategyCases(device);
             }},
            {.name = "strategies",
             .cases = strategyCases,
             .isNeeded = [](const Study& study) { return study[settings::gridStrategy] != Strategy::Auto; },
             .rare = true},
            {"dropping",
             [](const DeviceInfo&) {
                 return std::vector{
                     SelfTestCase::onFullEvent(jobs::grid, {{"grid.z_max", "100"}, {"grid.outside", "drop"}})};
             },
             [](const Study& study) { return study[settings::gridOutside] == Outside::Drop; }}};
}

const DeclaredStage gridStage{{
    .id = stages::grid,
    .reads = {stages::select},
    .job = &jobs::grid,
    .tables = gridTables(),
    .metrics = gridMetrics(),
    .counts =
        [](auto& batch) {
            const auto& grid = gridOf(batch);
            return gridCounts(grid.hits.segments.hitCount(), grid.outside, grid.strategy);
        },
    .facts = [](Pipeline&) { return RunFacts{gridCounts(0, {}, Strategy::Local)}; }, // for a run without batches
    .lines = gridLines,
    .warnings = gridWarnings,
    .problems =
        [](const Checked& checked) {
            return findGridProblems(checked.study, checked.data, checked.device,
                                    memoryBudget(deviceOptions(checked.study).memoryBytes, checked.device));
        },
    .memory = estimateGridMemory,
    .selfTests = gridSelfTests(),
}};

} // namespace

std::shared_ptr<const GridPlan> gridPlanOf(Pipeline& pipeline) {
    return onBatch(pipeline, [](auto& batch) { return gridOf(batch).binning.plan; });
}

} // namespace seedbed
