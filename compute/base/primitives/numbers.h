#pragma once

#include "compute/base/primitives/group.h"
#include "kernels/base/core/numbers.h"

namespace seedbed::primitives {

/// A shared::NumberType.
std::uint32_t numberType(ColumnType type);

/// A row's value as a key. NaN is missing.
KeyValue keyAt(const Column& column, std::size_t row);

shared::Planes planesOf(const DeviceColumn& column);

/// The range of a column's values in the kept rows: ranks of whole numbers, or the bits of finite reals' magnitudes
/// other than 0.
struct ColumnRange {
    std::uint64_t least = ~std::uint64_t{0};
    std::uint64_t greatest = 0;
    std::uint64_t odd = 0; ///< not 0 if a value is missing, NaN or infinite

    /// 0 if there are no values.
    std::uint64_t span() const { return least < greatest ? greatest - least : 0; }
};

/// Waits for the device.
ColumnRange rangeOf(Stream& stream, const DeviceColumn& column, const Buffer<std::uint32_t>& kept);

} // namespace seedbed::primitives
