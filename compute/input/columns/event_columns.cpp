#include "compute/input/columns/event_columns.h"

#include "compute/input/columns/merged_events.h"
#include "compute/input/tables/ids.h"

#include <algorithm>
#include <array>

namespace seedbed {
namespace {

bool holdsSeveralValues(const Column& column) {
    return column.visit(
        [](const auto& values) { return std::ranges::adjacent_find(values, std::not_equal_to()) != values.end(); });
}

} // namespace

std::optional<std::string> runColumnOf(const TableFile& file) {
    constexpr std::array<std::string_view, 7> names{"run",    "run_id",  "run_nr", "run_number",
                                                    "run_no", "run_num", "irun"};
    return firstColumnLike(file.header(), names);
}

std::optional<EventColumns> eventColumnsOf(const FilledRole& event, FileRows& rows, const TableFile& file,
                                           const Study& study) {
    std::optional<Column> runs;
    if (const std::optional<std::string> name = runColumnOf(file); name && *name != event.column) {
        // These ids only keep runs apart, so nothing need be said of how names become ids.
        std::vector<std::string> warnings = rows.warnings;
        runs = idsFromLabels(rows.table[*name], *name, rows);
        rows.warnings = std::move(warnings);
    }
    if (event.isFilled())
        return EventColumns{valuesOf(event, rows, file, study), runs};
    requireOneEventByNames(rows.table, file);
    if (runs && holdsSeveralValues(*runs))
        return EventColumns{*runs};
    return std::nullopt;
}

RowsByEvent rowsByEvent(const EventColumns& events) {
    RowsByEvent groups;
    for (std::uint32_t row = 0; row < events.numbers.size(); ++row)
        groups[{events.runs ? events.runs->integer(row) : 0, events.numbers.integer(row)}].push_back(row);
    return groups;
}

} // namespace seedbed
