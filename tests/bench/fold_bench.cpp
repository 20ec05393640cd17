#include "compute/base/primitives/tally.h"
#include "tests/bench/bench.h"
#include "tests/bench/fold_cub.h"
#include "tests/bench/fold_pandas.h"

#include <fmt/core.h>

namespace seedbed::bench {
namespace {

/// The used keys and their records, left on the device as CUB leaves its results.
struct SummedGroups {
    primitives::Pass pass;
    Buffer<std::uint32_t> keys;
    Buffer<std::int64_t> records;
};

/// Like CUB's sort, it is told how many bits the keys have. It also counts each group's rows, and sums in 64 bits.
SummedGroups groupAndSum(Stream& stream, const DeviceTable& table, std::string_view name, int keyBits) {
    using namespace primitives;
    const DeviceColumn column = columnOf(table, name);
    const ColumnRange range = column.type() == ColumnType::Real ? rangeOf(stream, column, {}) : ColumnRange();
    const Pass pass = summingPass(shared::TallySum, column, range);
    const auto records = tally(stream, {table.words(), table.offset("key"), table.rowCount(), 1U << keyBits}, pass);
    const auto keys = usedSlots(stream, records, pass.width);
    return {pass, keys, pickRecords(stream, records, pass.width, keys)};
}

constexpr int benchRealBit = -20;

/// Keys in no order, bytes to sum, and reals within ±2,048 that are multiples of 2^`benchRealBit`, so that the check
/// can sum them exactly in doubles.
Table scatteredItems(std::size_t count, int keyBits) {
    std::vector<std::uint32_t> keys(count);
    std::vector<std::uint32_t> integers(count);
    std::vector<float> reals(count);
    std::uint64_t state = 1;
    for (std::size_t i = 0; i < count; ++i) {
        state = state * 6364136223846793005 + 1442695040888963407;
        keys[i] = state >> (64 - keyBits);
        integers[i] = state >> 32 & 255;
        reals[i] = static_cast<float>(static_cast<std::int32_t>(state >> 8)) / (1 << -benchRealBit);
    }
    return {{"key", std::move(keys)}, {"whole", std::move(integers)}, {"real", std::move(reals)}};
}

/// Whether every group has the count and the sum that a plain loop gives.
template <class T>
bool matchesALoop(Stream& stream, const SummedGroups& ours, const Table& items, std::string_view name, int keyBits) {
    std::vector<std::pair<std::int64_t, double>> expected(std::size_t{1} << keyBits);
    const auto values = items[name].values<T>();
    for (std::size_t i = 0; const std::uint32_t key : items["key"].values<std::uint32_t>()) {
        ++expected[key].first;
        expected[key].second += values[i++];
    }
    std::vector<std::pair<std::int64_t, double>> found(expected.size());
    const auto limbs = stream.download(ours.records);
    for (std::size_t at = 0; const std::uint32_t key : stream.download(ours.keys)) {
        found[key].first = limbs[at++];
        for (int bit = ours.pass.lowestBit; bit < ours.pass.endBit(); bit += 32)
            found[key].second += std::ldexp(static_cast<double>(limbs[at++]), bit);
    }
    return found == expected;
}

#ifdef SEEDBED_CUB
void measureCubSum(Bench& bench, const Table& items, int keyBits, const SummedGroups& ours, Measurement& line) {
    const auto words = [&](std::string_view name) {
        const auto values = items[name].values<std::uint32_t>();
        return std::vector(values.begin(), values.end());
    };
    CubGroupSum cub(words("key"), words("whole"), keyBits);
    line.baseline = "CUB sort, reduce";
    line.baselineMs = bench.timeMs([&] { cub.launch(); }, CubGroupSum::wait);
    const KeySums theirs = cub.result();
    const auto limbs = bench.stream().download(ours.records);
    line.equal = theirs.keys == bench.stream().download(ours.keys);
    for (std::size_t group = 0; line.equal && group < theirs.sums.size(); ++group)
        line.equal = theirs.sums[group] == limbs[2 * group + 1];
}
#endif

void measureGroupSums(Bench& bench, int itemBits, int keyBits) {
    Stream& stream = bench.stream();
    const Table items = scatteredItems(std::size_t{1} << itemBits, keyBits);
    const DeviceTable table = upload(stream, items);
    const int launches = stream.info().prefersSerialLoops() ? 1 : 20;
    const auto measure = [&](std::string_view name) {
        return Measurement{.job = fmt::format("sum 2^{} {}s in 2^{} groups", itemBits, name, keyBits),
                           .ms = bench.timeMs([&] { groupAndSum(stream, table, name, keyBits); }, launches),
                           .floorMs = bench.floorMs(8 * items.rowCount())};
    };

    Measurement integers = measure("whole");
    const SummedGroups ours = groupAndSum(stream, table, "whole", keyBits);
#ifdef SEEDBED_CUB
    if (bench.hasCub())
        measureCubSum(bench, items, keyBits, ours, integers);
#endif
    if (!bench.hasCub())
        integers.equal = matchesALoop<std::uint32_t>(stream, ours, items, "whole", keyBits);
    bench.report(integers);

    Measurement reals = measure("real");
    reals.baseline = "the whole sum";
    reals.baselineMs = integers.ms;
    reals.equal = matchesALoop<float>(stream, groupAndSum(stream, table, "real", keyBits), items, "real", keyBits);
    bench.report(reals);
}

void benchmarkFold(Bench& bench) {
    const int itemBits = bench.quick() ? 14 : bench.stream().info().prefersSerialLoops() ? 22 : 27;
    for (const int keyBits : {6, 15, itemBits - 3})
        measureGroupSums(bench, itemBits, keyBits);
    measureFoldsOfHits(bench);
}

} // namespace

SEEDBED_BENCHMARK("fold", benchmarkFold)

} // namespace seedbed::bench
