#pragma once

#include "compute/input/tables/table_file.h"

namespace seedbed {

/// Columns that another program has decoded, which are then read by the rules for CSV. Their names are as the file has
/// them, and they may have any type. In messages, a row's number from 1 stands for its line.
class DecodedFile : public TableFile {
public:
    /// The warnings are passed on with the rows.
    DecodedFile(InputFile source, Table columns, std::string format, std::vector<std::string> warnings = {});

    const InputFile& source() const override { return m_source; }
    std::string format() const override { return m_format; }
    const TableHeader& header() const override { return m_header; }
    FileRows readFirst(std::size_t mostRows, const Choice& choose) const override;

private:
    InputFile m_source;
    Table m_columns;
    std::string m_format;
    std::vector<std::string> m_warnings;
    TableHeader m_header;
};

} // namespace seedbed
