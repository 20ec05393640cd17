#include "compute/input/loading/packing.h"

#include <stdexcept>

namespace seedbed {

void Packer::put(const Column& column) {
    put(column.type());
    put(column.dictionary());
    column.visit([this](const auto& values) { put(values); });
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
    const auto type = next<ColumnType>();
    const Column values = makeColumn(type, next<std::shared_ptr<const Dictionary>>(),
                                     [this]<class T>(T) { return next<std::vector<T>>(); });
    column = values.withMissing(next<std::vector<std::uint8_t>>());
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
