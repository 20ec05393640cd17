#pragma once

#include "compute/core/error.h"
#include "compute/io/csv_header.h"

#include <functional>

namespace seedbed {

/// How to read a column. With Any, its values decide: whole numbers, else reals, else text.
enum class ReadAs { Any, Whole, Real, Text, Skip };

struct CsvRows {
    std::string file;
    Table table;
    std::vector<std::uint32_t> lines; ///< each row's
    std::vector<std::string> warnings;

    Place placeOf(std::size_t row) const { return {file, lines[row]}; }
};

/// A CSV file whose header has been read. Every failure is an InputError with its place.
class CsvFile {
public:
    explicit CsvFile(TextFile file) : m_file(std::move(file)), m_header(findCsvHeader(m_file)) {}
    explicit CsvFile(const std::filesystem::path& path) : CsvFile(readTextFile(path)) {}
    CsvFile(const CsvFile&) = delete;
    CsvFile& operator=(const CsvFile&) = delete;

    const InputFile& source() const { return m_file.source; }
    const CsvHeader& header() const { return m_header; }
    Place headerPlace() const { return {m_file.source.path, m_header.line}; }
    bool has(std::string_view name) const;
    /// The first of these names that the file has.
    std::optional<std::string> firstOf(std::span<const std::string_view> names) const;
    /// Says that `what` is lacking, and lists the columns that there are.
    InputError lacks(std::string_view what, std::string_view remedy) const;

    CsvRows read(const std::function<ReadAs(const std::string& name)>& choose) const;

private:
    TextFile m_file;
    CsvHeader m_header;
};

/// A column of whole numbers as an unsigned one. Throws InputError at a value that is missing, negative or a fraction.
Column requireIds(const Column& column, std::string_view name, const CsvRows& rows);

/// Any column of numbers as Real, with NaN for missing values.
Column toReals(const Column& column);

} // namespace seedbed
