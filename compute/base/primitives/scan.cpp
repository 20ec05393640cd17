#include "compute/base/primitives/scan.h"

#include "compute/base/primitives/launcher.h"

#include <numeric>
#include <stdexcept>

namespace seedbed {

template <class T>
void primitives::Launcher::scan(const Buffer<T>& values, const Buffer<T>& sums, ScanKind kind) const {
    const std::uint64_t count = values.size();
    if (sums.size() != count)
        throw std::logic_error("a scan needs as many sums as values");
    const Runs runs = split(count, tuning.shortestRun);
    // A 64-bit sum would leave no room for the state in a tile's status word.
    if (tuning.family == KernelFamily::LookBack && sizeof(T) == 4 && runs.count > 1) {
        const std::uint64_t tiles = divideUp(count, tuning.scanTile.size());
        stream.launch({"base/primitives/scan_look_back.cl", "scanTiles", defines(wordType<T>, tuning.scanTile)},
                      Shape::groups(tiles, tuning.scanTile.groupSize), values, count, kind, tuning.patience,
                      stream.zeros<std::uint64_t>(1 + tiles), sums);
    } else if (count > 0) {
        const Buffer<T> runSums = reduceRuns<T>(values, {runs.length, runs.count - 1}, "SUM");
        stream.launch({tuning.family == KernelFamily::Serial ? "base/primitives/scan_serial.cl"
                                                             : "base/primitives/scan_groups.cl",
                       "scanRuns", defines(wordType<T>)},
                      shapeOf(runs), values, count, runs.length, runSums, kind, sums);
    }
}

template <class T>
void exclusiveScan(Stream& stream, const Buffer<T>& values, const Buffer<T>& sums) {
    primitives::Launcher(stream).scan(values, sums, primitives::ScanKind::Exclusive);
}

template <class T>
void exclusiveScan(Host& /*host*/, const std::vector<T>& values, std::vector<T>& sums) {
    sums.resize(values.size());
    std::exclusive_scan(values.begin(), values.end(), sums.begin(), T{0});
}

template <class T>
void inclusiveScan(Stream& stream, const Buffer<T>& values, const Buffer<T>& sums) {
    primitives::Launcher(stream).scan(values, sums, primitives::ScanKind::Inclusive);
}

template <class T>
void inclusiveScan(Host& /*host*/, const std::vector<T>& values, std::vector<T>& sums) {
    sums.resize(values.size());
    std::partial_sum(values.begin(), values.end(), sums.begin());
}

#define INSTANTIATE_SCAN(T)                                                                                            \
    template void primitives::Launcher::scan(const Buffer<T>&, const Buffer<T>&, ScanKind) const;                      \
    template void exclusiveScan(Stream&, const Buffer<T>&, const Buffer<T>&);                                          \
    template void exclusiveScan(Host&, const std::vector<T>&, std::vector<T>&);                                        \
    template void inclusiveScan(Stream&, const Buffer<T>&, const Buffer<T>&);                                          \
    template void inclusiveScan(Host&, const std::vector<T>&, std::vector<T>&);
INSTANTIATE_SCAN(std::uint32_t)
INSTANTIATE_SCAN(std::uint64_t)

} // namespace seedbed
