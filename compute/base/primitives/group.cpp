#include "compute/base/primitives/group.h"

#include "compute/base/primitives/compact.h"
#include "compute/base/primitives/numbers.h"
#include "compute/base/primitives/sort.h"

#include <utility>

namespace seedbed {
namespace {

/// A flag for each row, which the caller may change.
std::vector<std::uint32_t> keptFlags(const KeyedRows<Host>& rows) {
    return rows.kept.empty() ? std::vector<std::uint32_t>(rows.count, 1) : rows.kept;
}

Buffer<std::uint32_t> keptFlags(Stream& stream, const KeyedRows<Stream>& rows) {
    auto flags = stream.allocate<std::uint32_t>(rows.count);
    if (rows.kept.empty())
        stream.fill(flags, 1);
    else
        stream.copy(rows.kept, 0, flags, 0, rows.count);
    return flags;
}

/// Sorts rows by fields that come least significant first, packing as many into one sort as fit in 64 bits.
class FieldSorter {
public:
    FieldSorter(Stream& stream, Buffer<std::uint32_t> rows)
        : m_stream(stream), m_rows(std::move(rows)), m_words(stream.allocate<std::uint64_t>(m_rows.size())) {}

    void addKey(const DeviceColumn& key, const primitives::ColumnRange& range) {
        addField(key, range.least, false, std::bit_width(range.span()));
        addField(key, range.least, true, range.odd != 0 ? 1 : 0);
    }

    const Buffer<std::uint32_t>& sortedRows() {
        if (m_bits > 0)
            m_rows = sortPairs(m_stream, m_words, m_rows, std::exchange(m_bits, 0)).values;
        return m_rows;
    }

private:
    void addField(const DeviceColumn& key, std::uint64_t leastRank, bool ofMarks, unsigned bits) {
        if (bits == 0)
            return;
        if (m_bits + bits > 64)
            sortedRows();
        const auto count = static_cast<std::uint32_t>(m_rows.size());
        m_stream.launch({"base/primitives/group.cl", "packSortField"}, Shape::items(count), key.table.words(),
                        primitives::planesOf(key), leastRank, std::uint32_t{ofMarks}, m_bits, m_rows, count, m_words);
        m_bits += bits;
    }

    Stream& m_stream;
    Buffer<std::uint32_t> m_rows;
    Buffer<std::uint64_t> m_words;
    std::uint32_t m_bits = 0; ///< packed, and not yet sorted by
};

} // namespace

Groups<Host> groupBy(Host& host, const KeyedRows<Host>& rows) {
    std::vector<KeyValue> keys;
    keys.reserve(rows.count * rows.keys.size());
    for (std::uint32_t row = 0; row < rows.count; ++row)
        for (const Column& key : rows.keys)
            keys.push_back(primitives::keyAt(key, row));
    const auto keysOf = [&](std::size_t row) {
        return std::span(keys).subspan(row * rows.keys.size(), rows.keys.size());
    };
    const auto before = [&](std::uint32_t one, std::uint32_t other) {
        return std::ranges::lexicographical_compare(keysOf(one), keysOf(other));
    };

    Groups<Host> groups{.rows = compact(host, keptFlags(rows))};
    std::ranges::stable_sort(groups.rows, before);
    for (std::uint32_t i = 0; i < groups.rows.size(); ++i)
        if (i == 0 || before(groups.rows[i - 1], groups.rows[i]))
            groups.starts.push_back(i);
    return groups;
}

Groups<Stream> groupBy(Stream& stream, const KeyedRows<Stream>& rows) {
    const auto keptRows = compact(stream, keptFlags(stream, rows));
    const auto count = static_cast<std::uint32_t>(keptRows.size());
    if (count == 0)
        return {};
    FieldSorter sorter(stream, keptRows);
    for (auto key = rows.keys.rbegin(); key != rows.keys.rend(); ++key)
        sorter.addKey(*key, primitives::rangeOf(stream, *key, rows.kept));
    const Buffer<std::uint32_t> sorted = sorter.sortedRows();

    const auto startsGroup = stream.zeros<std::uint32_t>(count);
    stream.write(startsGroup, 0, {1U});
    for (const DeviceColumn& key : rows.keys)
        stream.launch({"base/primitives/group.cl", "flagNewKeys"}, Shape::items(count), key.table.words(),
                      primitives::planesOf(key), sorted, count, startsGroup);
    return {sorted, compact(stream, startsGroup)};
}

std::vector<std::uint32_t> rowsWithKeys(Host& host, const KeyedRows<Host>& rows, std::span<const KeyValue> keys) {
    std::vector<std::uint32_t> flags = keptFlags(rows);
    for (std::size_t key = 0; key < keys.size(); ++key)
        for (std::uint32_t row = 0; row < rows.count; ++row)
            if (primitives::keyAt(rows.keys[key], row) != keys[key])
                flags[row] = 0;
    return compact(host, flags);
}

Buffer<std::uint32_t> rowsWithKeys(Stream& stream, const KeyedRows<Stream>& rows, std::span<const KeyValue> keys) {
    const auto flags = keptFlags(stream, rows);
    for (std::size_t key = 0; key < keys.size(); ++key)
        stream.launch({"base/primitives/group.cl", "dropOtherKeys"}, Shape::items(rows.count),
                      rows.keys[key].table.words(), primitives::planesOf(rows.keys[key]), keys[key].rank,
                      std::uint32_t{keys[key].missing}, rows.count, flags);
    return compact(stream, flags);
}

} // namespace seedbed
