#pragma once

#include "compute/input/tables/csv_writer.h"

namespace seedbed {

/// What writeCsv() would write.
inline std::string toCsv(const Table& table) {
    std::string text;
    const ByteSink append = [&](std::string_view piece) { text += piece; };
    printCsvHeader(table, append);
    printCsvRows(table, append);
    return text;
}

} // namespace seedbed
