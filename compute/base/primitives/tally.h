#pragma once

#include "compute/base/primitives/numbers.h"
#include "kernels/base/primitives/tally.h"

namespace seedbed::primitives {

/// The slot of each row in a table of records: word `firstWord + row`. A row with `count` or more is left out.
/// `firstWord` is a multiple of 4.
struct Slots {
    Buffer<std::uint32_t> words;
    std::uint64_t firstWord = 0;
    std::uint32_t rowCount = 0;
    std::uint32_t count = 0;
};

/// What one pass gathers, in the terms of kernels/base/primitives/tally.h.
struct Pass {
    shared::TallyKind kind = shared::TallyCount;
    std::optional<DeviceColumn> column;
    std::uint32_t width = 1;
    int lowestBit = 0;

    int endBit() const { return lowestBit + 32 * static_cast<int>(width - 1); }
};

/// A TallySum or TallySquares with as many limbs as the column's values need. Only reals need their `range`.
Pass summingPass(shared::TallyKind kind, const DeviceColumn& column, const ColumnRange& range);

enum class TallyMemory { Private, Local, Global };

/// Where a pass keeps its table. It changes the time, never the result.
struct TallyMethod {
    TallyMemory memory = TallyMemory::Global;
    /// If set, the rows are first sorted into windows of 2^`windowBits` slots, so that the part of the table in use
    /// fits in local memory or in the cache. There must be fewer windows than items in a work-group.
    std::optional<std::uint32_t> windowBits;
};

TallyMethod chooseMethod(const Stream& stream, const Slots& slots, std::uint32_t width);

/// A record for every slot. TallyLows takes the records of TallyHighs.
Buffer<std::int64_t> tally(Stream& stream, const Slots& slots, const Pass& pass, const Buffer<std::int64_t>& highs = {},
                           std::optional<TallyMethod> method = {});

/// The slots that have rows, rising. Waits for the device.
Buffer<std::uint32_t> usedSlots(Stream& stream, const Buffer<std::int64_t>& records, std::uint32_t width);

/// The records of those slots.
Buffer<std::int64_t> pickRecords(Stream& stream, const Buffer<std::int64_t>& records, std::uint32_t width,
                                 const Buffer<std::uint32_t>& slots);

/// Gives each row a slot, so that slots rise as keys do.
///
/// Where the keys span few values, a slot is their digits in a mixed radix and many slots may be empty. Otherwise the
/// rows are sorted, and a slot is a group's number.
class SlotMap {
public:
    SlotMap(Stream& stream, const KeyedRows<Stream>& rows);

    const Slots& rowSlots() const { return m_slots; }
    /// The keys of the slots that have rows, slot by slot.
    std::vector<KeyValue> keysOf(std::span<const std::uint32_t> used) const;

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
