#include "compute/formats/hit_columns.h"
#include "compute/formats/open_table.h"
#include "compute/formats/read_source.h"
#include "compute/formats/truth_files.h"
#include "compute/io/ids.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

std::vector<RawEvent> splitIntoEvents(HitRows& hits) {
    FileRows& rows = hits.rows;
    std::vector<RawEvent> events;
    if (!hits.events) {
        events.push_back({.file = rows.file, .lines = std::move(rows.lines), .hits = rows.table});
        return events;
    }
    for (const auto& [number, picked] : rowsById(*hits.events)) {
        RawEvent& event =
            events.emplace_back(RawEvent{.number = number, .file = rows.file, .hits = rows.table.gather(picked)});
        for (const std::uint32_t row : picked)
            event.lines.push_back(rows.lines[row]);
    }
    return events;
}

void requireDistinctHitIds(const RawEvent& event) {
    const Column& ids = event.hits["hit_id"];
    if (const auto repeat = findRepeatedId(ids))
        throw InputError(
            event.placeOf(repeat->second),
            fmt::format("hit_id {} is also on line {}", ids.whole(repeat->first), event.lines[repeat->first]),
            "Give each hit of an event its own id, or name the column of events in input.columns.event");
}

} // namespace

FileEvents readTableEvents(const HitSource& source, const Study& study, const std::set<std::string>& asText) {
    FileEvents read;
    {
        const std::unique_ptr<TableFile> file = openTable(source.hits, study);
        HitRows hits = readHitRows(*file, study, asText);
        if (hits.rows.lines.empty())
            hits.events.reset();
        read = {.format = hits.format,
                .files = {file->source()},
                .events = splitIntoEvents(hits),
                .numbered = hits.events.has_value(),
                .exactPositions = hits.exactPositions,
                .warnings = hits.rows.warnings};
    }
    for (RawEvent& event : read.events) {
        if (event.hits.find("hit_id"))
            requireDistinctHitIds(event);
        else
            event.hits = withRowsAsHitIds(event.hits);
    }
    attachTruth(read, source, study);
    return read;
}

} // namespace seedbed
