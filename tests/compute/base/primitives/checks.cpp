#include "tests/compute/base/primitives/checks.h"

#include "compute/base/primitives/compact.h"
#include "compute/base/primitives/scan.h"
#include "tests/support/test.h"

#include <fmt/core.h>

#include <random>

namespace seedbed::test {

namespace {

PrimitiveTuning tuningOf(KernelFamily family) {
    DeviceInfo info = device()->info();
    info.kind = family == KernelFamily::Serial ? DeviceKind::Cpu : DeviceKind::Gpu;
    info.hasPtx = family == KernelFamily::LookBack;
    return tuningFor(info).primitives;
}

PrimitiveTuning withShortRuns(KernelFamily family) {
    PrimitiveTuning tuning = tuningOf(family);
    tuning.mostRuns = 3;
    tuning.shortestRun = 1;
    tuning.shortestSortRun = 1;
    tuning.mostToMergePerByte = 0;
    return tuning;
}

/// A real GPU's work-groups would take a simulator too long.
PrimitiveTuning withSmallGroups(PrimitiveTuning tuning) {
    tuning.groupSize = 32;
    tuning.mergeTile = {8, 2};
    return tuning;
}

} // namespace

std::list<PrimitivePath> tunedPaths() {
    std::list<PrimitivePath> paths;
    paths.emplace_back("serial", *device(), tuningOf(KernelFamily::Serial));
    paths.emplace_back("groups", *device(), tuningOf(KernelFamily::Groups));
    if (device()->info().hasPtx)
        paths.emplace_back("look-back", *device(), tuningOf(KernelFamily::LookBack));
    return paths;
}

std::list<PrimitivePath> shortRunPaths() {
    std::list<PrimitivePath> paths;
    paths.emplace_back("serial", *device(), withShortRuns(KernelFamily::Serial));
    PrimitiveTuning groups = withSmallGroups(withShortRuns(KernelFamily::Groups));
    paths.emplace_back("groups", *device(), groups);
    groups.mostToMergePerByte = 1 << 20;
    paths.emplace_back("merge", *device(), groups);
    if (device()->info().hasPtx) {
        PrimitiveTuning lookBack = withShortRuns(KernelFamily::LookBack);
        paths.emplace_back("look-back", *device(), lookBack);
        lookBack.patience = 0;
        paths.emplace_back("look-back that never waits", *device(), lookBack);
    }
    return paths;
}

template <class T>
std::string PrimitivePath::difference(std::string_view what, const Buffer<T>& found, const std::vector<T>& expected) {
    const std::vector<T> items = m_stream.download(found);
    if (items.size() != expected.size())
        return fmt::format("{}, {}: {} items, not {}. ", m_name, what, items.size(), expected.size());
    const auto [item, right] = std::ranges::mismatch(items, expected);
    if (item == items.end())
        return {};
    return fmt::format("{}, {}: item {} of {} is {}, not {}. ", m_name, what, item - items.begin(), items.size(), *item,
                       *right);
}

template <class T>
std::string PrimitivePath::reduceDifference(const std::vector<T>& values, Reduction reduction) {
    Host host;
    return difference(fmt::format("reduction {} of {} values", static_cast<int>(reduction), values.size()),
                      m_launcher.reduce(m_stream.upload(values), reduction), reduce(host, values, reduction));
}

template <class T>
std::string PrimitivePath::scanDifference(const std::vector<T>& values) {
    Host host;
    std::vector<T> expected;
    exclusiveScan(host, values, expected);
    const Buffer<T> input = m_stream.upload(values);
    const Buffer<T> sums = m_stream.zeros<T>(values.size());
    m_launcher.scan(input, sums);
    m_launcher.scan(input, input);
    return difference("sums", sums, expected) + difference("sums in place", input, expected);
}

std::string PrimitivePath::compactDifference(const std::vector<std::uint32_t>& flags) {
    Host host;
    return difference("positions", m_launcher.compact(m_stream.upload(flags)), compact(host, flags));
}

template <class Key>
std::string PrimitivePath::sortDifference(const std::vector<Key>& keys, const std::vector<std::uint32_t>& values,
                                          unsigned bits) {
    Host host;
    const auto expected = sortPairs(host, keys, values, bits);
    const SortedPairs<Stream, Key> input{m_stream.upload(keys), m_stream.upload(values)};
    const auto sorted = m_launcher.sort(input.keys, input.values, bits);
    return difference("keys", sorted.keys, expected.keys) + difference("values", sorted.values, expected.values) +
           difference("input keys", input.keys, keys) + difference("input values", input.values, values);
}

template <class T>
std::vector<T> randomWords(std::size_t count, unsigned bits, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    std::vector<T> words(count);
    for (T& word : words)
        word = bits == 0 ? 0 : static_cast<T>(random() >> (64 - bits));
    return words;
}

#define INSTANTIATE_FOR_INTEGER(T)                                                                                     \
    template std::string PrimitivePath::reduceDifference(const std::vector<T>&, Reduction);                            \
    template std::vector<T> randomWords(std::size_t, unsigned, std::uint64_t);
#define INSTANTIATE_FOR_WORD(T)                                                                                        \
    INSTANTIATE_FOR_INTEGER(T)                                                                                         \
    template std::string PrimitivePath::scanDifference(const std::vector<T>&);                                         \
    template std::string PrimitivePath::sortDifference(const std::vector<T>&, const std::vector<std::uint32_t>&,       \
                                                       unsigned);
INSTANTIATE_FOR_INTEGER(std::int32_t)
INSTANTIATE_FOR_INTEGER(std::int64_t)
INSTANTIATE_FOR_WORD(std::uint32_t)
INSTANTIATE_FOR_WORD(std::uint64_t)

} // namespace seedbed::test
