#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace seedbed {

/// One row of a setting that is a table, such as `{ min_pt = 0.2, branches = 0 }`. Each cell is a TOML value, kept as
/// text until whoever reads the table says which type it has.
using SettingRow = std::map<std::string, std::string, std::less<>>;

/// A vector of rows whose copies share them until one changes. Every edit copies and compares studies many times, which
/// would otherwise take the longer the larger their tables are.
class SettingRows {
public:
    using Rows = std::vector<SettingRow>;

    SettingRows() = default;
    SettingRows(Rows rows) : m_rows(std::make_shared<Rows>(std::move(rows))) {}
    SettingRows(std::initializer_list<SettingRow> rows) : SettingRows(Rows(rows)) {}
    explicit SettingRows(std::size_t count) : SettingRows(Rows(count)) {}

    std::size_t size() const { return read().size(); }
    bool empty() const { return read().empty(); }
    Rows::const_iterator begin() const { return read().begin(); }
    Rows::const_iterator end() const { return read().end(); }
    const SettingRow& operator[](std::size_t row) const { return read()[row]; }
    const SettingRow& at(std::size_t row) const { return read().at(row); }
    const SettingRow& front() const { return read().front(); }
    const SettingRow& back() const { return read().back(); }

    /// The rows, which no copy shares until the next is made.
    Rows& edit();

    bool operator==(const SettingRows& other) const { return m_rows == other.m_rows || read() == other.read(); }

private:
    const Rows& read() const;

    std::shared_ptr<Rows> m_rows; ///< null stands for none
};

} // namespace seedbed
