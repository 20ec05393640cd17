#pragma once

#include "compute/base/primitives/tally.h"

namespace seedbed::primitives {

/// Gives each row a slot, so that slots rise as keys do.
///
/// Where the keys span few values, a slot is their digits in a mixed radix and many slots may be empty. Otherwise the
/// rows are sorted, and a slot is a group's number.
class SlotMap {
public:
    SlotMap(Stream& stream, const KeyedRows<Stream>& rows);

    const Slots& slots() const { return m_slots; }
    /// The keys of the slots that have rows, slot by slot.
    std::vector<KeyValue> keysOf(const Buffer<std::uint32_t>& used) const;

private:
    void packKeys();
    void numberGroups();

    Stream& m_stream;
    KeyedRows<Stream> m_rows;
    std::vector<ColumnRange> m_ranges;
    std::optional<Groups<Stream>> m_sorted;
    Slots m_slots;
};

} // namespace seedbed::primitives
