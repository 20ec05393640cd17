#pragma once

#include "compute/input/tables/csv_header.h"

namespace seedbed {

class CsvFile : public TableFile {
public:
    explicit CsvFile(TextFile file) : m_file(std::move(file)), m_header(findCsvHeader(m_file)) {}
    explicit CsvFile(const std::filesystem::path& path) : CsvFile(readTextFile(path)) {}

    const InputFile& source() const override { return m_file.source; }
    std::string format() const override { return "CSV"; }
    const CsvHeader& header() const override { return m_header; }
    FileRows readFirst(std::size_t mostRows, const Choice& choose) const override;

private:
    TextFile m_file;
    CsvHeader m_header;
};

} // namespace seedbed
