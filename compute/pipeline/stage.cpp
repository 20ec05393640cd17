#include "compute/pipeline/stage.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

struct StageGraph {
    std::vector<const Stage*> stages;
    std::map<StageId, Stages> upTo;
};

StageGraph& stageGraph() {
    static StageGraph declared;
    return declared;
}

const Stage* findStage(StageId id) {
    const auto found = std::ranges::find(declaredStages(), id, &Stage::id);
    return found == declaredStages().end() ? nullptr : *found;
}

void addWithAllRead(Stages& stages, StageId id) {
    if (const Stage* stage = findStage(id); stages.insert(id).second && stage)
        for (const StageId read : stage->reads)
            addWithAllRead(stages, read);
}

/// Each stands where the first of its name does.
template <class Test>
std::vector<TableId> lastOfEachName(const Stages& stages, const Test& isWanted) {
    std::vector<TableId> ids;
    for (const Stage* stage : inOrder(stages)) {
        for (const TableInfo& table : stage->tables) {
            if (!isWanted(table))
                continue;
            if (const auto earlier = std::ranges::find(ids, table.name, &TableId::name); earlier != ids.end())
                earlier->stage = stage->id;
            else
                ids.push_back({stage->id, table.name});
        }
    }
    return ids;
}

} // namespace

SelfTestCase SelfTestCase::onFullEvent(Job job, Assignments settings) {
    settings.insert(settings.end(), {{"input.paths", "example:silicon"}, {"example.events", "1"}});
    return {std::move(job), std::move(settings)};
}

SelfTestCase SelfTestCase::onSmallEvents(Job job, Assignments settings) {
    settings.insert(settings.end(),
                    {{"input.paths", "example:silicon"}, {"example.events", "2"}, {"example.particles", "400"}});
    return {std::move(job), std::move(settings)};
}

// Stages declare themselves in link order, so the graph is worked out anew with each.
DeclaredStage::DeclaredStage(Stage stage) noexcept : m_stage(std::move(stage)) {
    StageGraph& graph = stageGraph();
    graph.stages.push_back(&m_stage);
    for (const Stage* each : graph.stages)
        addWithAllRead(graph.upTo[each->id] = {}, each->id);
    // A stage has more before it than any that it reads.
    std::ranges::sort(graph.stages, {}, [](const Stage* each) {
        return std::tuple(static_cast<bool>(each->readsTable), upTo(each->id).size(), each->id);
    });
    std::vector<StageId> order;
    std::ranges::transform(graph.stages, std::back_inserter(order), &Stage::id);
    detail::orderStages(std::move(order));
}

const std::vector<const Stage*>& declaredStages() {
    return stageGraph().stages;
}

std::vector<const Stage*> inOrder(const Stages& stages) {
    std::vector<const Stage*> ordered = declaredStages();
    std::erase_if(ordered, [&](const Stage* stage) { return !stages.contains(stage->id); });
    return ordered;
}

const Stage& stageNamed(StageId id) {
    if (const Stage* stage = findStage(id))
        return *stage;
    throw std::logic_error(fmt::format("the stage {} is not declared", id.name));
}

Stages allStages() {
    Stages all;
    std::ranges::transform(declaredStages(), std::inserter(all, all.end()), &Stage::id);
    return all;
}

const Stages& upTo(StageId stage) {
    return stageGraph().upTo.at(stage);
}

const TableInfo& infoOf(TableId table) {
    const std::vector<TableInfo>& tables = stageNamed(table.stage).tables;
    if (const auto found = std::ranges::find(tables, table.name, &TableInfo::name); found != tables.end())
        return *found;
    throw std::logic_error(fmt::format("the stage {} has no table {}", table.stage.name, table.name));
}

std::vector<TableId> tablesOf(const Stages& stages) {
    return lastOfEachName(stages, [](const TableInfo&) { return true; });
}

std::vector<TableId> foldableTables(const Dataset& data) {
    return lastOfEachName(allStages(), [&](const TableInfo& table) {
        return table.schema && (table.existsFor ? table.existsFor(data) : !data.events.empty());
    });
}

std::vector<std::string> namesOf(std::span<const TableId> tables) {
    std::vector<std::string> names;
    for (const TableId table : tables)
        names.emplace_back(table.name);
    return names;
}

} // namespace seedbed
