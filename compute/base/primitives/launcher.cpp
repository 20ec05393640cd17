#include "compute/base/primitives/launcher.h"

#include "compute/base/core/error.h"
#include "compute/base/core/text.h"
#include "compute/base/primitives/compact.h"
#include "compute/base/primitives/scan.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <stdexcept>

namespace seedbed {

primitives::Runs primitives::Launcher::split(std::uint64_t count, std::uint64_t shortestRun) const {
    const std::uint64_t itemsInStep = 8ULL * tuning.groupSize;
    const std::uint64_t length = roundUp(std::max(divideUp(count, tuning.mostRuns), shortestRun), itemsInStep);
    return {length, static_cast<std::uint32_t>(divideUp(count, length))};
}

std::string primitives::Launcher::defines(WordType word) const {
    return defines(word, {tuning.groupSize, 1});
}

std::string primitives::Launcher::defines(WordType word, WorkTile tile) const {
    return fmt::format("-DWORD={} -DWORD_BITS={} -DGROUP_SIZE={} -DITEMS_PER_WORK_ITEM={}", word.name, word.bits,
                       tile.groupSize, tile.itemsPerWorkItem);
}

Kernel primitives::Launcher::reduceKernel(WordType word, WordType total, std::string_view operation) const {
    return {"base/primitives/reduce.cl", "reduceRuns",
            fmt::format("{} -DTOTAL={} -DREDUCE_{}=1", defines(word), total.name, operation)};
}

void primitives::requirePositionsFit(std::uint64_t count) {
    constexpr std::uint64_t most = std::numeric_limits<std::uint32_t>::max();
    if (count > most)
        throw InputError(fmt::format("The job has {} rows to sort or select at once, and the limit is {}",
                                     withCommas(count), withCommas(most)),
                         "Use less data");
}

template <class T>
Buffer<Widened<T>> primitives::Launcher::reduce(const Buffer<T>& values, Reduction reduction) const {
    if (values.empty())
        return stream.zeros<Widened<T>>(reduction == Reduction::Sum ? 1 : 0);
    const auto reduceAs = [&]<class Total>(Total /*type*/, std::string_view operation) {
        auto totals = reduceRuns<Total>(values, split(values.size(), tuning.shortestRun), operation);
        if (totals.size() > 1)
            totals = reduceRuns<Total>(totals, {totals.size(), 1}, operation);
        return Buffer<Widened<T>>(RawBuffer(totals));
    };
    // An unsigned sum has the same bits as a signed one, and may overflow.
    if (reduction == Reduction::Sum)
        return reduceAs(std::uint64_t{}, "SUM");
    return reduceAs(Widened<T>{}, reduction == Reduction::Min ? "MIN" : "MAX");
}

template <class T>
Buffer<Widened<T>> reduce(Stream& stream, const Buffer<T>& values, Reduction reduction) {
    return primitives::Launcher(stream).reduce(values, reduction);
}

template <class T>
std::vector<Widened<T>> reduce(Host& /*host*/, const std::vector<T>& values, Reduction reduction) {
    if (reduction == Reduction::Sum) {
        std::uint64_t sum = 0;
        for (const T value : values)
            sum += static_cast<std::uint64_t>(value);
        return {static_cast<Widened<T>>(sum)};
    }
    if (values.empty())
        return {};
    return {reduction == Reduction::Min ? std::ranges::min(values) : std::ranges::max(values)};
}

#define INSTANTIATE_REDUCE(T, Total)                                                                                   \
    template Buffer<Total> primitives::Launcher::reduce(const Buffer<T>&, Reduction) const;                            \
    template Buffer<Total> reduce(Stream&, const Buffer<T>&, Reduction);                                               \
    template std::vector<Total> reduce(Host&, const std::vector<T>&, Reduction);
INSTANTIATE_REDUCE(std::int32_t, std::int64_t)
INSTANTIATE_REDUCE(std::uint32_t, std::uint64_t)
INSTANTIATE_REDUCE(std::int64_t, std::int64_t)
INSTANTIATE_REDUCE(std::uint64_t, std::uint64_t)

template <class T>
void primitives::Launcher::scan(const Buffer<T>& values, const Buffer<T>& sums) const {
    const std::uint64_t count = values.size();
    if (sums.size() != count)
        throw std::logic_error("a scan needs as many sums as values");
    const Runs runs = split(count, tuning.shortestRun);
    // A 64-bit sum would leave no room for the state in a tile's status word.
    if (tuning.family == KernelFamily::LookBack && sizeof(T) == 4 && runs.count > 1) {
        const std::uint64_t tiles = divideUp(count, tuning.scanTile.size());
        stream.launch({"base/primitives/scan_look_back.cl", "scanTiles", defines(wordType<T>, tuning.scanTile)},
                      Shape::groups(tiles, tuning.scanTile.groupSize), values, count, tuning.patience,
                      stream.zeros<std::uint64_t>(1 + tiles), sums);
    } else if (count > 0) {
        const Buffer<T> runSums = reduceRuns<T>(values, {runs.length, runs.count - 1}, "SUM");
        stream.launch({tuning.family == KernelFamily::Serial ? "base/primitives/scan_serial.cl"
                                                             : "base/primitives/scan_groups.cl",
                       "scanRuns", defines(wordType<T>)},
                      shapeOf(runs), values, count, runs.length, runSums, sums);
    }
}

template <class T>
void exclusiveScan(Stream& stream, const Buffer<T>& values, const Buffer<T>& sums) {
    primitives::Launcher(stream).scan(values, sums);
}

template <class T>
void exclusiveScan(Host& /*host*/, const std::vector<T>& values, std::vector<T>& sums) {
    sums.resize(values.size());
    std::exclusive_scan(values.begin(), values.end(), sums.begin(), T{0});
}

#define INSTANTIATE_SCAN(T)                                                                                            \
    template void primitives::Launcher::scan(const Buffer<T>&, const Buffer<T>&) const;                                \
    template void exclusiveScan(Stream&, const Buffer<T>&, const Buffer<T>&);                                          \
    template void exclusiveScan(Host&, const std::vector<T>&, std::vector<T>&);
INSTANTIATE_SCAN(std::uint32_t)
INSTANTIATE_SCAN(std::uint64_t)

Buffer<std::uint32_t> primitives::Launcher::compact(const Buffer<std::uint32_t>& flags) const {
    const std::uint64_t count = flags.size();
    requirePositionsFit(count);
    const Runs runs = split(count, tuning.shortestRun);
    const auto keptInRun = reduceRuns<std::uint32_t>(flags, runs, "COUNT");
    const std::vector<std::uint32_t> kept = stream.download(keptInRun);
    auto positions = stream.allocate<std::uint32_t>(std::reduce(kept.begin(), kept.end()));
    if (!positions.empty())
        stream.launch({tuning.family == KernelFamily::Serial ? "base/primitives/compact_serial.cl"
                                                             : "base/primitives/compact_groups.cl",
                       "listFlags", defines(wordType<std::uint32_t>)},
                      shapeOf(runs), flags, count, runs.length, keptInRun, positions);
    return positions;
}

Buffer<std::uint32_t> compact(Stream& stream, const Buffer<std::uint32_t>& flags) {
    return primitives::Launcher(stream).compact(flags);
}

std::vector<std::uint32_t> compact(Host& /*host*/, const std::vector<std::uint32_t>& flags) {
    primitives::requirePositionsFit(flags.size());
    std::vector<std::uint32_t> positions;
    for (std::size_t i = 0; i < flags.size(); ++i)
        if (flags[i] != 0)
            positions.push_back(static_cast<std::uint32_t>(i));
    return positions;
}

} // namespace seedbed
