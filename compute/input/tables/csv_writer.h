#pragma once

#include "compute/base/core/files.h"
#include "compute/base/table/table.h"

#include <filesystem>

namespace seedbed {

/// Reals read back exactly, missing values are empty, and no text can be taken for a formula by a spreadsheet.
/// The file appears whole or not at all.
void writeCsv(const Table& table, const std::filesystem::path& path);

/// The two parts of the same text, for a table that comes in pieces.
void printCsvHeader(const Table& table, const ByteSink& write, char separator = ',');
void printCsvRows(const Table& table, const ByteSink& write, char separator = ',');

} // namespace seedbed
