#pragma once

#include "compute/input/archives/text_file.h"
#include "compute/input/tables/csv_cursor.h"
#include "compute/input/tables/table_file.h"

namespace seedbed {

constexpr std::size_t longestCsvLine = 1 << 20;

/// How a CSV file is written, as its first lines show.
struct CsvHeader : TableHeader {
    char decimalMark = '.';
    CsvCursor rows; ///< just past the header
};

/// Looks past titles and comments for the line that names the columns. Rows of numbers without one are untitled.
CsvHeader findCsvHeader(const TextFile& file);

/// Throws InputError if a line of this length is past the limit.
void requireShortLine(std::size_t length, const TextFile& file, std::size_t line);

} // namespace seedbed
