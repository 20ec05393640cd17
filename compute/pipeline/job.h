#pragma once

#include "compute/base/settings/setting.h"

#include <span>

namespace seedbed {

/// What a page or a command runs.
enum class Job { Grid, Booklet, Fold, Detector };

/// The `events` table has two forms, so that Grid can give it without finding seeds.
enum class TableId {
    Layers,
    Hits,
    Cells,
    Events,
    Seeds,
    EventsWithSeeds,
    Rows,
    Blocks,
    Particles,
    Middles,
    Modules,
    Fold
};

std::string_view nameOf(Job job);
std::string_view nameOf(TableId table);
std::string tableFileName(std::string_view table);

/// The last stage that a table depends on.
Stage stageOf(TableId table);
/// It has rows for each event, unlike a table that describes the detector or a whole run.
bool isPerEvent(TableId table);

std::vector<TableId> allTables();
/// The tables that a job can give.
std::vector<TableId> tablesOf(Job job);
/// Those of them that it writes unless others are named.
std::vector<TableId> usualTablesOf(Job job);

/// The job's tables that have these names, or its usual ones if none is named. Throws InputError for any other name.
std::vector<TableId> tablesNamed(Job job, std::span<const std::string> wanted);

} // namespace seedbed
