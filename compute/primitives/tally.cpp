#include "compute/primitives/tally.h"

#include "compute/primitives/compact.h"

namespace seedbed::primitives {
namespace {

/// One pass over the rows, in the way that suits the device and the size of the table.
class TallyLaunch {
public:
    TallyLaunch(Stream& stream, const Slots& slots, const Pass& pass, const Buffer<std::int64_t>& highs)
        : m_stream(stream),
          m_slots(slots),
          m_highs(highs),
          m_words(pass.column ? pass.column->table.words() : Buffer<std::uint32_t>()),
          m_tally{.planes = pass.column ? planesOf(*pass.column) : shared::Planes{.type = shared::NumberUInt32},
                  .kind = pass.kind,
                  .width = pass.width,
                  .lowestBit = pass.lowestBit,
                  .slotCount = slots.count},
          m_records(stream.zeros<std::int64_t>(std::size_t{slots.count} * pass.width)),
          m_groupSize(std::min<std::size_t>(stream.workGroup(), 256)) {}

    Buffer<std::int64_t> run() {
        constexpr std::uint64_t driversLocalBytes = 1024;
        if (m_slots.rowCount == 0 || m_slots.count == 0)
            return m_records;
        if (m_stream.info().prefersSerialLoops())
            inPrivateTables();
        else if (m_records.bytes() + driversLocalBytes <= m_stream.info().localBytes)
            inLocalMemory();
        else
            inGlobalMemory();
        return m_records;
    }

private:
    template <class... More>
    void launch(std::string_view kernel, Shape shape, const More&... more) {
        m_stream.launch({"tally.cl", kernel}, shape, m_slots.words, m_slots.firstWord, m_slots.rowCount, m_words,
                        m_tally, m_highs, m_records, more...);
    }

    std::uint64_t tileSize() const { return m_groupSize * TALLY_ROWS_PER_ITEM; }

    void inPrivateTables() {
        // A run must be long enough to repay the clearing and adding up of its table.
        const std::uint64_t shortest = std::max<std::uint64_t>(8ULL * m_slots.count, 1 << 14);
        const auto runLength = static_cast<std::uint32_t>(
            std::max(divideUp(m_slots.rowCount, 4ULL * m_stream.info().computeUnits), shortest));
        const std::uint64_t runs = divideUp(m_slots.rowCount, runLength);
        const std::uint64_t stride = m_records.size() + 16; // no two cores share a cache line
        const auto tables = runs > 1 ? m_stream.zeros<std::int64_t>(runs * stride) : Buffer<std::int64_t>();
        launch("tallySerial", Shape::groups(runs, 1), runLength, tables, stride);
    }

    void inLocalMemory() {
        const std::uint64_t bytesForCopies = std::min<std::uint64_t>(16 << 10, m_stream.info().localBytes / 2);
        const auto copies = static_cast<std::uint32_t>(
            std::bit_floor(std::clamp<std::uint64_t>(bytesForCopies / m_records.bytes(), 1, 32)));
        const auto groups = static_cast<std::uint32_t>(
            std::min(divideUp(m_slots.rowCount, tileSize()), std::uint64_t{8} * m_stream.info().computeUnits));
        launch("tallyLocal", Shape::groups(groups, m_groupSize), groups, copies,
               LocalMemory{copies * m_records.bytes()});
    }

    void inGlobalMemory() {
        const std::uint64_t windowBytes = 32 << 20;
        const std::uint64_t windows = m_stream.info().hasPtx ? divideUp(m_records.bytes(), windowBytes) : 1;
        const auto window = static_cast<std::uint32_t>(divideUp(m_slots.count, windows));
        const LocalMemory queue{tileSize() * (shared::isWideNumber(m_tally.planes.type) ? 12 : 8)};
        for (std::uint32_t first = 0; first < m_slots.count; first += window)
            launch("tallyGlobal", Shape::groups(divideUp(m_slots.rowCount, tileSize()), m_groupSize), first,
                   std::min(first + window, m_slots.count), queue);
    }

    Stream& m_stream;
    const Slots& m_slots;
    const Buffer<std::int64_t>& m_highs;
    Buffer<std::uint32_t> m_words;
    shared::Tally m_tally;
    Buffer<std::int64_t> m_records;
    std::size_t m_groupSize;
};

} // namespace

Pass summingPass(shared::TallyKind kind, const DeviceColumn& column, const Survey& range) {
    int lowestBit = 0;
    int endBit = isWide(column.type()) ? 64 : 32;
    if (column.type() == ColumnType::Real && range.least <= range.greatest) {
        lowestBit = shared::lowestBitOfReal(range.least);
        endBit = shared::lowestBitOfReal(range.greatest) + std::numeric_limits<float>::digits;
    }
    const int power = kind == shared::TallySquares ? 2 : 1;
    const auto digits = static_cast<std::uint32_t>(power * (endBit - lowestBit) + 31) / 32;
    return {kind, column, 1 + digits, power * lowestBit};
}

Buffer<std::int64_t> tally(Stream& stream, const Slots& slots, const Pass& pass, const Buffer<std::int64_t>& highs) {
    return TallyLaunch(stream, slots, pass, highs).run();
}

Buffer<std::uint32_t> usedSlots(Stream& stream, const Buffer<std::int64_t>& records, std::uint32_t width) {
    const auto slotCount = static_cast<std::uint32_t>(records.size() / width);
    const auto flags = stream.allocate<std::uint32_t>(slotCount);
    stream.launch({"slots.cl", "flagUsedSlots"}, Shape::items(slotCount), records, width, slotCount, flags);
    return compact(stream, flags);
}

Buffer<std::int64_t> pickRecords(Stream& stream, const Buffer<std::int64_t>& records, std::uint32_t width,
                                 const Buffer<std::uint32_t>& slots) {
    const auto limbCount = static_cast<std::uint32_t>(slots.size() * width);
    if (limbCount == records.size())
        return records;
    auto picked = stream.allocate<std::int64_t>(limbCount);
    stream.launch({"slots.cl", "pickRecords"}, Shape::items(limbCount), records, width, slots, limbCount, picked);
    return picked;
}

} // namespace seedbed::primitives
