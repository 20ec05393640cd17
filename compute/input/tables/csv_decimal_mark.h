#pragma once

#include "compute/input/tables/csv_cursor.h"

namespace seedbed {

/// A point or a comma, as the first rows from here on show.
char findDecimalMark(CsvCursor cursor);

} // namespace seedbed
