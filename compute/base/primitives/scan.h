#pragma once

#include "compute/base/device/stream.h"
#include "compute/base/table/host.h"

namespace seedbed {

/// Prefix sums of std::uint32_t or std::uint64_t, which wrap. `sums` has the size of `values` and may be the same
/// array. To get the total as well, give both one more item.
template <class T>
void exclusiveScan(Stream& stream, const Buffer<T>& values, const Buffer<T>& sums);
template <class T>
void exclusiveScan(Host& host, const std::vector<T>& values, std::vector<T>& sums);

} // namespace seedbed
