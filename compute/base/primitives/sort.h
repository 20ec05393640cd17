#pragma once

#include "compute/base/device/stream.h"
#include "compute/base/table/host.h"

namespace seedbed {

template <class Backend, class Key>
struct SortedPairs {
    typename Backend::template Array<Key> keys;
    typename Backend::template Array<std::uint32_t> values;
};

/// A stable sort by std::uint32_t or std::uint64_t keys, all below 2^`bits`. Without values, each key's position
/// stands in for its value. The inputs are left as they were.
template <class Key>
SortedPairs<Stream, Key> sortPairs(Stream& stream, const Buffer<Key>& keys, const Buffer<std::uint32_t>& values,
                                   unsigned bits = 8 * sizeof(Key));
template <class Key>
SortedPairs<Host, Key> sortPairs(Host& host, const std::vector<Key>& keys, const std::vector<std::uint32_t>& values,
                                 unsigned bits = 8 * sizeof(Key));

} // namespace seedbed
