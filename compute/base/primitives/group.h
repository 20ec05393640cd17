#pragma once

#include "compute/base/table/device_table.h"
#include "compute/base/table/host.h"

namespace seedbed {

/// One column of a table on a device. Copies share the values.
struct DeviceColumn {
    DeviceTable table;
    std::size_t index = 0;

    const Field& field() const { return table.schema()[index]; }
    ColumnType type() const { return field().type; }
};

template <class Backend>
using ColumnOf = std::conditional_t<std::is_same_v<Backend, Host>, Column, DeviceColumn>;

/// For a column that the caller knows to exist.
inline Column columnOf(const Table& table, std::string_view name) {
    return table[name];
}
inline DeviceColumn columnOf(const DeviceTable& table, std::string_view name) {
    return {table, findField(table.schema(), name).value()};
}

/// Rows, and the keys that sort them into groups. Groups come in rising order of the first key, then the second, and
/// so on. A missing key is a value of its own, after all others. Without keys, all rows are one group.
template <class Backend>
struct KeyedRows {
    std::uint32_t count = 0;                              ///< under 2^31
    std::vector<ColumnOf<Backend>> keys;                  ///< whole numbers, flags or text
    typename Backend::template Array<std::uint32_t> kept; ///< 0 for a row to leave out; empty keeps them all
};

template <class Backend>
struct Groups {
    typename Backend::template Array<std::uint32_t> rows;   ///< group by group, and rising inside each
    typename Backend::template Array<std::uint32_t> starts; ///< where each group starts in `rows`
};

Groups<Host> groupBy(Host& host, const KeyedRows<Host>& rows);
Groups<Stream> groupBy(Stream& stream, const KeyedRows<Stream>& rows);

/// One key of one group, in a form that sorts as the groups do and does not depend on its column's width.
struct KeyValue {
    bool missing = false;
    std::uint64_t rank = 0; ///< see rankOf() in kernels/base/core/numbers.h; 0 if it is missing

    auto operator<=>(const KeyValue&) const = default;
};

/// The rows whose keys are these, rising.
std::vector<std::uint32_t> rowsWithKeys(Host& host, const KeyedRows<Host>& rows, std::span<const KeyValue> keys);
Buffer<std::uint32_t> rowsWithKeys(Stream& stream, const KeyedRows<Stream>& rows, std::span<const KeyValue> keys);

} // namespace seedbed
