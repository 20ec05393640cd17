#include "compute/base/table/device_table.h"

#include <algorithm>
#include <bit>
#include <cstring>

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

enum class PlaneKind { Low, High, Marks };

struct PlaneSource {
    std::size_t column = 0;
    PlaneKind kind = PlaneKind::Low;
};

/// The fields that concatenate() would give; nothing if texts would have to be recoded.
std::optional<Schema> joinedSchema(std::span<const Table> parts) {
    Schema schema = parts.front().schema();
    for (const Table& part : parts) {
        for (Field& field : schema) {
            const Column& column = part[field.name];
            if (column.dictionary() != field.dictionary && *column.dictionary() != *field.dictionary)
                return std::nullopt;
            field.type = isWide(column.type()) ? column.type() : field.type;
            field.isLong |= column.isLong();
            field.mayBeMissing |= !column.missingMarks().empty();
        }
    }
    return schema;
}

std::vector<PlaneSource> planeSourcesOf(const Schema& schema) {
    std::vector<PlaneSource> planes;
    for (std::size_t column = 0; column < schema.size(); ++column) {
        planes.push_back({column, PlaneKind::Low});
        if (isWide(schema[column].type))
            planes.push_back({column, PlaneKind::High});
        if (schema[column].mayBeMissing)
            planes.push_back({column, PlaneKind::Marks});
    }
    return planes;
}

void copyPlane(const Column& column, PlaneKind kind, std::size_t firstRow, std::span<std::uint32_t> words) {
    if (kind == PlaneKind::Marks ? column.missingMarks().empty() : kind == PlaneKind::High && !isWide(column.type())) {
        std::ranges::fill(words, 0);
    } else if (kind == PlaneKind::Marks) {
        std::ranges::copy(column.missingMarks().subspan(firstRow, words.size()), words.begin());
    } else {
        column.visit([&]<class T>(const std::vector<T>& values) {
            if constexpr (sizeof(T) == sizeof(std::uint32_t))
                std::memcpy(words.data(), &values[firstRow], words.size_bytes());
            else
                for (std::size_t i = 0; i < words.size(); ++i)
                    words[i] = std::bit_cast<std::uint64_t>(values[firstRow + i]) >> (kind == PlaneKind::High ? 32 : 0);
        });
    }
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

DeviceTable uploadJoined(Stream& stream, std::span<const Table> parts) {
    const std::optional<Schema> schema = parts.empty() ? std::nullopt : joinedSchema(parts);
    if (!schema)
        return upload(stream, concatenate(parts));
    std::vector<std::size_t> starts{0};
    for (const Table& part : parts)
        starts.push_back(starts.back() + part.rowCount());
    DeviceTable joined(stream, *schema, starts.back());
    starts.push_back(joined.stride()); // the padding after the last row, as one more part
    const std::vector<PlaneSource> planes = planeSourcesOf(*schema);
    stream.writeFrom(joined.words(), [&](std::size_t first, std::span<std::uint32_t> words) {
        while (!words.empty()) {
            const auto [column, kind] = planes[first / joined.stride()];
            const std::size_t row = first % joined.stride();
            const std::size_t part = std::ranges::upper_bound(starts, row) - starts.begin() - 1;
            const std::span<std::uint32_t> run = words.first(std::min(words.size(), starts[part + 1] - row));
            if (part < parts.size())
                copyPlane(parts[part][(*schema)[column].name], kind, row - starts[part], run);
            first += run.size();
            words = words.subspan(run.size());
        }
    });
    return joined;
}

} // namespace seedbed
