#pragma once

#include "compute/base/core/error.h"
#include "compute/base/table/table.h"
#include "compute/input/archives/input_file.h"

#include <array>
#include <functional>
#include <limits>

namespace seedbed {

constexpr std::size_t mostFileColumns = 4096;
constexpr std::size_t allRows = std::numeric_limits<std::size_t>::max();

/// How to read a column. With Any, its values decide: yes/no, else whole numbers, else reals of 32 or 64 bits, else
/// text. A Label is whole numbers throughout or text throughout.
enum class ReadAs { Any, Integer, Label, Real, Text, Skip };

struct FileRows {
    std::string file;
    Table table;
    std::vector<std::uint32_t> lines; ///< each row's
    std::vector<std::string> warnings;

    Place placeOf(std::size_t row) const { return {file, lines[row]}; }
    /// Without the warnings.
    FileRows gather(std::span<const std::uint32_t> rows) const;
};

struct TableHeader {
    std::vector<std::string> titles; ///< as written; all empty if the file has none
    std::vector<std::string> names;  ///< in lower case, with "_" between words; empty for an index column
    std::size_t line = 0;

    bool isUntitled() const;
};

/// Gives each title its name. Throws InputError if there are too many, or if two are alike.
TableHeader headerWith(std::vector<std::string> titles, const Place& place);

/// A file of named columns, in any format, whose header is known. Every failure is an InputError with its place.
class TableFile {
public:
    using Choice = std::function<ReadAs(const std::string& name)>;

    TableFile() = default;
    TableFile(const TableFile&) = delete;
    TableFile& operator=(const TableFile&) = delete;
    virtual ~TableFile() = default;

    virtual const InputFile& source() const = 0;
    /// "CSV", "Parquet" or "ROOT".
    virtual std::string format() const = 0;
    virtual const TableHeader& header() const = 0;
    virtual FileRows readFirst(std::size_t mostRows, const Choice& choose) const = 0;
    FileRows read(const Choice& choose) const { return readFirst(allRows, choose); }

    Place headerPlace() const { return {source().path, header().line}; }
    bool has(std::string_view name) const;
    /// Says that `what` is lacking, and lists the columns that there are.
    InputError lacks(std::string_view what, std::string_view remedy) const;
};

/// Any column of numbers as Real, with NaN for missing values.
Column toReals(const Column& column);
/// The same by name, and all NaN if the table has no such column of numbers.
std::vector<float> realsOf(const Table& table, std::string_view name);

/// Whole numbers in the narrowest type that holds them. If `anyNegative`, they are signed and have wrapped.
Column narrowestIntegers(std::vector<std::uint64_t> values, bool anyNegative);

} // namespace seedbed
