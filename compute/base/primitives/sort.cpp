#include "compute/base/primitives/sort.h"

#include "compute/base/primitives/launcher.h"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace seedbed {
namespace primitives {
namespace {

constexpr std::uint32_t gpuDigitBits = 8;
constexpr std::uint32_t mostCpuDigitBits = 11; ///< MOST_DIGIT_BITS in sort_serial.cl
/// A status word has 30 bits for a count.
constexpr std::uint64_t mostToSortByLookBack = (1 << 30) - (1 << 16);

void requireSortable(std::uint64_t keys, std::uint64_t values, unsigned bits, WordType key) {
    requirePositionsFit(keys);
    if ((values != 0 && values != keys) || bits > key.bits)
        throw std::logic_error("a sort needs a value for each key or none, and no more bits than a key has");
}

/// How many of a key's bits choose its bucket on a CPU. Buckets of about 2^14 pairs stay in the cache, but many are
/// slow to fill: on an AMD EPYC, scattering 2^22 pairs took 3.4 ns each by 5 bits, 4.5 by 8 and 7.3 by 10.
std::uint32_t bucketBits(std::uint64_t count, std::uint32_t keyBits) {
    if (keyBits <= mostCpuDigitBits)
        return keyBits;
    return std::clamp(static_cast<std::uint32_t>(std::bit_width(count >> 14)), 5U, 8U);
}

/// One sort on a device. Each step moves the pairs to new buffers, so the caller's stay as they were.
template <class Key>
class PairSorter {
public:
    using Pairs = SortedPairs<Stream, Key>;

    PairSorter(const Launcher& launcher, Pairs input, std::uint32_t bits)
        : m_launcher(launcher),
          m_stream(launcher.stream),
          m_tuning(launcher.tuning),
          m_pairs(std::move(input)),
          m_count(m_pairs.keys.size()),
          m_bits(std::max(bits, 1U)),
          m_runs(launcher.split(m_count, m_tuning.shortestSortRun)) {}

    Pairs sort() {
        if (m_tuning.family == KernelFamily::Serial)
            sortByBuckets();
        else if (m_count <= m_tuning.mostToMergePerByte * divideUp(m_bits, 8))
            sortByMerging();
        else if (m_tuning.family == KernelFamily::LookBack && m_count <= mostToSortByLookBack)
            sortByLookBack();
        else
            for (std::uint32_t shift = 0; shift < m_bits; shift += gpuDigitBits)
                moveByDigit("base/primitives/sort_groups.cl", shift, std::min(gpuDigitBits, m_bits - shift));
        return m_pairs;
    }

private:
    Pairs allocatePairs() const { return {m_stream.allocate<Key>(m_count), m_stream.allocate<std::uint32_t>(m_count)}; }

    /// Runs a kernel whose first two parameters are the pairs, and whose last two are where they go.
    template <class... Arguments>
    void step(const Kernel& kernel, Shape shape, const Arguments&... arguments) {
        Pairs moved = allocatePairs();
        m_stream.launch(kernel, shape, m_pairs.keys, m_pairs.values, arguments..., moved.keys, moved.values);
        m_pairs = std::move(moved);
    }

    /// Returns where each digit of each run went.
    Buffer<std::uint32_t> moveByDigit(std::string_view file, std::uint32_t shift, std::uint32_t digitBits) {
        const std::string defines = m_launcher.defines(wordType<Key>);
        const Shape shape = m_launcher.shapeOf(m_runs);
        const std::uint32_t mask = (1U << digitBits) - 1;
        auto starts = m_stream.allocate<std::uint32_t>(std::size_t{m_runs.count} << digitBits);
        m_stream.launch({file, "countDigits", defines}, shape, m_pairs.keys, m_count, m_runs.length, m_runs.count,
                        shift, mask, starts);
        m_launcher.scan(starts, starts);
        step({file, "moveByDigit", defines}, shape, m_count, m_runs.length, m_runs.count, shift, mask, starts);
        return starts;
    }

    void sortByBuckets() {
        const std::uint32_t topBits = bucketBits(m_count, m_bits);
        const auto starts = moveByDigit("base/primitives/sort_serial.cl", m_bits - topBits, topBits);
        if (topBits == m_bits)
            return;
        const Pairs spare = allocatePairs();
        m_stream.launch({"base/primitives/sort_serial.cl", "sortBuckets", m_launcher.defines(wordType<Key>)},
                        m_launcher.shapeOf(m_runs), m_pairs.keys, m_pairs.values, m_count, m_runs.length, m_runs.count,
                        (1U << topBits) - 1, starts, spare.keys, spare.values);
    }

    void sortByMerging() {
        const WorkTile tile = m_tuning.mergeTile;
        const std::string defines =
            m_launcher.defines(wordType<Key>, tile) + " -DMERGE_WAYS=" + std::to_string(m_tuning.mergeWays);
        const auto count = static_cast<std::uint32_t>(m_count);
        step({"base/primitives/sort_merge.cl", "sortTiles", defines},
             Shape::groups(divideUp(count, tile.size()), tile.groupSize), count);
        for (auto length = static_cast<std::uint32_t>(tile.size()); length < count; length *= m_tuning.mergeWays)
            step({"base/primitives/sort_merge.cl", "mergeRuns", defines}, Shape::items(count), count, length);
    }

    void sortByLookBack() {
        const WorkTile tile = sizeof(Key) == 8 ? m_tuning.wideSortTile : m_tuning.sortTile;
        const std::string defines = m_launcher.defines(wordType<Key>, tile);
        const auto tiles = static_cast<std::uint32_t>(divideUp(m_count, tile.size()));
        const auto passes = static_cast<std::uint32_t>(divideUp(m_bits, gpuDigitBits));
        const auto boards = m_stream.zeros<std::uint32_t>(std::size_t{passes} * (2 + tiles) << gpuDigitBits);
        const Runs runs = m_launcher.split(m_count, tile.size());
        m_stream.launch({"base/primitives/sort_look_back.cl", "findDigitStarts", defines},
                        Shape::groups(runs.count, tile.groupSize), m_pairs.keys, m_count, runs.length, passes, tiles,
                        boards);
        for (std::uint32_t pass = 0; pass < passes; ++pass)
            step({"base/primitives/sort_look_back.cl", "moveTiles", defines}, Shape::groups(tiles, tile.groupSize),
                 static_cast<std::uint32_t>(m_count), pass, tiles, m_tuning.patience, boards);
    }

    const Launcher& m_launcher;
    Stream& m_stream;
    const PrimitiveTuning& m_tuning;
    Pairs m_pairs;
    std::uint64_t m_count;
    std::uint32_t m_bits;
    Runs m_runs;
};

} // namespace

template <class Key>
SortedPairs<Stream, Key> Launcher::sort(const Buffer<Key>& keys, const Buffer<std::uint32_t>& values,
                                        unsigned bits) const {
    requireSortable(keys.size(), values.size(), bits, wordType<Key>);
    if (keys.empty())
        return {};
    return PairSorter<Key>(*this, {keys, values}, bits).sort();
}

} // namespace primitives

template <class Key>
SortedPairs<Stream, Key> sortPairs(Stream& stream, const Buffer<Key>& keys, const Buffer<std::uint32_t>& values,
                                   unsigned bits) {
    return primitives::Launcher(stream).sort(keys, values, bits);
}

template <class Key>
SortedPairs<Host, Key> sortPairs(Host& /*host*/, const std::vector<Key>& keys, const std::vector<std::uint32_t>& values,
                                 unsigned bits) {
    primitives::requireSortable(keys.size(), values.size(), bits, primitives::wordType<Key>);
    std::vector<std::pair<Key, std::uint32_t>> pairs(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (static_cast<unsigned>(std::bit_width(keys[i])) > bits)
            throw std::logic_error("a key has more bits than the sort was told");
        pairs[i] = {keys[i], values.empty() ? static_cast<std::uint32_t>(i) : values[i]};
    }
    std::ranges::stable_sort(pairs, {}, &std::pair<Key, std::uint32_t>::first);
    SortedPairs<Host, Key> sorted;
    for (const auto& [key, value] : pairs) {
        sorted.keys.push_back(key);
        sorted.values.push_back(value);
    }
    return sorted;
}

#define INSTANTIATE_SORT(Key)                                                                                          \
    template SortedPairs<Stream, Key> primitives::Launcher::sort(const Buffer<Key>&, const Buffer<std::uint32_t>&,     \
                                                                 unsigned) const;                                      \
    template SortedPairs<Stream, Key> sortPairs(Stream&, const Buffer<Key>&, const Buffer<std::uint32_t>&, unsigned);  \
    template SortedPairs<Host, Key> sortPairs(Host&, const std::vector<Key>&, const std::vector<std::uint32_t>&,       \
                                              unsigned);
INSTANTIATE_SORT(std::uint32_t)
INSTANTIATE_SORT(std::uint64_t)

} // namespace seedbed
