#include "compute/input/tables/decoded_file.h"

#include "compute/base/core/mapped.h"
#include "compute/input/archives/text_file.h"
#include "compute/input/tables/precision.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace seedbed {
namespace {

/// The first row whose value is not missing, and passes the test.
template <class Test>
std::optional<std::size_t> firstValue(const Column& column, const Test& test) {
    for (std::size_t row = 0; row < column.size(); ++row)
        if (!column.isMissing(row) && test(column.number(row)))
            return row;
    return std::nullopt;
}

std::optional<std::size_t> firstInexactInteger(const Column& column) {
    if (!isReal(column.type()))
        return std::nullopt;
    const double limit = column.type() == ColumnType::Real ? 0x1p24 : 0x1p53;
    return firstValue(column, [&](double value) { return value != std::floor(value) || std::abs(value) > limit; });
}

Column decodedIntegers(const Column& column) {
    if (column.type() == ColumnType::UInt32)
        return column;
    std::vector<std::uint64_t> values(column.size());
    std::vector<std::uint8_t> missing(column.size());
    bool anyNegative = false;
    for (std::size_t row = 0; row < values.size(); ++row) {
        const double value = column.number(row);
        anyNegative = anyNegative || value < 0;
        missing[row] = std::isnan(value) ? 1 : 0;
        if (!std::isnan(value))
            values[row] =
                isInteger(column.type()) ? column.integer(row) : static_cast<std::uint64_t>(std::llround(value));
    }
    if (std::ranges::none_of(missing, std::identity()))
        missing.clear();
    return narrowestIntegers(std::move(values), anyNegative).withMissing(std::move(missing));
}

Column decodedText(const Column& column) {
    std::vector<std::string> texts(column.size());
    std::vector<std::uint8_t> missing(column.size());
    for (std::size_t row = 0; row < texts.size(); ++row) {
        texts[row] = column.toText(row);
        missing[row] = column.isMissing(row) ? 1 : 0;
    }
    return Column::text(texts).withMissing(std::move(missing));
}

/// Ids that pandas stored as doubles become whole again, if a float would round any.
Column decodedDoubles(const Column& column) {
    if (!needsDouble(column.values<double>()))
        return toReals(column);
    return firstInexactInteger(column) ? column : decodedIntegers(column);
}

Column decodedAs(ReadAs kind, const Column& column, const std::string& name, const FileRows& rows) {
    const auto fault = [&](std::size_t row, std::string_view cause, std::string_view remedy) {
        return InputError(rows.placeOf(row),
                          fmt::format("{} in column {} {}", excerpt(column.toText(row)), name, cause), remedy);
    };
    if (column.type() == ColumnType::Text) {
        if (kind != ReadAs::Integer && kind != ReadAs::Real)
            return column;
        if (column.size() > 0)
            throw fault(0, "is text", "Store numbers there");
    }
    if (kind == ReadAs::Text)
        return decodedText(column);
    if (kind == ReadAs::Real || (kind == ReadAs::Any && column.type() == ColumnType::Real))
        return toReals(column);
    if (kind == ReadAs::Any && column.type() == ColumnType::Double)
        return decodedDoubles(column);
    if (kind == ReadAs::Any && column.type() == ColumnType::Flag)
        return column;
    if (const std::optional<std::size_t> row = firstInexactInteger(column))
        throw fault(*row, "is not an exact whole number", "Store ids as integers, since reals round long ones");
    return decodedIntegers(column);
}

} // namespace

DecodedFile::DecodedFile(InputFile source, Table columns, std::string format, std::vector<std::string> warnings)
    : m_source(std::move(source)),
      m_columns(std::move(columns)),
      m_format(std::move(format)),
      m_warnings(std::move(warnings)),
      m_header(headerWith(mapped(m_columns.columns(), &Table::Entry::name), {m_source.path})) {}

FileRows DecodedFile::readFirst(std::size_t mostRows, const Choice& choose) const {
    const Table columns = mostRows < m_columns.rowCount() ? m_columns.slice(0, mostRows) : m_columns;
    FileRows rows{
        .file = m_source.path, .lines = std::vector<std::uint32_t>(columns.rowCount()), .warnings = m_warnings};
    std::iota(rows.lines.begin(), rows.lines.end(), 1);
    for (std::size_t i = 0; i < m_header.names.size(); ++i) {
        const std::string& name = m_header.names[i];
        if (const ReadAs kind = name.empty() ? ReadAs::Skip : choose(name); kind != ReadAs::Skip)
            rows.table.set(name, decodedAs(kind, columns.columns()[i].column, name, rows));
    }
    return rows;
}

} // namespace seedbed
