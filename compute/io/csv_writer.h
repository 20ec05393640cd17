#pragma once

#include "compute/table/table.h"

#include <filesystem>

namespace seedbed {

/// Reals read back exactly, missing values are empty, and no text can be taken for a formula by a spreadsheet.
std::string toCsv(const Table& table);

/// The file appears whole or not at all.
void writeCsv(const Table& table, const std::filesystem::path& path);

} // namespace seedbed
