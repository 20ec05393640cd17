#include "compute/primitives/sort.h"

#include "compute/primitives/runs.h"
#include "compute/primitives/scan.h"

#include <numeric>

namespace seedbed {

template <class Key>
SortedPairs<Stream, Key> sortPairs(Stream& stream, const Buffer<Key>& keys, const Buffer<std::uint32_t>& values,
                                   unsigned bits) {
    const std::uint64_t count = keys.size();
    const auto runs = primitives::splitIntoRuns(stream.info(), count);
    const Shape shape = Shape::groups(runs.count, 1);
    const auto starts = stream.allocate<std::uint32_t>(std::size_t{256} * runs.count);
    SortedPairs<Stream, Key> from{keys, values};
    for (std::uint32_t shift = 0; shift < std::max(bits, 1U); shift += 8) {
        SortedPairs<Stream, Key> to{stream.allocate<Key>(count), stream.allocate<std::uint32_t>(count)};
        stream.launch({"sort_serial.cl", "countDigits", primitives::wordDefine<Key>()}, shape, from.keys, count,
                      runs.length, runs.count, shift, starts);
        exclusiveScan(stream, starts, starts);
        stream.launch({"sort_serial.cl", "moveByDigit", primitives::wordDefine<Key>()}, shape, from.keys, from.values,
                      count, runs.length, runs.count, shift, starts, to.keys, to.values);
        from = std::move(to);
    }
    return from;
}

template <class Key>
SortedPairs<Host, Key> sortPairs(Host& /*host*/, const std::vector<Key>& keys, const std::vector<std::uint32_t>& values,
                                 unsigned /*bits*/) {
    std::vector<std::pair<Key, std::uint32_t>> pairs(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i)
        pairs[i] = {keys[i], values.empty() ? static_cast<std::uint32_t>(i) : values[i]};
    std::ranges::stable_sort(pairs, {}, &std::pair<Key, std::uint32_t>::first);
    SortedPairs<Host, Key> sorted;
    for (const auto& [key, value] : pairs) {
        sorted.keys.push_back(key);
        sorted.values.push_back(value);
    }
    return sorted;
}

template SortedPairs<Stream, std::uint32_t> sortPairs(Stream&, const Buffer<std::uint32_t>&,
                                                      const Buffer<std::uint32_t>&, unsigned);
template SortedPairs<Host, std::uint32_t> sortPairs(Host&, const std::vector<std::uint32_t>&,
                                                    const std::vector<std::uint32_t>&, unsigned);
template SortedPairs<Stream, std::uint64_t> sortPairs(Stream&, const Buffer<std::uint64_t>&,
                                                      const Buffer<std::uint32_t>&, unsigned);
template SortedPairs<Host, std::uint64_t> sortPairs(Host&, const std::vector<std::uint64_t>&,
                                                    const std::vector<std::uint32_t>&, unsigned);

} // namespace seedbed
