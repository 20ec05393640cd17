#pragma once

#include "compute/base/table/device_table.h"
#include "compute/base/table/host.h"

namespace seedbed {

/// The columns of both tables, which have as many rows and no name in common.
inline Table sideBySide(Host& /*host*/, Table left, const Table& right) {
    for (const auto& [name, column] : right.columns())
        left.set(name, column);
    return left;
}

inline DeviceTable sideBySide(Stream& stream, const DeviceTable& left, const DeviceTable& right) {
    Schema schema = left.schema();
    schema.insert(schema.end(), right.schema().begin(), right.schema().end());
    DeviceTable both(stream, std::move(schema), left.rowCount());
    copyColumns(stream, left, both);
    copyColumns(stream, right, both);
    return both;
}

} // namespace seedbed
