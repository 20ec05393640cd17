#include "compute/input/experiments/event_columns.h"

#include "compute/base/core/text.h"
#include "compute/input/tables/ids.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

bool namesAnEventsNumber(const std::string& name) {
    const bool meansOther =
        containsAny(name, {"sub", "hit", "time", "type", "weight", "size", "count", "energy", "flag", "per"});
    return name == "ev" || name == "iev" || name == "entry" || (containsAny(name, {"event", "evt"}) && !meansOther);
}

void refuseMergedEvents(const FileRows& rows, const TableFile& file) {
    for (const auto& [name, column] : rows.table.columns()) {
        if (!namesAnEventsNumber(name) || (!isInteger(column.type()) && column.type() != ColumnType::Text))
            continue;
        if (const std::size_t count = rowsById(column).size(); count >= 2 && count <= column.size() / 2)
            throw mergedEvents(name, column, file);
    }
}

} // namespace

UnknownColumns mergedEvents(const std::string& name, const Column& column, const TableFile& file) {
    const std::string ifSo =
        isInteger(column.type()) ? "give --set input.columns.event=" + name : "number them in a column named event";
    const InputError error(file.headerPlace(), fmt::format("column {} seems to tell several events apart", name),
                           fmt::format("If so, {}; otherwise rename it sub_{}", ifSo, name));
    return {error.what(), file.source().path};
}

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
    refuseMergedEvents(rows, file);
    if (runs && rowsById(*runs).size() > 1)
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
