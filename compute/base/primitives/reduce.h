#pragma once

#include "compute/base/device/stream.h"
#include "compute/base/table/host.h"

namespace seedbed {

enum class Reduction { Sum, Min, Max };

template <class T>
using Widened = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;

/// Reduces 32- or 64-bit integers, signed or not, to an array of one. Sums wrap at 64 bits. No values have the sum 0,
/// and no minimum or maximum: the array is then empty.
template <class T>
Buffer<Widened<T>> reduce(Stream& stream, const Buffer<T>& values, Reduction reduction);
template <class T>
std::vector<Widened<T>> reduce(Host& host, const std::vector<T>& values, Reduction reduction);

} // namespace seedbed
