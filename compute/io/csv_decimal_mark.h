#pragma once

#include "compute/io/csv_cursor.h"

namespace seedbed {

/// A point or a comma, as the first rows from here on show.
char findDecimalMark(CsvCursor cursor);

} // namespace seedbed
