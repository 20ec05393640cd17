#include "compute/base/table/device_table.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace seedbed {
namespace {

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
