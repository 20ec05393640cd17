#include "compute/pipeline/job.h"

#include <array>

namespace seedbed {

std::string_view nameOf(Job job) {
    constexpr std::array names{"grid"};
    return names.at(static_cast<std::size_t>(job));
}

std::string_view nameOf(TableId table) {
    constexpr std::array names{"layers", "hits", "cells", "events"};
    return names.at(static_cast<std::size_t>(table));
}

std::vector<TableId> allTables() {
    return tablesOf(Job::Grid);
}

std::vector<TableId> tablesOf(Job /*job*/) {
    return {TableId::Layers, TableId::Hits, TableId::Cells, TableId::Events};
}

} // namespace seedbed
