#pragma once

#include "compute/io/table_file.h"

namespace seedbed {

/// Unsigned ids for a column of volumes, layers or modules. A value's id depends on nothing else, so all files agree:
///
///     n from 0    n
///     −n          1,000,000,000 + n
///     a name      2,000,000,000 + 1,000 × a hash of its letters + the number that ends it
///
/// Adds a warning to the rows if it changes any value. Throws InputError at one that is missing or a fraction.
Column idsFromLabels(const Column& column, std::string_view name, CsvRows& rows);

} // namespace seedbed
