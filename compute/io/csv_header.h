#pragma once

#include "compute/io/csv_cursor.h"
#include "compute/io/text_file.h"

namespace seedbed {

constexpr std::size_t mostCsvColumns = 4096;
constexpr std::size_t longestCsvLine = 1 << 20;

/// How a CSV file is written, as its first lines show.
struct CsvHeader {
    std::vector<std::string> titles; ///< as written
    std::vector<std::string> names;  ///< in lower case, with "_" between words; empty for an index column
    std::size_t line = 0;
    char decimalMark = '.';
    CsvCursor rows; ///< just past the header
};

/// Looks past titles and comments for the line that names the columns. Throws InputError if there is none.
CsvHeader findCsvHeader(const TextFile& file);

/// Throws InputError if a line of this length is past the limit.
void requireShortLine(std::size_t length, const TextFile& file, std::size_t line);

} // namespace seedbed
