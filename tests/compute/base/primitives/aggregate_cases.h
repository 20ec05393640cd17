// Random tables to group, and a way to compare what becomes of them.
#pragma once

#include "compute/base/primitives/group_statistics.h"
#include "tests/support/test.h"

#include <bit>
#include <cmath>
#include <random>

namespace seedbed::test {

struct AggregateCase {
    Table table; ///< the keys, then the values
    std::size_t keyCount = 0;
    std::vector<std::uint32_t> kept;

    AggregateCase slice(std::size_t first, std::size_t count) const {
        return {table.slice(first, count), keyCount, kept.empty() ? kept : Host().download(kept, first, count)};
    }
};

/// `distinct` values from a random start, one apart or else scattered over the whole type.
template <class T>
Column randomIntegers(std::mt19937_64& random, std::size_t rows, std::uint64_t distinct, bool scattered) {
    const std::uint64_t start = random() % 2 == 0 ? 0 : (std::is_signed_v<T> ? -(distinct / 2) : random());
    std::vector<T> values(rows);
    for (T& value : values)
        value = static_cast<T>(start + random() % distinct * (scattered ? 0x9e3779b97f4a7c15 : 1));
    return values;
}

/// Ordinary measurements, or else any bits at all, with infinities and zeros among them.
inline Column randomReals(std::mt19937_64& random, std::size_t rows, bool wild) {
    constexpr std::array odd{INFINITY, -INFINITY, NAN, 0.0F, -0.0F, 1e-45F};
    std::vector<float> values(rows);
    for (float& value : values) {
        const auto bits = static_cast<std::uint32_t>(random());
        const float tame = static_cast<float>(static_cast<std::int32_t>(bits)) * 1e-6F;
        value = !wild ? tame : bits % 50 == 0 ? odd[random() % odd.size()] : std::bit_cast<float>(bits);
    }
    return values;
}

/// Timestamps, or else sizes far past a float's range, with infinities and zeros among them.
inline Column randomDoubles(std::mt19937_64& random, std::size_t rows, bool wild) {
    constexpr std::array odd{HUGE_VAL, -HUGE_VAL, double{NAN}, 0.0, -0.0};
    std::vector<double> values(rows);
    for (double& value : values) {
        const auto digits = static_cast<double>(static_cast<std::int64_t>(random()));
        const double spread = std::ldexp(digits, static_cast<int>(random() % 80) - 260);
        value = !wild ? 1.7e9 + digits * 0x1p-56 : random() % 50 == 0 ? odd[random() % odd.size()] : spread;
    }
    return values;
}

inline Column withSomeMissing(std::mt19937_64& random, const Column& column) {
    std::vector<std::uint8_t> marks(column.size());
    for (std::uint8_t& mark : marks)
        mark = random() % 4 == 0 ? 1 : 0;
    return column.withMissing(std::move(marks));
}

inline Column randomIntegerColumn(std::mt19937_64& random, std::size_t rows, std::uint64_t distinct, bool scattered) {
    constexpr std::array makers{randomIntegers<std::int32_t>, randomIntegers<std::uint32_t>,
                                randomIntegers<std::int64_t>, randomIntegers<std::uint64_t>};
    const Column column = makers[random() % makers.size()](random, rows, distinct, scattered);
    return random() % 3 == 0 ? withSomeMissing(random, column) : column;
}

inline AggregateCase randomAggregateCase(std::uint64_t seed, std::size_t rows) {
    constexpr std::array<std::uint64_t, 5> distinct{1, 3, 40, 900, 20000};
    std::mt19937_64 random(seed);
    AggregateCase made{.keyCount = seed % 4};
    for (std::size_t key = 0; key < made.keyCount; ++key) {
        const std::uint64_t count = distinct[random() % (distinct.size() + 1 - made.keyCount)];
        made.table.set("key " + std::to_string(key), randomIntegerColumn(random, rows, count, random() % 5 == 0));
    }
    made.table.set("whole", randomIntegerColumn(random, rows, 300, random() % 2 == 0));
    made.table.set("real", randomReals(random, rows, random() % 2 == 0));
    made.kept.resize(random() % 2 == 0 ? rows : 0);
    for (std::uint32_t& flag : made.kept)
        flag = random() % 3;
    made.table.set("double", randomDoubles(random, rows, random() % 2 == 0));
    return made;
}

template <class Backend>
KeyedRows<Backend> keyedRowsOf(Backend& backend, const AggregateCase& input, const typename Backend::Table& table) {
    KeyedRows<Backend> rows{.count = static_cast<std::uint32_t>(table.rowCount()), .kept = backend.upload(input.kept)};
    for (const Table::Entry& key : input.table.columns().first(input.keyCount))
        rows.keys.push_back(columnOf(table, key.name));
    return rows;
}

/// Gathers all that can be gathered about each value.
template <class Backend>
Aggregates aggregateCase(Backend& backend, const AggregateCase& input) {
    const auto table = upload(backend, input.table);
    std::vector<Measure<Backend>> measures;
    for (const auto& [name, column] : input.table.columns().subspan(input.keyCount))
        measures.push_back({columnOf(table, name), {true, true, true, !isReal(column.type())}});
    return aggregate(backend, keyedRowsOf(backend, input, table), measures);
}

/// Every statistic of every value, in columns such as "real mean".
inline Table statisticsOf(const AggregateCase& input, const Aggregates& aggregates) {
    const GroupCounts& groups = aggregates.groups;
    const Schema schema = input.table.schema();
    Table table{{"count", groups.counts}};
    for (std::size_t key = 0; key < input.keyCount; ++key)
        table.set(schema[key].name, keyColumn(groups, key, schema[key]));
    for (std::size_t i = input.keyCount; i < schema.size() && groups.size() > 0; ++i) {
        const Totals& totals = aggregates.totals.at(i - input.keyCount);
        const auto set = [&](const char* statistic, const auto& ofGroup) {
            std::vector<double> values(groups.size());
            for (std::size_t group = 0; group < groups.size(); ++group)
                values[group] = static_cast<double>(ofGroup(groups, totals, group));
            table.set(schema[i].name + statistic, std::move(values));
        };
        set(" values", valueCount);
        set(" mean", meanOf);
        set(" std", deviationOf);
        table.set(schema[i].name + " min", minColumn(totals));
        table.set(schema[i].name + " max", maxColumn(totals));
        if (const auto sums = sumColumn(totals))
            table.set(schema[i].name + " sum", *sums);
        if (totals.needs.distribution)
            table.set(schema[i].name + " median", quantileColumn(groups, totals, 0.5));
    }
    return table;
}

/// How a device's aggregates or groups differ from the reference's; empty if they do not.
inline std::string aggregateFault(const Device& device, const AggregateCase& input) {
    Host host;
    Stream stream(device);
    const Aggregates expected = aggregateCase(host, input);
    if (const auto fault =
            firstDifference(statisticsOf(input, aggregateCase(stream, input)), statisticsOf(input, expected)))
        return *fault;
    const auto onHost = keyedRowsOf(host, input, input.table);
    const auto onDevice = keyedRowsOf(stream, input, upload(stream, input.table));
    const Groups<Host> groups = groupBy(host, onHost);
    const Groups<Stream> found = groupBy(stream, onDevice);
    if (stream.download(found.rows) != groups.rows || stream.download(found.starts) != groups.starts)
        return "groupBy differs";
    if (groups.starts.empty())
        return {};
    const auto lastKeys = expected.groups.keysOf(groups.starts.size() - 1);
    const std::vector<std::uint32_t> lastRows(groups.rows.begin() + groups.starts.back(), groups.rows.end());
    const bool same = rowsWithKeys(host, onHost, lastKeys) == lastRows &&
                      stream.download(rowsWithKeys(stream, onDevice, lastKeys)) == lastRows;
    return same ? "" : "rowsWithKeys differs";
}

/// The test device as a GPU with no more than OpenCL 1.2 promises.
inline DeviceInfo plainestGpu() {
    DeviceInfo info = deviceAsGpu()->info();
    info.localBytes = 32 << 10;
    info.hasDoubles = info.hasWideAtomics = info.hasPtx = false;
    return info;
}

} // namespace seedbed::test
