#pragma once

#include "compute/base/core/open_file.h"
#include "compute/base/table/table.h"

#include <atomic>
#include <stop_token>

namespace seedbed {

/// The remedy for a result that has been damaged.
constexpr const char* rewriteResult = "Write the result again";

/// Finds where the rows of CSV text start, as the text goes by in pieces of any size.
class CsvRowIndex {
public:
    /// A page of rows is found at once, and a row within it by reading.
    static constexpr std::uint64_t rowsPerPage = 1024;

    void add(std::string_view text);

    std::uint64_t rowCount() const { return m_lines == 0 ? 0 : m_lines - 1; }
    /// The offset of the page's first row, or past the last page that of the last row's end. The header ends at page 0.
    std::uint64_t startOf(std::uint64_t page) const { return page < m_starts.size() ? m_starts[page] : m_lastEnd; }
    bool stopsInsideRow() const { return m_lastEnd != m_bytes; }

private:
    std::vector<std::uint64_t> m_starts;
    std::uint64_t m_lines = 0;
    std::uint64_t m_bytes = 0;
    std::uint64_t m_lastEnd = 0;
    bool m_inQuotes = false;
};

/// A result table that stays in its CSV file, whose rows are read on demand. Threads may share it.
class StoredTable {
public:
    /// Reads through a table of a result folder once. Throws InputError or Cancelled.
    static std::shared_ptr<const StoredTable> open(const std::filesystem::path& path, const std::stop_token& stop = {});

    StoredTable(OpenFile file, CsvRowIndex index);

    /// For messages.
    const std::string& fileName() const { return m_file.name(); }
    std::uint64_t rowCount() const { return m_index.rowCount(); }
    const std::vector<std::string>& names() const { return m_names; }

    /// A column gets the first type in which these rows print as they stand in the file.
    /// Throws InputError if the file is damaged.
    Table read(std::uint64_t first, std::size_t count) const;
    /// The copy appears whole or not at all.
    void copyTo(const std::filesystem::path& path) const;

private:
    OpenFile m_file;
    CsvRowIndex m_index;
    std::vector<std::string> m_names;
};

/// concatenate(), for parts of a stored table, in which a column can have several types.
Table joinRowsAsPrinted(std::span<const Table> parts);

/// Where one table's rows go, batch after batch: into memory, or into a CSV file.
class TableSink {
public:
    /// A batch's rows, made ready to append.
    struct Rows {
        Table table;                   ///< only the columns, once there is text
        std::vector<std::string> text; ///< in pieces
    };

    explicit TableSink(const std::filesystem::path& path) : m_file(OpenFile::create(path)), m_onDisk(true) {}
    /// Holds the rows until they take so many bytes, then moves them to a scratch file.
    explicit TableSink(std::uint64_t mostHeldBytes) : m_mostHeldBytes(mostHeldBytes) {}

    /// The slow part of appending, which other threads may do meanwhile.
    Rows prepare(const Table& table, const std::stop_token& stop) const;
    void append(Rows rows);

    bool isOnDisk() const { return m_onDisk; }
    // One of these ends it.
    void close() { m_file->close(); }
    std::shared_ptr<const StoredTable> stored();
    Table takeHeld();

private:
    void write(const Rows& rows);

    std::optional<OpenFile> m_file;
    std::atomic<bool> m_onDisk = false;
    bool m_hasHeader = false;
    std::optional<CsvRowIndex> m_index; ///< of a scratch file
    std::vector<Table> m_held;
    std::uint64_t m_heldBytes = 0;
    std::uint64_t m_mostHeldBytes = 0;
};

} // namespace seedbed
