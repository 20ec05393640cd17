#pragma once

#include "compute/engine/run/stored_table.h"

#include <atomic>

namespace seedbed {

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
