#include "compute/input/loading/packing.h"

#include <stdexcept>

namespace seedbed {
namespace {

Column takeValues(Unpacker& from, ColumnType type) {
    switch (type) {
    case ColumnType::Int32:
        return from.next<std::vector<std::int32_t>>();
    case ColumnType::UInt32:
        return from.next<std::vector<std::uint32_t>>();
    case ColumnType::Int64:
        return from.next<std::vector<std::int64_t>>();
    case ColumnType::UInt64:
        return from.next<std::vector<std::uint64_t>>();
    case ColumnType::Real:
        return from.next<std::vector<float>>();
    case ColumnType::Double:
        return from.next<std::vector<double>>();
    case ColumnType::Flag:
        return Column::flags(from.next<std::vector<std::uint32_t>>());
    case ColumnType::Text:
        break;
    }
    auto codes = from.next<std::vector<std::uint32_t>>();
    return Column::text(std::move(codes), from.next<std::shared_ptr<const Dictionary>>());
}

} // namespace

void Packer::put(const Column& column) {
    put(column.type());
    column.visit([this](const auto& values) { put(values); });
    if (column.type() == ColumnType::Text)
        put(column.dictionary());
    put(std::vector(column.missingMarks().begin(), column.missingMarks().end()));
}

void Packer::put(const Table& table) {
    put(table.columns().size());
    for (const auto& [name, column] : table.columns()) {
        put(name);
        put(column);
    }
}

void Packer::putBytes(std::span<const std::byte> more) {
    bytes.append(reinterpret_cast<const char*>(more.data()), more.size());
}

void Unpacker::take(Column& column) {
    const Column values = takeValues(*this, next<ColumnType>());
    auto marks = next<std::vector<std::uint8_t>>();
    column = marks.empty() ? values : values.withMissing(std::move(marks));
}

void Unpacker::take(Table& table) {
    for (auto count = next<std::size_t>(); count > 0; --count) {
        auto name = next<std::string>();
        table.set(std::move(name), next<Column>());
    }
}

void Unpacker::takeBytes(std::span<std::byte> into) {
    if (into.size() > m_rest.size())
        throw std::logic_error("these bytes were packed from another type");
    m_rest.remove_prefix(m_rest.copy(reinterpret_cast<char*>(into.data()), into.size()));
}

} // namespace seedbed
