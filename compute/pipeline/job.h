#pragma once

#include "compute/study/setting.h"

namespace seedbed {

/// What a page or a command runs: the pipeline as far as one stage.
enum class Job { Grid };

enum class TableId { Layers, Hits, Cells, Events };

std::string_view nameOf(Job job);
std::string_view nameOf(TableId table);

std::vector<TableId> allTables();
/// The tables that a job can give.
std::vector<TableId> tablesOf(Job job);

} // namespace seedbed
