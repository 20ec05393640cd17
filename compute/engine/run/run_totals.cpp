#include "compute/engine/run/run_totals.h"

#include <algorithm>
#include <ranges>

namespace seedbed {

void TotalsSum::addTo(RunTotals& sum, const RunTotals& more) const {
    sum.events += more.events;
    sum.grid += more.grid;
    if (more.booklet)
        sum.booklet = sum.booklet.value_or(BookletFigures()) += *more.booklet;
    if (sum.fold->groups.size() == 0)
        sum.fold = more.fold;
    else if (more.fold->groups.size() > 0)
        sum.fold = std::make_shared<const Aggregates>(merge(*sum.fold, *more.fold, m_groupLimit));
    sum.modules += more.modules;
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
