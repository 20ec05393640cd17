#include "compute/pipeline/named_tables.h"

#include "compute/core/error.h"
#include "compute/core/text.h"

#include <fmt/core.h>

namespace seedbed {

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
