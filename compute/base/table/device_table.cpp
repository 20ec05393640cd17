#include "compute/base/table/device_table.h"

#include <bit>

namespace seedbed {
namespace {

constexpr std::uint64_t planeAlignment = 32; // words: one 128-byte memory transaction

template <class T>
void writePlanes(Stream& stream, const DeviceTable& table, std::uint64_t offset, const std::vector<T>& values) {
    if constexpr (sizeof(T) == 4) {
        stream.writeBytes(table.words(), 4 * offset, std::as_bytes(std::span(values)));
    } else {
        std::vector<std::uint32_t> half(values.size());
        for (const int plane : {0, 1}) {
            for (std::size_t row = 0; row < values.size(); ++row)
                half[row] = std::bit_cast<std::uint64_t>(values[row]) >> (32 * plane);
            stream.write(table.words(), offset + plane * table.stride(), half);
        }
    }
}

template <class T>
std::vector<T> readPlanes(Stream& stream, const DeviceTable& table, std::uint64_t offset) {
    std::vector<T> values(table.rowCount());
    if constexpr (sizeof(T) == 4) {
        stream.readBytes(table.words(), 4 * offset, std::as_writable_bytes(std::span(values)));
    } else {
        const auto low = stream.download(table.words(), offset, values.size());
        const auto high = stream.download(table.words(), offset + table.stride(), values.size());
        for (std::size_t row = 0; row < values.size(); ++row)
            values[row] = std::bit_cast<T>(std::uint64_t{high[row]} << 32 | low[row]);
    }
    return values;
}

std::uint64_t marksOffset(const DeviceTable& table, std::size_t column) {
    return (table.firstPlane(column + 1) - 1) * table.stride();
}

} // namespace

std::uint32_t planeCount(const Field& field) {
    return (isWide(field.type) ? 2 : 1) + (field.mayBeMissing ? 1 : 0);
}

std::uint32_t planeCount(const Schema& schema) {
    std::uint32_t count = 0;
    for (const Field& field : schema)
        count += planeCount(field);
    return count;
}

DeviceTable::DeviceTable(Stream& stream, Schema schema, std::uint32_t rowCount)
    : m_schema(std::move(schema)), m_rowCount(rowCount), m_stride(roundUp(rowCount, planeAlignment)) {
    for (const Field& field : m_schema)
        m_firstPlanes.push_back(m_firstPlanes.back() + seedbed::planeCount(field));
    m_words = stream.allocate<std::uint32_t>(m_stride * planeCount());
}

std::uint64_t DeviceTable::offset(std::string_view name) const {
    return firstPlane(findField(m_schema, name).value()) * m_stride;
}

DeviceTable upload(Stream& stream, const Table& table) {
    DeviceTable uploaded(stream, table.schema(), table.rowCount());
    for (std::size_t i = 0; i < table.columns().size(); ++i) {
        const Column& column = table.columns()[i].column;
        const std::uint64_t offset = uploaded.firstPlane(i) * uploaded.stride();
        column.visit([&](const auto& values) { writePlanes(stream, uploaded, offset, values); });
        if (const auto marks = column.missingMarks(); !marks.empty())
            stream.write(uploaded.words(), marksOffset(uploaded, i),
                         std::vector<std::uint32_t>(marks.begin(), marks.end()));
    }
    return uploaded;
}

Table download(Stream& stream, const DeviceTable& table) {
    Table downloaded;
    for (std::size_t i = 0; i < table.schema().size(); ++i) {
        const Field& field = table.schema()[i];
        Column column = makeColumn(field.type, field.dictionary, [&]<class T>(T) {
            return readPlanes<T>(stream, table, table.firstPlane(i) * table.stride());
        });
        if (field.mayBeMissing) {
            const auto marks = stream.download(table.words(), marksOffset(table, i), table.rowCount());
            column = column.withMissing({marks.begin(), marks.end()});
        }
        downloaded.set(field.name, column.withLong(field.isLong));
    }
    return downloaded;
}

void copyColumns(Stream& stream, const DeviceTable& from, const DeviceTable& to) {
    for (const Field& field : from.schema())
        stream.copy(from.words(), from.offset(field.name), to.words(), to.offset(field.name),
                    planeCount(field) * from.stride());
}

DeviceTable gather(Stream& stream, const DeviceTable& table, const Buffer<std::uint32_t>& rows) {
    DeviceTable gathered(stream, table.schema(), rows.size());
    stream.launch({"base/table/table.cl", "gatherRows"}, Shape::items(rows.size()), rows, gathered.rowCount(),
                  table.words(), table.stride(), table.planeCount(), gathered.words(), gathered.stride());
    return gathered;
}

} // namespace seedbed
