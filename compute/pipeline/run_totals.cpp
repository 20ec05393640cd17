#include "compute/pipeline/run_totals.h"

#include "compute/booklet/no_seeds.h"
#include "compute/core/text.h"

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

std::vector<std::string> warningsOf(const RunTotals& totals, const Study& study) {
    std::vector<std::string> warnings;
    if (totals.booklet && totals.booklet->seeds == 0)
        warnings.push_back(whyNoSeeds(*totals.booklet, study));
    if (const std::uint64_t outside = totals.grid.below + totals.grid.above; outside > 0)
        warnings.push_back(
            fmt::format("Outside the grid's range and {}: {}.",
                        study[settings::gridOutside] == Outside::Drop ? "left out" : "put in its edge bins",
                        counted(outside, "hit")));
    return warnings;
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
