#include "compute/engine/run/stored_table.h"

#include "compute/base/core/error.h"
#include "compute/base/core/files.h"
#include "compute/base/table/device_table.h"
#include "compute/input/tables/csv_cursor.h"
#include "compute/input/tables/csv_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

namespace seedbed {
namespace {

using Cells = std::vector<std::string>;

Cells takeRow(CsvCursor& cursor) {
    Cells cells;
    std::string scratch;
    do
        cells.emplace_back(cursor.takeField(scratch));
    while (cursor.nextField());
    cursor.nextLine();
    return cells;
}

template <class T>
std::optional<Column> asNumbers(const Cells& cells) {
    std::vector<T> values(cells.size(), std::numeric_limits<T>::quiet_NaN());
    std::vector<std::uint8_t> missing(std::is_integral_v<T> && std::ranges::count(cells, "") > 0 ? cells.size() : 0);
    for (std::size_t row = 0; row < cells.size(); ++row) {
        const char* end = cells[row].data() + cells[row].size();
        const std::from_chars_result parsed = std::from_chars(cells[row].data(), end, values[row]);
        if (!cells[row].empty() && (parsed.ec != std::errc() || parsed.ptr != end))
            return std::nullopt;
        if (!missing.empty())
            missing[row] = cells[row].empty();
    }
    return Column(std::move(values)).withMissing(std::move(missing));
}

Column columnOfCells(const Cells& cells) {
    const auto printsAlike = [&](const std::optional<Column>& column) {
        for (std::size_t row = 0; column && row < cells.size(); ++row)
            if (column->toText(row) != cells[row])
                return false;
        return column.has_value();
    };
    for (const auto parse : {asNumbers<std::uint64_t>, asNumbers<std::int64_t>, asNumbers<double>, asNumbers<float>})
        if (const std::optional<Column> column = parse(cells); printsAlike(column))
            return *column;
    return Column::text(cells);
}

} // namespace

void CsvRowIndex::add(std::string_view text) {
    const bool plain = !m_inQuotes && text.find('"') == std::string_view::npos;
    const auto nextMark = [&](std::size_t from) {
        return plain ? text.find('\n', from) : text.find_first_of("\"\n", from);
    };
    for (std::size_t at = nextMark(0); at != std::string_view::npos; at = nextMark(at + 1)) {
        if (text[at] == '"') {
            m_inQuotes = !m_inQuotes;
        } else if (!m_inQuotes) {
            m_lastEnd = m_bytes + at + 1;
            if (m_lines++ % rowsPerPage == 0)
                m_starts.push_back(m_lastEnd);
        }
    }
    m_bytes += text.size();
}

std::shared_ptr<const StoredTable> StoredTable::open(const std::filesystem::path& path, const std::stop_token& stop) {
    OpenFile file = OpenFile::forReading(path);
    CsvRowIndex index;
    file.readThrough([&](std::string_view piece) {
        throwIfStopped(stop);
        index.add(piece);
    });
    if (index.stopsInsideRow())
        throw InputError({path.string()}, "the file ends in the middle of a row", rewriteResult);
    return std::make_shared<const StoredTable>(std::move(file), std::move(index));
}

StoredTable::StoredTable(OpenFile file, CsvRowIndex index) : m_file(std::move(file)), m_index(std::move(index)) {
    const std::string header = m_file.read(0, m_index.startOf(0));
    if (CsvCursor cursor{header.data(), header.data() + header.size()}; !cursor.atLineEnd())
        m_names = takeRow(cursor);
}

Table StoredTable::read(std::uint64_t first, std::size_t count) const {
    if (first > rowCount() || count > rowCount() - first)
        throw std::logic_error("reading past the end of a stored table");
    constexpr std::uint64_t page = CsvRowIndex::rowsPerPage;
    const std::uint64_t start = m_index.startOf(first / page);
    const std::string text = m_file.read(start, m_index.startOf((first + count + page - 1) / page) - start);
    CsvCursor cursor{text.data(), text.data() + text.size()};
    std::vector<Cells> columns(m_names.size());
    for (std::uint64_t row = first - first % page; row < first + count; ++row) {
        Cells cells = cursor.at == cursor.end ? Cells() : takeRow(cursor);
        if (cells.size() != columns.size())
            throw InputError({m_file.name()},
                             fmt::format("row {} has {} values, not {}", row + 1, cells.size(), columns.size()),
                             rewriteResult);
        for (std::size_t i = 0; row >= first && i < columns.size(); ++i)
            columns[i].push_back(std::move(cells[i]));
    }
    Table table;
    for (std::size_t i = 0; i < columns.size(); ++i)
        table.set(m_names[i], columnOfCells(columns[i]));
    return table;
}

void StoredTable::copyTo(const std::filesystem::path& path) const {
    writeFile(path, [&](const ByteSink& write) { m_file.readThrough(write); });
}

Table joinRowsAsPrinted(std::span<const Table> parts) {
    Table joined;
    for (const Table::Entry& entry : parts.front().columns()) {
        std::vector<Column> columns;
        for (const Table& part : parts)
            columns.push_back(part[entry.name]);
        const bool alike = std::ranges::count(columns, entry.column.type(), &Column::type) == std::ssize(columns);
        Cells cells;
        for (const Column& column : columns)
            for (std::size_t row = 0; !alike && row < column.size(); ++row)
                cells.push_back(column.toText(row));
        joined.set(entry.name, alike ? concatenate(columns) : columnOfCells(cells));
    }
    return joined;
}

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
