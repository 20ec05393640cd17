#pragma once

#include "compute/base/settings/study.h"
#include "compute/input/events/hit_source.h"
#include "compute/input/tables/entry_table.h"
#include "compute/input/tables/table_file.h"

#include <filesystem>
#include <functional>

namespace seedbed {

/// A table, with what a Parquet file or ROOT tree holds besides its rows.
struct OpenedTable {
    std::unique_ptr<TableFile> file;
    std::unique_ptr<TableFile> emptyEntries; ///< the single values of entries whose lists are empty, if there are any
    bool eventsAreEntries = false;           ///< the file has no column of events of its own
    /// Of ACTS's measurements.root: a row for each particle of each measurement, whose `line` is that measurement's.
    std::unique_ptr<TableFile> contributions;
};

/// A file of hits, or one of its side files, in any format or in memory. If the piece cuts it, only that part.
OpenedTable openTableOf(const std::filesystem::path& path, const Study& study, const std::optional<FilePiece>& piece);

/// For a table of something other than hits. If it has lists, `reshape` sees them before they become rows.
OpenedTable openReshaped(const std::filesystem::path& path, const std::function<void(EntryTable&)>& reshape);

/// Only the rows, of which those past `mostRows` may be left out. If they are, the checksum may be too.
std::unique_ptr<TableFile> openTable(const std::filesystem::path& path, const Study& study,
                                     std::size_t mostRows = allRows);

} // namespace seedbed
