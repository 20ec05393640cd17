#pragma once

#include "compute/base/table/column.h"

#include <optional>
#include <string_view>

namespace seedbed {

/// What is known of a column without its values.
struct Field {
    std::string name;
    ColumnType type = ColumnType::UInt32;
    bool mayBeMissing = false; ///< it carries missing marks
    std::shared_ptr<const Dictionary> dictionary;
    /// The input has whole numbers here that a Real would round, so arithmetic with reals is done in Double.
    bool isLong = false;
    bool isAzimuth = false;         ///< an angle in radians, where −π and π are the same
    std::optional<double> constant; ///< the real that is in every row, before it was rounded
};
using Schema = std::vector<Field>;

/// The position of the field with this name, if there is one.
std::optional<std::size_t> findField(const Schema& schema, std::string_view name);

/// Marks the field `phi` as an azimuth.
Schema withAzimuth(Schema schema);

/// Named columns of one length. Copies are cheap, since they share the values.
class Table {
public:
    struct Entry {
        std::string name;
        Column column;
    };

    Table() = default;
    Table(std::initializer_list<Entry> entries);

    /// Appends a column, or replaces the one that has this name.
    void set(std::string name, Column column);

    std::size_t rowCount() const { return m_entries.empty() ? 0 : m_entries.front().column.size(); }
    std::span<const Entry> columns() const { return m_entries; }
    Schema schema() const;

    /// Null if there is no such column.
    const Column* find(std::string_view name) const;
    /// For a column that the caller knows to exist.
    const Column& operator[](std::string_view name) const;

    Table gather(std::span<const std::uint32_t> rows) const;
    Table slice(std::size_t first, std::size_t count) const;

private:
    std::vector<Entry> m_entries;
};

/// Joins the rows of tables that have the same columns.
Table concatenate(std::span<const Table> parts);

/// Where two tables first differ in names, types or bits, in words; nothing if they are the same. All NaNs are alike.
std::optional<std::string> firstDifference(const Table& actual, const Table& expected);

} // namespace seedbed
