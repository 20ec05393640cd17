#include "compute/primitives/scan.h"

#include "compute/primitives/runs.h"

#include <numeric>

namespace seedbed {
namespace {

template <class T>
void scan(Stream& stream, const Buffer<T>& values, const Buffer<T>& sums, std::uint32_t inclusive) {
    const std::uint64_t count = values.size();
    if (count == 0)
        return;
    const auto runs = primitives::splitIntoRuns(stream.info(), count);
    const auto runSums = stream.allocate<T>(runs.count - 1);
    stream.launch({"scan_serial.cl", "sumRuns", primitives::wordDefine<T>()}, Shape::groups(runs.count - 1, 1), values,
                  count, runs.length, runSums);
    stream.launch({"scan_serial.cl", "scanRuns", primitives::wordDefine<T>()}, Shape::groups(runs.count, 1), values,
                  count, runs.length, runSums, inclusive, sums);
}

} // namespace

template <class T>
void exclusiveScan(Stream& stream, const Buffer<T>& values, const Buffer<T>& sums) {
    scan(stream, values, sums, 0);
}

template <class T>
void exclusiveScan(Host& /*host*/, const std::vector<T>& values, std::vector<T>& sums) {
    sums.resize(values.size());
    T sum = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const T value = values[i];
        sums[i] = sum;
        sum += value;
    }
}

template <class T>
void inclusiveScan(Stream& stream, const Buffer<T>& values, const Buffer<T>& sums) {
    scan(stream, values, sums, 1);
}

template <class T>
void inclusiveScan(Host& /*host*/, const std::vector<T>& values, std::vector<T>& sums) {
    sums.resize(values.size());
    std::partial_sum(values.begin(), values.end(), sums.begin());
}

template void exclusiveScan(Stream&, const Buffer<std::uint32_t>&, const Buffer<std::uint32_t>&);
template void exclusiveScan(Host&, const std::vector<std::uint32_t>&, std::vector<std::uint32_t>&);
template void inclusiveScan(Stream&, const Buffer<std::uint32_t>&, const Buffer<std::uint32_t>&);
template void inclusiveScan(Host&, const std::vector<std::uint32_t>&, std::vector<std::uint32_t>&);
template void exclusiveScan(Stream&, const Buffer<std::uint64_t>&, const Buffer<std::uint64_t>&);
template void exclusiveScan(Host&, const std::vector<std::uint64_t>&, std::vector<std::uint64_t>&);
template void inclusiveScan(Stream&, const Buffer<std::uint64_t>&, const Buffer<std::uint64_t>&);
template void inclusiveScan(Host&, const std::vector<std::uint64_t>&, std::vector<std::uint64_t>&);

} // namespace seedbed
