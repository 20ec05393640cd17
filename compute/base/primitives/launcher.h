#pragma once

#include "compute/base/device/tuning.h"
#include "compute/base/primitives/reduce.h"
#include "compute/base/primitives/sort.h"

namespace seedbed::primitives {

/// An input cut into stretches of one length, the last of which may be short. A work-group owns each.
struct Runs {
    std::uint64_t length = 0;
    std::uint32_t count = 0;
};

/// A type as kernels know it.
struct WordType {
    std::string_view name;
    unsigned bits = 0;
};

template <class T>
constexpr WordType wordType = sizeof(T) == 8 ? WordType{std::is_signed_v<T> ? "long" : "ulong", 64}
                                             : WordType{std::is_signed_v<T> ? "int" : "uint", 32};

/// Launches the primitives' kernels. The functions of reduce.h, scan.h, compact.h and sort.h use it with the device's
/// own tuning; tests pass others, to reach every path with few items.
struct Launcher {
    explicit Launcher(Stream& on) : Launcher(on, tuningFor(on.info()).primitives) {}
    Launcher(Stream& on, const PrimitiveTuning& with) : stream(on), tuning(with) {}

    template <class T>
    Buffer<Widened<T>> reduce(const Buffer<T>& values, Reduction reduction) const;
    template <class T>
    void scan(const Buffer<T>& values, const Buffer<T>& sums) const;
    Buffer<std::uint32_t> compact(const Buffer<std::uint32_t>& flags) const;
    template <class Key>
    SortedPairs<Stream, Key> sort(const Buffer<Key>& keys, const Buffer<std::uint32_t>& values, unsigned bits) const;

    Runs split(std::uint64_t count, std::uint64_t shortestRun) const;
    Shape shapeOf(Runs runs) const { return Shape::groups(runs.count, tuning.groupSize); }
    /// The defines that kernels/base/primitives/runs.h needs, for a kernel that walks runs or for one that holds a
    /// tile.
    std::string defines(WordType word) const;
    std::string defines(WordType word, WorkTile tile) const;

    /// A total for each run. `operation` is SUM, MIN, MAX, or COUNT for the values that are not 0.
    template <class Total, class T>
    Buffer<Total> reduceRuns(const Buffer<T>& values, Runs runs, std::string_view operation) const {
        auto totals = stream.allocate<Total>(runs.count);
        stream.launch(reduceKernel(wordType<T>, wordType<Total>, operation), shapeOf(runs), values,
                      std::uint64_t{values.size()}, runs.length, totals);
        return totals;
    }
    Kernel reduceKernel(WordType word, WordType total, std::string_view operation) const;

    Stream& stream;
    PrimitiveTuning tuning;
};

/// Throws unless a 32-bit word can hold every position.
void requirePositionsFit(std::uint64_t count);

} // namespace seedbed::primitives
