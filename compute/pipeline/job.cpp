#include "compute/pipeline/job.h"

#include "compute/base/core/error.h"
#include "compute/base/core/text.h"

#include <fmt/core.h>

#include <array>

namespace seedbed {
namespace {

struct TableFacts {
    std::string_view name;
    Stage stage;
    bool perEvent = true;
};

/// In the order of TableId.
constexpr std::array tableFacts{TableFacts{"layers", Stage::Grid, false},
                                TableFacts{"hits", Stage::Grid},
                                TableFacts{"cells", Stage::Grid},
                                TableFacts{"events", Stage::Grid},
                                TableFacts{"seeds", Stage::Truth},
                                TableFacts{"events", Stage::Blocks},
                                TableFacts{"rows", Stage::Blocks},
                                TableFacts{"blocks", Stage::Blocks},
                                TableFacts{"particles", Stage::Truth},
                                TableFacts{"middles", Stage::Booklet},
                                TableFacts{"modules", Stage::Detector, false},
                                TableFacts{"fold", Stage::Fold, false}};

const TableFacts& factsOf(TableId table) {
    return tableFacts.at(static_cast<std::size_t>(table));
}

} // namespace

std::string_view nameOf(Job job) {
    constexpr std::array names{"grid", "booklet", "fold", "detector"};
    return names.at(static_cast<std::size_t>(job));
}

std::string_view nameOf(TableId table) {
    return factsOf(table).name;
}

std::string tableFileName(std::string_view table) {
    return fmt::format("{}.csv", table);
}

Stage stageOf(TableId table) {
    return factsOf(table).stage;
}

bool isPerEvent(TableId table) {
    return factsOf(table).perEvent;
}

std::vector<TableId> allTables() {
    std::vector<TableId> tables;
    while (tables.size() < tableFacts.size())
        tables.push_back(static_cast<TableId>(tables.size()));
    return tables;
}

std::vector<TableId> tablesOf(Job job) {
    using enum TableId;
    switch (job) {
    case Job::Grid:
        return {Layers, Hits, Cells, Events};
    case Job::Booklet:
        return {Seeds, EventsWithSeeds, Rows, Blocks, Particles, Middles};
    case Job::Detector:
        return {Modules, Hits};
    case Job::Fold:
        break;
    }
    return {Fold};
}

std::vector<TableId> usualTablesOf(Job job) {
    std::vector<TableId> tables = tablesOf(job);
    std::erase(tables, job == Job::Detector ? TableId::Hits : TableId::Middles);
    return tables;
}

std::vector<TableId> tablesNamed(Job job, std::span<const std::string> wanted) {
    if (wanted.empty())
        return usualTablesOf(job);
    std::vector<TableId> tables = tablesOf(job);
    std::vector<std::string> names;
    names.reserve(tables.size());
    for (const TableId id : tables)
        names.emplace_back(nameOf(id));
    for (const std::string& name : wanted)
        if (std::ranges::count(names, name) == 0)
            throw InputError(fmt::format("`seedbed {}` has no table '{}'", nameOf(job), name),
                             fmt::format("Its tables are {}", joined(names)));
    std::erase_if(tables, [&](TableId id) { return std::ranges::count(wanted, nameOf(id)) == 0; });
    return tables;
}

} // namespace seedbed
