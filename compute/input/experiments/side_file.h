#pragma once

#include "compute/input/columns/event_columns.h"
#include "compute/input/events/file_events.h"
#include "compute/input/experiments/open_table.h"

namespace seedbed {

/// The events of a table of hits, while its side files are joined to them.
struct TableEvents : FileEvents {
    bool hasEventColumn = false;
    bool hasRunColumn = false;
    bool eventsAreEntries = false; ///< then even those without hits are listed, so side files add none
    bool hasHitIds = false;
    std::set<std::uint64_t> cutEvents; ///< which have hits, as the truth shows, but not in this file
    Table noHits;                      ///< the columns, without rows
    std::unique_ptr<TableFile> contributions;

    EventKey keyOf(std::size_t event) const { return {hasRunColumn ? runs[event] : 0, events[event].number}; }
    /// Adds an event without hits for each key that none has, and keeps the events in order.
    void addEmptyEvents(std::span<const EventKey> keys);
};

/// The events of entries whose lists are empty, as far as their single values tell.
std::vector<EventKey> emptyEventsOf(const OpenedTable& table, const Study& study);

/// A file beside the hits, which tells of the same events.
class SideFile {
public:
    /// Reads only the header.
    SideFile(std::filesystem::path path, const HitSource& source, const Study& study);

    const TableFile& file() const { return *m_table.file; }
    /// Whether a column or an expression gives `hit_id` or `particle_id`.
    bool gives(std::string_view id) const;

    /// Reads the columns of these ids, which it must have, and those of the reals and the others that it has. Adds
    /// the file to the hits' files, and to their events those that only this file knows.
    void read(TableEvents& hits, std::span<const std::string_view> ids, std::span<const std::string> reals = {},
              std::span<const std::string> others = {});
    const Table& allRows() const { return m_rows.table; }
    FileRows rowsOf(const TableEvents& hits, std::size_t event) const;

private:
    FilledRole roleOf(std::string_view id) const;
    void matchEvents(TableEvents& hits, const std::optional<EventColumns>& events);
    void matchOneEvent(const TableEvents& hits);
    void matchKeys(TableEvents& hits, bool hasRuns);
    void addOwnEvents(TableEvents& hits) const;

    std::filesystem::path m_path;
    const HitSource& m_source;
    const Study& m_study;
    OpenedTable m_table;
    FileRows m_rows;
    std::optional<RowsByEvent> m_byEvent; ///< nothing if all rows are of the one event
    bool m_matchesRuns = false;
};

} // namespace seedbed
