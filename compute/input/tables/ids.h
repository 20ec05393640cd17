// Columns of ids: of hits, events, particles, layers and modules.
#pragma once

#include "compute/input/tables/table_file.h"

namespace seedbed {

/// The usual names of a column of events, the best first.
const std::vector<std::string_view>& eventNames();

/// "event_id" and "eventid" are one name.
std::string withoutUnderscores(std::string_view name);
/// The column that has the first of these names, with or without underscores.
std::optional<std::string> firstColumnLike(const TableHeader& header, std::span<const std::string_view> names);

/// Unsigned ids for a column of volumes, layers or modules. A value's id depends on nothing else, so all files agree:
///
///     n from 0    n
///     −n          1,000,000,000 + n
///     a name      2,000,000,000 + 1,000 × a hash of its letters + the number that ends it
///
/// Adds a warning to the rows if it changes any value. Throws InputError at one that is missing or a fraction.
Column idsFromLabels(const Column& column, std::string_view name, FileRows& rows);

/// A column of whole numbers as an unsigned one. Throws InputError at a value that is missing, negative or a fraction.
Column requireIds(const Column& column, std::string_view name, const FileRows& rows);

/// Two rows that have the same id, if there are any.
std::optional<std::pair<std::uint32_t, std::uint32_t>> findRepeatedId(const Column& ids);

} // namespace seedbed
