#include "compute/pipeline/run_totals.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace seedbed {

RunTotals& RunTotals::operator+=(const RunTotals& more) {
    events += more.events;
    grid += more.grid;
    if (more.booklet)
        booklet = booklet.value_or(BookletFigures()) += *more.booklet;
    fold = merge(fold, more.fold);
    modules += more.modules;
    return *this;
}

void TotalsSum::add(RunTotals part) {
    while (!m_parts.empty() && m_parts.back().fold.groups.size() <= 2 * part.fold.groups.size()) {
        part += m_parts.back();
        m_parts.pop_back();
    }
    m_parts.push_back(std::move(part));
}

RunTotals TotalsSum::value() const {
    RunTotals all;
    for (const RunTotals& part : std::views::reverse(m_parts))
        all += part;
    return all;
}

} // namespace seedbed
