#include "compute/stages/fold/fold_stage.h"

#include "compute/base/core/text.h"
#include "compute/pipeline/stage.h"
#include "compute/stages/fold/fold.h"
#include "compute/stages/fold/join.h"
#include "compute/stages/grid/settings.h"
#include "compute/stages/outside/settings.h"
#include "compute/stages/select/select.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

bool readsColumn(const FoldPlan& plan, std::string_view name) {
    const auto reads = [&](const Expression& expression) { return expression.reads(name); };
    return (plan.where && reads(*plan.where)) || (plan.weight && reads(*plan.weight)) ||
           std::ranges::any_of(plan.operands, reads) || std::ranges::any_of(plan.keys, reads, &FoldKey::expression);
}

TableId earlierFormOf(TableId table) {
    Stages before = upTo(table.stage);
    before.erase(table.stage);
    const std::vector<TableId> earlier = tablesOf(before);
    return *std::ranges::find(earlier, table.name, &TableId::name);
}

std::optional<TableId> tableReadByFold(const Study& study, const Dataset& data) try {
    if (!findFoldedTable(study, data))
        return std::nullopt;
    const FoldJob job = planFoldJob(study, data);
    return lastTableOf(job.table, job.joined);
} catch (const ExpressionError&) { // it is among the stage's problems
    const std::optional<TableId> named = findFoldedTable(study, data);
    return named && infoOf(*named).fills.empty() ? named : std::nullopt;
}

std::vector<Problem> foldProblems(const Checked& checked) {
    if (!checked.data)
        return {};
    const Study& study = checked.study;
    const Dataset& data = *checked.data;
    const std::optional<TableId> table = findFoldedTable(study, data);
    if (!table)
        return {{"fold.table", fmt::format("This input gives no table '{}'. Choose one of {}.",
                                           study[settings::foldTable], joined(namesOf(foldableTables(data))))}};
    std::vector<Problem> problems = findFoldProblems(study, reachableColumns(*table, study, data), data.beam);
    std::ranges::move(findShadowedColumnProblems(study, data, stages::fold, table->name), std::back_inserter(problems));
    return problems;
}

/// A GPU adds up few groups in local memory, and many in global memory.
std::vector<SelfTestCase> foldCases(const DeviceInfo& /*device*/) {
    return {SelfTestCase::onFullEvent(
                jobs::fold, {{"fold.where", "z > -500"},
                             {"fold.by", "layer_id"},
                             {"fold.values", R"-(["count()", "std(z)", "max(r)", "quantile(round(x), 0.9)"])-"}}),
            SelfTestCase::onFullEvent(jobs::fold,
                                      {{"fold.by", R"-(["bin(x, 200, -1000, 1000)", "bin(y, 200, -1000, 1000)"])-"},
                                       {"fold.values", R"-(["count()", "sum(z)"])-"}})};
}

std::vector<SelfTestCase> quantileCases(const DeviceInfo& /*device*/) {
    return {SelfTestCase::onFullEvent(jobs::fold, {{"fold.by", "bin(r)"}, {"fold.values", "median(z)"}})};
}

bool mayTakeQuantiles(const Study& study) {
    return containsAny(joined(study[settings::foldValues]), {"median", "quantile", "core_width"});
}

std::vector<SelfTestCase> joinCases(const DeviceInfo& /*device*/) {
    return {SelfTestCase::onSmallEvents(
        jobs::fold, {{"fold.table", "seeds"}, {"fold.by", "true_layers"}, {"fold.values", "sum(true_pt)"}})};
}

bool mayJoin(const Study& study) {
    return containsAny(study[settings::foldTable], {"seeds", "particles", "track"});
}

const FoldJob& foldJobOf(auto& batch) {
    return batch.keep(stages::fold, [&] { return planFoldJob(batch.study(), batch.data()); }, Lifetime::Dataset);
}

template <class Backend>
const typename Backend::Table& foldedTableOf(Batch<Backend>& batch) {
    const FoldJob& job = foldJobOf(batch);
    if (job.joined.empty())
        return batch.resident(job.table);
    return batch.keep(stages::fold,
                      [&] { return joinedTable(batch, foldJobOf(batch).table, foldJobOf(batch).joined); });
}

const DeclaredStage foldStage{{
    .id = stages::fold,
    .reads = {stages::outsideTracks}, // the grid, and outside results so that a fold lists and warns of them
    .readsTable = tableReadByFold,
    .job = &jobs::fold,
    .tables = {{.name = tables::fold.name,
                .rows = [](Pipeline& batch) { return foldOf(batch).table; },
                .perEvent = false}},
    .metrics = {{.key = "groups", .label = "Groups", .shown = Shown::InSummary}},
    .problems = foldProblems,
    .selfTests = {{"fold", foldCases}, {"quantiles", quantileCases, mayTakeQuantiles}, {"joins", joinCases, mayJoin}},
}};

} // namespace

std::optional<TableId> findFoldedTable(const Study& study, const Dataset& data) {
    for (const TableId table : foldableTables(data))
        if (table.name == study[settings::foldTable])
            return table;
    return std::nullopt;
}

FoldJob planFoldJob(const Study& study, const Dataset& data) {
    const TableId named = findFoldedTable(study, data).value();
    FoldJob job{named, planFold(study, reachableColumns(named, study, data), data.beam),
                joinedColumnsOf(named, study, data)};
    const auto isRead = [&](std::string_view column) { return readsColumn(job.plan, column); };
    while (!infoOf(job.table).fills.empty() && std::ranges::none_of(infoOf(job.table).fills, isRead))
        job.table = earlierFormOf(job.table);
    std::erase_if(job.joined, [&](const JoinedColumn& column) { return !isRead(column.field.name); });
    const Schema own = infoOf(job.table).schema(study, data);
    std::erase_if(job.plan.columns,
                  [&](const Field& field) { return !findField(own, field.name) && !isRead(field.name); });
    return job;
}

std::shared_ptr<const Aggregates> foldPartOf(Pipeline& pipeline) {
    return onBatch(pipeline, [](auto& batch) {
        const FoldJob& job = foldJobOf(batch);
        batch.resident(job.table); // so that making it is not timed as folding
        return batch.keep(stages::fold, [&] {
            return std::make_shared<const Aggregates>(foldBatch(batch.backend(), job.plan, foldedTableOf(batch)));
        });
    });
}

FoldResult foldOf(Pipeline& pipeline) {
    return onBatch(pipeline, [](auto& batch) { return finishFold(foldJobOf(batch).plan, foldPartOf(batch)); });
}

Table rowsOfGroup(Pipeline& pipeline, const FoldResult& fold, std::size_t group) {
    const std::span keys = fold.aggregates->groups.keysOf(group);
    return onBatch(pipeline, [&](auto& batch) {
        auto& backend = batch.backend();
        const auto& rows = foldedTableOf(batch);
        return download(backend, gather(backend, rows, rowsOfGroup(backend, fold.plan, rows, keys)));
    });
}

} // namespace seedbed
