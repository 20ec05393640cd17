#include "compute/engine/scheduling/run_totals.h"

#include "compute/pipeline/stage.h"

#include <algorithm>
#include <ranges>

namespace seedbed {
namespace {

void addColumns(Table& sum, const Table& more, std::string_view name) {
    const std::vector<TableId> ids = tablesOf(allStages());
    const auto id = std::ranges::find(ids, name, &TableId::name);
    for (const std::string_view column : id == ids.end() ? std::vector<std::string_view>() : infoOf(*id).addsUp) {
        std::vector<std::uint64_t> added(sum.rowCount());
        std::ranges::transform(sum[column].values<std::uint64_t>(), more[column].values<std::uint64_t>(), added.begin(),
                               std::plus());
        sum.set(std::string(column), std::move(added));
    }
}

} // namespace

void TotalsSum::addTo(RunTotals& sum, const RunTotals& more) const {
    sum.events += more.events;
    addCounts(sum.counts, more.counts);
    if (sum.fold->groups.size() == 0)
        sum.fold = more.fold;
    else if (more.fold->groups.size() > 0)
        sum.fold = std::make_shared<const Aggregates>(merge(*sum.fold, *more.fold, m_groupLimit));
    for (const auto& [name, table] : more.tables)
        if (const auto [entry, isNew] = sum.tables.try_emplace(name, table); !isNew)
            addColumns(entry->second, table, name);
}

void TotalsSum::add(RunTotals part) {
    while (!m_parts.empty() && m_parts.back().fold->groups.size() <= 2 * part.fold->groups.size()) {
        addTo(part, m_parts.back());
        m_parts.pop_back();
    }
    m_parts.push_back(std::move(part));
}

RunTotals TotalsSum::value() const {
    RunTotals all;
    for (const RunTotals& part : std::views::reverse(m_parts))
        addTo(all, part);
    return all;
}

} // namespace seedbed
