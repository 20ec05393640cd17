#include "compute/base/table/table.h"

#include "compute/base/core/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace seedbed {
namespace {

std::optional<std::size_t> firstDifferingRow(const Column& actual, const Column& expected) {
    const bool marked = !actual.missingMarks().empty() || !expected.missingMarks().empty();
    return actual.visit([&]<class T>(const std::vector<T>& values) -> std::optional<std::size_t> {
        const auto bytes = std::as_bytes(std::span(values));
        const auto others = std::as_bytes(expected.values<T>());
        for (std::size_t row = 0; row < values.size(); ++row) {
            const bool sameBits = std::memcmp(&bytes[row * sizeof(T)], &others[row * sizeof(T)], sizeof(T)) == 0;
            if (sameBits && !marked)
                continue;
            if (actual.isMissing(row) != expected.isMissing(row) || (!sameBits && !actual.isMissing(row)))
                return row;
        }
        return std::nullopt;
    });
}

} // namespace

std::optional<std::size_t> findField(const Schema& schema, std::string_view name) {
    const auto field = std::ranges::find(schema, name, &Field::name);
    return field == schema.end() ? std::nullopt : std::optional<std::size_t>(field - schema.begin());
}

Schema withAzimuth(Schema schema) {
    for (Field& field : schema)
        field.isAzimuth = field.name == "phi";
    return schema;
}

Table::Table(std::initializer_list<Entry> entries) {
    for (const Entry& entry : entries)
        set(entry.name, entry.column);
}

void Table::set(std::string name, Column column) {
    if (!m_entries.empty() && column.size() != rowCount())
        throw std::logic_error(fmt::format("column {} has {} rows in a table of {}", name, column.size(), rowCount()));
    if (const auto entry = std::ranges::find(m_entries, name, &Entry::name); entry != m_entries.end())
        entry->column = std::move(column);
    else
        m_entries.push_back({std::move(name), std::move(column)});
}

Schema Table::schema() const {
    Schema fields;
    for (const auto& [name, column] : m_entries)
        fields.push_back({name, column.type(), !column.missingMarks().empty(), column.dictionary(), column.isLong()});
    return fields;
}

const Column* Table::find(std::string_view name) const {
    const auto entry = std::ranges::find(m_entries, name, &Entry::name);
    return entry == m_entries.end() ? nullptr : &entry->column;
}

const Column& Table::operator[](std::string_view name) const {
    if (const Column* column = find(name))
        return *column;
    throw std::logic_error(fmt::format("the table has no column {}", name));
}

Table Table::gather(std::span<const std::uint32_t> rows) const {
    Table gathered;
    for (const auto& [name, column] : m_entries)
        gathered.m_entries.push_back({name, column.gather(rows)});
    return gathered;
}

Table Table::slice(std::size_t first, std::size_t count) const {
    Table part;
    for (const auto& [name, column] : m_entries)
        part.m_entries.push_back({name, column.slice(first, count)});
    return part;
}

Table concatenate(std::span<const Table> parts) {
    Table joined;
    if (parts.empty())
        return joined;
    for (const Table::Entry& entry : parts.front().columns()) {
        std::vector<Column> columns;
        for (const Table& part : parts)
            columns.push_back(part[entry.name]);
        joined.set(entry.name, concatenate(columns));
    }
    return joined;
}

std::optional<std::string> firstDifference(const Table& actual, const Table& expected) {
    if (actual.columns().size() != expected.columns().size() || actual.rowCount() != expected.rowCount())
        return fmt::format("{} columns of {} rows, not {} of {}", actual.columns().size(), actual.rowCount(),
                           expected.columns().size(), expected.rowCount());
    for (std::size_t i = 0; i < actual.columns().size(); ++i) {
        const auto& [name, column] = actual.columns()[i];
        const auto& [expectedName, expectedColumn] = expected.columns()[i];
        if (name != expectedName)
            return fmt::format("column {} is '{}', not '{}'", i, name, expectedName);
        if (column.type() != expectedColumn.type())
            return fmt::format("column '{}' has another type", name);
        if (column.dictionary() && *column.dictionary() != *expectedColumn.dictionary())
            return fmt::format("column '{}' has the words '{}', not '{}'", name, joined(*column.dictionary()),
                               joined(*expectedColumn.dictionary()));
        if (const auto row = firstDifferingRow(column, expectedColumn))
            return fmt::format("row {} of column '{}' is '{}', not '{}'", *row, name, column.toText(*row),
                               expectedColumn.toText(*row));
    }
    return std::nullopt;
}

} // namespace seedbed
