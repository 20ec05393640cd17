#include "compute/input/columns/hit_columns.h"
#include "compute/input/columns/measurements.h"
#include "compute/input/edm4hep/edm4hep.h"
#include "compute/input/experiments/read_source.h"
#include "compute/input/experiments/truth_files.h"
#include "compute/input/tables/ids.h"

#include <fmt/core.h>

namespace seedbed {
namespace {

void splitIntoEvents(HitRows& hits, const HitSource& source, TableEvents& read) {
    FileRows& rows = hits.rows;
    if (!hits.events) {
        read.events.push_back({.file = rows.file, .lines = std::move(rows.lines), .hits = rows.table});
        return;
    }
    for (const auto& [key, picked] : rowsByEvent(*hits.events)) {
        if (source.piece && !source.piece->holds(key.number))
            continue;
        FileRows own = rows.gather(picked);
        read.events.push_back({key.number, rows.file, std::move(own.lines), std::move(own.table)});
        if (hits.events->runs)
            read.runs.push_back(key.run);
    }
}

void requireDistinctHitIds(const RawEvent& event) {
    const Column& ids = event.hits["hit_id"];
    if (const auto repeat = findRepeatedId(ids))
        throw InputError(
            event.placeOf(repeat->second),
            fmt::format("hit_id {} is also on line {}", ids.integer(repeat->first), event.lines[repeat->first]),
            "Give each hit of an event its own id, or name the column of events in input.columns.event");
}

/// The column of particles that the user named may be the truth file's.
Study choicesForHits(const HitSource& source, const TableFile& file, Study study) {
    const HitRole& particle = hitRole("particle_id");
    if (source.truth.empty() || fillRole(particle, file, study).expression.empty() ||
        !fillRoleIfItFits(particle, file, study).expression.empty())
        return study;
    if (const auto truth = openTable(source.truth, study, 1); fillRole(particle, *truth, study).expression.empty())
        study.set(*particle.setting, std::nullopt);
    return study;
}

TableEvents readHitEvents(OpenedTable table, const HitSource& source, const Study& study,
                          const std::set<std::string>& asText) {
    HitRows hits = readHitRows(*table.file, choicesForHits(source, *table.file, study), asText);
    TableEvents read{{{.format = hits.format,
                       .files = {table.file->source()},
                       .exactPositions = hits.exactPositions,
                       .warnings = hits.rows.warnings}}};
    read.ofMeasurements = holdsActsMeasurements(*table.file);
    read.hasEventColumn = hits.events.has_value();
    read.hasRunColumn = hits.events && hits.events->runs;
    read.eventsAreEntries = table.eventsAreEntries;
    read.hasHitIds = hits.rows.table.find("hit_id") != nullptr;
    read.noHits = hits.rows.table.slice(0, 0);
    read.contributions = std::move(table.contributions);
    splitIntoEvents(hits, source, read);
    if (std::vector<EventKey> empty = emptyEventsOf(table, study); read.hasEventColumn && !empty.empty()) {
        std::erase_if(empty, [&](const EventKey& key) { return source.piece && !source.piece->holds(key.number); });
        read.addEmptyEvents(empty);
    }
    return read;
}

} // namespace

FileEvents readTableEvents(const HitSource& source, const Study& study, const std::set<std::string>& asText) {
    OpenedTable table = openTableOf(source.hits, study, source.piece);
    if (const auto* file = dynamic_cast<const Edm4hepFile*>(table.file.get()))
        return file->events(source, study, asText);
    TableEvents read = readHitEvents(std::move(table), source, study, asText);
    for (RawEvent& event : read.events) {
        if (read.hasHitIds)
            requireDistinctHitIds(event);
        else
            event.hits = withRowsAsHitIds(event.hits);
    }
    if (!read.hasHitIds)
        read.noHits = withRowsAsHitIds(read.noHits);
    attachTruth(read, source, study);
    read.numbered = read.hasEventColumn && !read.eventsAreEntries;
    read.followsOn = read.hasRunColumn;
    return read;
}

} // namespace seedbed
