#pragma once

#include "compute/io/table_file.h"
#include "compute/study/study.h"

#include <filesystem>

namespace seedbed {

/// A file of hits, or one of its side files, in whichever format it has. Rows past `mostRows` may be left
/// out.
std::unique_ptr<TableFile> openTable(const std::filesystem::path& path, const Study& study,
                                     std::size_t mostRows = allRows);

} // namespace seedbed
