#pragma once

#include "compute/base/device/stream.h"
#include "compute/base/table/host.h"

namespace seedbed {

/// The positions of the flags that are not 0, rising. The device version waits, to learn their number.
Buffer<std::uint32_t> compact(Stream& stream, const Buffer<std::uint32_t>& flags);
std::vector<std::uint32_t> compact(Host& host, const std::vector<std::uint32_t>& flags);

} // namespace seedbed
