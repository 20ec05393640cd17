// Reads a column that the hits may lack, of any type, as floats.
#pragma once

#include "compute/base/primitives/numbers.h"
#include "kernels/stages/hits/hit_numbers.h"

namespace seedbed {

/// NaN if the column is null.
inline float numberAt(const Column* column, std::uint32_t row) {
    if (!column)
        return std::numeric_limits<float>::quiet_NaN();
    return column->visit([&](const auto& values) { return static_cast<float>(values[row]); });
}

/// What the kernels' numberAt takes.
inline shared::Planes planesOrNone(const DeviceTable& table, std::string_view name) {
    return findField(table.schema(), name) ? primitives::planesOf(columnOf(table, name))
                                           : shared::Planes{.type = NO_SUCH_COLUMN};
}

} // namespace seedbed
