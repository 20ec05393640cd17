#pragma once

#include "compute/base/core/error.h"
#include "compute/base/core/problem.h"
#include "compute/base/settings/setting.h"

namespace seedbed {

/// A setting that cannot be used, as a stage's plans throw it.
class SettingError : public Error {
public:
    SettingError(const SettingInfo& setting, std::string message);
    const Problem& problem() const { return m_problem; }

private:
    Problem m_problem;
};

/// Reads the cells of one row of a table, which must outlive it. Throws SettingError, naming the row.
class RowReader {
public:
    /// `position` counts from 0.
    RowReader(const SettingInfo& table, const SettingRow& row, std::size_t position)
        : m_table(table), m_row(row), m_position(position) {}

    void allowOnly(const std::vector<std::string>& names) const;
    bool has(std::string_view name) const { return m_row.contains(name); }

    /// Nothing if the row lacks the cell.
    std::optional<double> number(std::string_view name, Range range) const;
    std::optional<std::pair<double, double>> pair(std::string_view name, Range range) const;
    /// The cell is an id or a list of them. They come rising, and each once.
    std::optional<std::vector<std::uint64_t>> ids(std::string_view name) const;
    /// Whether the cell, an id or a list of them, holds this one. A row that lacks the cell picks every id.
    bool picks(std::string_view name, std::uint64_t id) const;

    /// Takes whole sentences.
    [[noreturn]] void refuse(std::string_view message) const;

private:
    std::vector<std::string> itemsOf(std::string_view name) const;
    std::vector<double> numbers(std::string_view name, std::size_t count, Range range) const;

    const SettingInfo& m_table;
    const SettingRow& m_row;
    std::size_t m_position;
};

} // namespace seedbed
