#include "compute/input/tables/stream_decoder.h"

#include "compute/base/core/text.h"
#include "compute/input/archives/extras.h"
#include "compute/input/archives/size_limits.h"
#include "compute/input/archives/text_file.h"
#include "compute/input/tables/column_stream.h"
#include "compute/input/tables/table_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <utility>

namespace seedbed {
namespace {

using column_stream::FrameKind;
using column_stream::ValueType;

/// In the order of ValueType.
constexpr std::array streamedTypes{ColumnType::Int32, ColumnType::UInt32, ColumnType::Int64, ColumnType::UInt64,
                                   ColumnType::Real,  ColumnType::Double, ColumnType::Flag,  ColumnType::Text};

struct StreamedColumn {
    std::string name;
    ColumnType type = ColumnType::Int32;
    bool isList = false;
    std::string values;
    std::string lengths;
    std::string missing;
};

template <class T>
std::vector<T> streamedAs(const std::string& bytes) {
    std::vector<T> values(bytes.size() / sizeof(T));
    std::copy_n(bytes.data(), values.size() * sizeof(T), reinterpret_cast<char*>(values.data()));
    return values;
}

/// A real that is missing is NaN. Other values get a mark.
template <class T>
std::vector<T> streamedNumbers(const std::string& bytes, std::span<const std::uint64_t> missing) {
    std::vector<T> values = streamedAs<T>(bytes);
    for (const std::uint64_t row : missing)
        if (std::is_floating_point_v<T> && row < values.size())
            values[row] = std::numeric_limits<T>::quiet_NaN();
    return values;
}

Column streamedTexts(const StreamedColumn& column, const Place& place) {
    if (!isUtf8(column.values))
        throw InputError(place, fmt::format("column {} is not UTF-8", excerpt(column.name)), "Write its text as UTF-8");
    std::vector<std::string> texts;
    for (std::size_t next = 0; next < column.values.size(); next += texts.back().size() + 1)
        texts.emplace_back(&column.values[next]);
    return Column::text(texts);
}

Column streamedValues(const StreamedColumn& column, const Place& place) {
    const std::vector<std::uint64_t> missing = streamedAs<std::uint64_t>(column.missing);
    const Column values =
        column.type == ColumnType::Text
            ? streamedTexts(column, place)
            : makeColumn(column.type, nullptr, [&]<class T>(T) { return streamedNumbers<T>(column.values, missing); });
    std::vector<std::uint8_t> marks(missing.empty() || isReal(column.type) ? 0 : values.size());
    for (const std::uint64_t row : missing)
        if (row < marks.size())
            marks[row] = 1;
    return values.withMissing(std::move(marks));
}

class StreamDecoder {
public:
    StreamDecoder(std::FILE* stream, Place place) : m_stream(stream), m_place(std::move(place)) {}

    std::optional<EntryTable> run() {
        if (!fetch(column_stream::greeting.size()))
            return std::nullopt;
        if (m_bytes != column_stream::greeting)
            throw InputError(m_place, "its reader was built for another version of Seedbed",
                             fmt::format("Run {} again", extrasInstaller()));
        column_stream::FrameHeader frame{};
        while (std::fread(&frame, sizeof frame, 1, m_stream) == 1 && fetch(frame.bytes)) {
            if (frame.kind == FrameKind::End)
                return finish();
            if (!take(frame))
                break;
        }
        return std::nullopt;
    }

private:
    bool fetch(std::uint64_t count) {
        requireFileSize(std::max(count, m_held += count), m_place);
        m_bytes.resize(count);
        return std::fread(m_bytes.data(), 1, count, m_stream) == count;
    }

    bool take(const column_stream::FrameHeader& frame) {
        if (frame.kind == FrameKind::Column)
            return declare();
        if (frame.kind == FrameKind::LeftOut) {
            m_table.leftOut.push_back(m_bytes);
            return true;
        }
        if (const std::size_t end = m_bytes.find('\0'); frame.kind == FrameKind::Refusal && end != std::string::npos)
            throw InputError(m_place, m_bytes.substr(0, end), m_bytes.substr(end + 1));
        if (frame.column >= m_columns.size() || frame.kind > FrameKind::Missing)
            return false;
        StreamedColumn& column = m_columns[frame.column];
        if (frame.kind != FrameKind::Values)
            (frame.kind == FrameKind::Lengths ? column.lengths : column.missing) += m_bytes;
        else
            column.values += m_bytes;
        if (frame.kind == FrameKind::Values && column.type == ColumnType::Text)
            m_held += std::ranges::count(m_bytes, '\0') * sizeof(std::string);
        return true;
    }

    bool declare() {
        if (m_bytes.size() < 2 || static_cast<ValueType>(m_bytes[0]) > ValueType::Text)
            return false;
        if (m_columns.size() == mostFileColumns)
            throw InputError(m_place,
                             fmt::format("there are more columns than the limit of {}", withCommas(mostFileColumns)),
                             "Remove those that you do not need");
        m_columns.push_back({m_bytes.substr(2), streamedTypes.at(m_bytes[0]), m_bytes[1] != 0});
        return true;
    }

    std::optional<EntryTable> finish() {
        for (StreamedColumn& held : m_columns) {
            const StreamedColumn column = std::move(held);
            EntryTable::Part part{column.name, streamedValues(column, m_place)};
            if (column.isList) {
                part.lengths = streamedAs<std::uint32_t>(column.lengths);
                if (std::accumulate(part.lengths->begin(), part.lengths->end(), std::size_t{0}) != part.values.size())
                    return std::nullopt;
            }
            if (!m_table.columns.empty() && part.entryCount() != m_table.columns.front().entryCount())
                return std::nullopt;
            m_table.columns.push_back(std::move(part));
        }
        return std::move(m_table);
    }

    std::FILE* m_stream;
    Place m_place;
    std::string m_bytes; ///< the last that were fetched
    std::uint64_t m_held = 0;
    std::vector<StreamedColumn> m_columns;
    EntryTable m_table;
};

} // namespace

std::optional<EntryTable> decodeColumnStream(std::FILE* stream, const Place& place) {
    return StreamDecoder(stream, place).run();
}

} // namespace seedbed
