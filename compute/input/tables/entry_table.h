#pragma once

#include "compute/base/core/error.h"
#include "compute/base/table/table.h"

namespace seedbed {

/// A table as Parquet and ROOT store one: for each entry, a column has one value or a list of them.
struct EntryTable {
    struct Part {
        std::string name;
        Column values;                                     ///< with its lists end to end
        std::optional<std::vector<std::uint32_t>> lengths; ///< of its lists

        std::size_t entryCount() const { return lengths ? lengths->size() : values.size(); }
    };

    std::vector<Part> columns;
    std::vector<std::string> leftOut; ///< columns of types that a Column cannot hold
};

/// What the user has said of a file's columns.
struct ColumnHints {
    std::string x; ///< a name or an expression; empty if it is to be recognised
    bool namesEvent = false;
    std::optional<std::uint64_t> firstEntry; ///< where the table is a piece of its file
};

struct FlatTable {
    Table rows;
    Table emptyEntries;            ///< the single values of the entries that gave no row
    bool eventsAreEntries = false; ///< the column of events was made up
};

/// A row for each hit. If x is in lists, so are the hits: single values are repeated, and without a column of events
/// each entry is one. Lists that do not match x's are left out, with a warning.
FlatTable flattenEntries(EntryTable table, const ColumnHints& hints, const Place& place,
                         std::vector<std::string>& warnings);

} // namespace seedbed
