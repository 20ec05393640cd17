#include "compute/engine/run/table_sink.h"

#include "compute/base/core/error.h"
#include "compute/base/table/device_table.h"
#include "compute/input/tables/csv_writer.h"

#include <utility>

namespace seedbed {

TableSink::Rows TableSink::prepare(const Table& table, const std::stop_token& stop) const {
    if (!m_onDisk)
        return {table};
    Rows rows{table.slice(0, 0)};
    printCsvRows(table, [&](std::string_view piece) {
        throwIfStopped(stop);
        rows.text.emplace_back(piece);
    });
    return rows;
}

void TableSink::append(Rows rows) {
    if (m_onDisk) {
        write(rows);
        return;
    }
    m_heldBytes += sizeof(std::uint32_t) * planeCount(rows.table.schema()) * rows.table.rowCount();
    m_held.push_back(std::move(rows.table));
    if (m_heldBytes <= m_mostHeldBytes)
        return;
    m_file.emplace(OpenFile::scratch());
    m_index.emplace();
    m_onDisk = true;
    for (const Table& held : std::exchange(m_held, {}))
        write({held});
}

void TableSink::write(const Rows& rows) {
    const auto put = [this](std::string_view text) {
        m_file->append(text);
        if (m_index)
            m_index->add(text);
    };
    if (!std::exchange(m_hasHeader, true))
        printCsvHeader(rows.table, put);
    printCsvRows(rows.table, put);
    for (const std::string& piece : rows.text)
        put(piece);
}

std::shared_ptr<const StoredTable> TableSink::stored() {
    return std::make_shared<const StoredTable>(*std::move(m_file), *std::move(m_index));
}

Table TableSink::takeHeld() {
    return concatenate(std::exchange(m_held, {}));
}

} // namespace seedbed
