#include "compute/base/primitives/slot_map.h"

#include "compute/base/primitives/aggregate.h"

namespace seedbed::primitives {
namespace {

/// The digits that a key takes, with the last for a missing one.
std::uint32_t radixOf(const ColumnRange& range) {
    return static_cast<std::uint32_t>(range.span()) + (range.odd != 0 ? 2 : 1);
}

/// Beyond this, clearing and searching the table costs more than a sort, or it may not fit.
double mostSlots(const Stream& stream, std::uint32_t rowCount) {
    constexpr std::uint64_t bytesPerSlot = 64;
    const std::uint64_t bytes = std::min(stream.freeBytes() / 2, stream.info().maxAllocationBytes);
    const auto worthwhile = std::clamp<std::uint64_t>(8ULL * rowCount, 1 << 16, mostGroups);
    return static_cast<double>(std::min(worthwhile, bytes / bytesPerSlot));
}

} // namespace

SlotMap::SlotMap(Stream& stream, const KeyedRows<Stream>& rows)
    : m_stream(stream), m_rows(rows), m_slots{.rowCount = rows.count, .count = 1} {
    double slotCount = 1;
    for (const DeviceColumn& key : rows.keys) {
        const ColumnRange& range = m_ranges.emplace_back(rangeOf(stream, key, rows.kept));
        slotCount *= static_cast<double>(range.span()) + (range.odd != 0 ? 2 : 1);
    }
    if (slotCount <= mostSlots(stream, rows.count))
        packKeys();
    else
        numberGroups();
}

void SlotMap::packKeys() {
    const auto append = [&](const Buffer<std::uint32_t>& words, shared::Planes planes, const ColumnRange& range,
                            bool last) {
        auto slots = m_stream.allocate<std::uint32_t>(m_rows.count);
        m_stream.launch({"base/primitives/slots.cl", "appendKey"}, Shape::items(m_rows.count), words, planes,
                        range.least, radixOf(range), last ? m_rows.kept : Buffer<std::uint32_t>(), m_slots.words,
                        m_rows.count, slots);
        m_slots.words = std::move(slots);
        m_slots.count *= radixOf(range);
    };
    if (m_rows.keys.empty() && m_rows.kept.empty())
        m_slots.words = m_stream.zeros<std::uint32_t>(m_rows.count);
    else if (m_rows.keys.empty())
        append(m_rows.kept, {}, {}, true);
    for (std::size_t i = 0; i < m_rows.keys.size(); ++i) {
        const DeviceColumn& key = m_rows.keys[i];
        const shared::Planes planes = planesOf(key);
        const bool isItsOwnSlot = m_rows.keys.size() == 1 && m_rows.kept.empty() && m_ranges[i].least == 0 &&
                                  m_ranges[i].odd == 0 && !shared::isSignedNumber(planes.type);
        if (isItsOwnSlot)
            m_slots = {key.table.words(), planes.low, m_rows.count, radixOf(m_ranges[i])};
        else
            append(key.table.words(), planes, m_ranges[i], i + 1 == m_rows.keys.size());
    }
}

void SlotMap::numberGroups() {
    const auto& [rows, starts] = m_sorted.emplace(groupBy(m_stream, m_rows));
    requireFewGroups(starts.size());
    m_slots.count = starts.size();
    m_slots.words = m_stream.allocate<std::uint32_t>(m_rows.count);
    m_stream.fill(m_slots.words, m_slots.count);
    m_stream.launch({"base/primitives/group.cl", "numberGroups"}, Shape::items(rows.size()), rows,
                    static_cast<std::uint32_t>(rows.size()), starts, m_slots.count, m_slots.words);
}

std::vector<KeyValue> SlotMap::keysOf(const Buffer<std::uint32_t>& used) const {
    const std::size_t keyCount = m_rows.keys.size();
    std::vector<KeyValue> keys(used.size() * keyCount);
    if (m_sorted) {
        const auto read = m_stream.allocate<std::array<std::uint64_t, 2>>(m_slots.count);
        for (std::size_t key = 0; key < keyCount; ++key) {
            m_stream.launch({"base/primitives/group.cl", "readGroupKeys"}, Shape::items(read.size()),
                            m_rows.keys[key].table.words(), planesOf(m_rows.keys[key]), m_sorted->rows,
                            m_sorted->starts, m_slots.count, read);
            for (std::size_t group = 0; const auto& [rank, missing] : m_stream.download(read))
                keys[group++ * keyCount + key] = {missing != 0, rank};
        }
        return keys;
    }
    const std::vector<std::uint32_t> slots = m_stream.download(used);
    forEachGroup(slots.size(), [&](std::size_t group) {
        std::uint32_t slot = slots[group];
        for (std::size_t key = keyCount; key-- > 0;) {
            const ColumnRange& range = m_ranges[key];
            const std::uint32_t digit = slot % radixOf(range);
            slot /= radixOf(range);
            keys[group * keyCount + key] =
                digit > range.span() ? KeyValue{.missing = true} : KeyValue{.rank = range.least + digit};
        }
    });
    return keys;
}

} // namespace seedbed::primitives
