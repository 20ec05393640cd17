#include "compute/base/core/text.h"
#include "compute/base/primitives/compact.h"
#include "compute/base/primitives/reduce.h"
#include "compute/base/primitives/scan.h"
#include "compute/base/primitives/sort.h"
#include "tests/bench/bench.h"
#include "tests/bench/primitives_baseline.h"

#include <fmt/core.h>

#include <random>

namespace seedbed::bench {
namespace {

/// Times the primitives at one size: beside CUB where there is CUB, and else beside their references.
class PrimitiveTimer {
public:
    PrimitiveTimer(Bench& bench, std::size_t count)
        : m_bench(bench),
          m_stream(bench.stream()),
          m_count(count),
          m_words(randomKeys<std::uint32_t>(32)),
          m_deviceWords(m_stream.upload(m_words)) {}

    void timeSum() {
        Buffer<std::uint64_t> sum;
        const double ms = time([&] { sum = reduce(m_stream, m_deviceWords, Reduction::Sum); });
#ifdef SEEDBED_CUB
        if (m_bench.hasCub())
            return report("reduce", ms, 4, m_stream.download(sum), "CUB", cubSum(m_words));
#endif
        reportBesideReference("reduce", ms, 4, m_stream.download(sum),
                              [&] { return reduce(m_host, m_words, Reduction::Sum); });
    }

    void timeScan() {
        const auto sums = m_stream.allocate<std::uint32_t>(m_count);
        const double ms = time([&] { exclusiveScan(m_stream, m_deviceWords, sums); });
#ifdef SEEDBED_CUB
        if (m_bench.hasCub())
            return report("scan", ms, 8, m_stream.download(sums), "CUB", cubExclusiveScan(m_words));
#endif
        std::vector<std::uint32_t> expected(m_count);
        report<std::uint32_t>("scan", ms, 8, m_stream.download(sums), "reference",
                              {[&] { exclusiveScan(m_host, m_words, expected); }, [] {}, [&] { return expected; }});
    }

    void timeCompact() {
        const auto flags = randomKeys<std::uint32_t>(1);
        const auto deviceFlags = m_stream.upload(flags);
        Buffer<std::uint32_t> positions;
        const double ms = time([&] { positions = compact(m_stream, deviceFlags); });
        reportBesideReference("compact half", ms, 6, m_stream.download(positions),
                              [&] { return compact(m_host, flags); });
    }

    template <class Key>
    void timeSort(unsigned bits) {
        const std::string job = fmt::format("sort pairs, {}-bit keys", bits);
        const std::size_t bytesPerItem = 2 * (sizeof(Key) + 4);
        const std::vector<Key> keys = randomKeys<Key>(bits);
        const Buffer<Key> deviceKeys = m_stream.upload(keys);
        SortedPairs<Stream, Key> sorted;
        const double ms = time([&] { sorted = sortPairs(m_stream, deviceKeys, m_deviceWords, bits); });
        const std::vector<Key> found = keysThenValues(m_stream, sorted);
#ifdef SEEDBED_CUB
        if (m_bench.hasCub())
            return report(job, ms, bytesPerItem, found, "CUB", cubSortPairs(keys, m_words, bits));
#endif
        reportBesideReference(job, ms, bytesPerItem, found,
                              [&] { return keysThenValues(m_host, sortPairs(m_host, keys, m_words, bits)); });
    }

private:
    template <class Key>
    std::vector<Key> randomKeys(unsigned bits) {
        std::vector<Key> keys(m_count);
        for (Key& key : keys)
            key = static_cast<Key>(m_random() >> (64 - bits));
        return keys;
    }

    template <class Backend, class Key>
    static std::vector<Key> keysThenValues(Backend& backend, const SortedPairs<Backend, Key>& pairs) {
        std::vector<Key> both = backend.download(pairs.keys);
        const std::vector<std::uint32_t> values = backend.download(pairs.values);
        both.insert(both.end(), values.begin(), values.end());
        return both;
    }

    /// A preview waits for each job. A CPU gains nothing from launches back to back.
    int launches() const { return m_count < 1 << 20 || m_stream.info().prefersSerialLoops() ? 1 : 20; }
    double time(const std::function<void()>& job) { return m_bench.timeMs(job, launches()); }

    template <class T>
    void report(std::string_view job, double ms, std::size_t bytesPerItem, const std::vector<T>& found,
                const std::string& name, const PrimitiveBaseline<T>& baseline) {
        const double baselineMs = m_bench.timeMs(baseline.run, baseline.wait, name == "CUB" ? launches() : 1);
        m_bench.report({fmt::format("{}, {}", job, withCommas(m_count)), ms, name, baselineMs,
                        m_bench.floorMs(bytesPerItem * m_count), found == baseline.result()});
    }

    template <class T, class Reference>
    void reportBesideReference(std::string_view job, double ms, std::size_t bytesPerItem, const std::vector<T>& found,
                               const Reference& reference) {
        std::vector<T> expected;
        report<T>(job, ms, bytesPerItem, found, "reference",
                  {[&] { expected = reference(); }, [] {}, [&] { return expected; }});
    }

    Bench& m_bench;
    Stream& m_stream;
    Host m_host;
    std::size_t m_count;
    std::mt19937_64 m_random;
    std::vector<std::uint32_t> m_words;
    Buffer<std::uint32_t> m_deviceWords;
};

void benchPrimitives(Bench& bench) {
    // Without CUB, the references would take minutes over 2^27 items.
    const std::size_t longCount = bench.hasCub() ? 1 << 27 : 1 << 22;
    PrimitiveTimer many(bench, bench.quick() ? 10'000 : longCount);
    many.timeSum();
    many.timeScan();
    many.timeSort<std::uint32_t>(32);

    PrimitiveTimer hits(bench, bench.quick() ? 1'000 : 100'000);
    hits.timeScan();
    hits.timeCompact();
    PrimitiveTimer(bench, bench.quick() ? 500 : 50'000).timeSort<std::uint64_t>(50);
}

} // namespace

SEEDBED_BENCHMARK("primitives", benchPrimitives)

} // namespace seedbed::bench
