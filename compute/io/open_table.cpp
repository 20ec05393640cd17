#include "compute/io/open_table.h"

#include "compute/io/csv_reader.h"

namespace seedbed {

std::unique_ptr<TableFile> openTable(const std::filesystem::path& path, const Study& /*study*/,
                                     std::size_t /*mostRows*/) {
    return std::make_unique<CsvFile>(path);
}

} // namespace seedbed
