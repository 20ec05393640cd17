#include "compute/pipeline/schemas.h"

#include "compute/input/geometry/modules.h"
#include "compute/stages/blocks/blocks.h"
#include "compute/stages/fold/settings.h"
#include "compute/stages/grid/tables.h"
#include "compute/stages/seeding/booklet_tables.h"
#include "compute/stages/select/select.h"
#include "compute/stages/truth/particles.h"
#include "compute/stages/truth/seeds_table.h"

namespace seedbed {
namespace {

bool readsSeedCounts(const FoldPlan& plan) {
    const auto reads = [](const Expression& expression) {
        return expression.reads("pairs") || expression.reads("triplets") || expression.reads("seeds");
    };
    return (plan.where && reads(*plan.where)) || std::ranges::any_of(plan.operands, reads) ||
           std::ranges::any_of(plan.keys, reads, &FoldKey::expression);
}

Schema withAzimuth(Schema schema) {
    for (Field& field : schema)
        field.isAzimuth = field.name == "phi";
    return schema;
}

} // namespace

std::vector<TableId> foldableTables(const Dataset& data) {
    using enum TableId;
    if (data.events.empty())
        return {Layers, Modules}; // a geometry alone
    std::vector<TableId> tables{Hits, Cells, Layers, EventsWithSeeds, Seeds, Middles, Rows, Blocks};
    if (hasTruth(data))
        tables.push_back(Particles);
    if (data.geometry)
        tables.push_back(Modules);
    return tables;
}

Schema schemaOf(TableId table, const Study& study, const Dataset& data) {
    switch (table) {
    case TableId::Layers:
        return layersTable(data.layout).schema();
    case TableId::Hits:
        return hitsSchema(selectedSchema(study, data.schema));
    case TableId::Cells:
        return cellsSchema();
    case TableId::Events:
    case TableId::EventsWithSeeds:
        return eventsSchema(table == TableId::EventsWithSeeds);
    case TableId::Seeds:
        return withAzimuth(seedsSchema(data.schema));
    case TableId::Rows:
        return rowsSchema();
    case TableId::Blocks:
        return blocksSchema();
    case TableId::Particles:
        return withAzimuth(particlesSchema());
    case TableId::Middles:
        return withAzimuth(middlesSchema(data.schema));
    case TableId::Modules:
        return withAzimuth(modulesSchema());
    case TableId::Fold:
        break;
    }
    throw std::logic_error("the fold table's columns follow from its settings");
}

std::optional<TableId> findFoldedTable(const Study& study, const Dataset& data) {
    for (const TableId table : foldableTables(data))
        if (nameOf(table) == study[settings::foldTable])
            return table;
    return std::nullopt;
}

FoldJob planFoldJob(const Study& study, const Dataset& data) {
    const TableId table = findFoldedTable(study, data).value();
    FoldPlan plan = planFold(study, schemaOf(table, study, data), data.beam);
    return {table == TableId::EventsWithSeeds && !readsSeedCounts(plan) ? TableId::Events : table, std::move(plan)};
}

bool findsSeeds(Job job, const Study& study, const Dataset& data) {
    return job == Job::Booklet || (job == Job::Fold && stageOf(planFoldJob(study, data).table) > Stage::Grid);
}

} // namespace seedbed
