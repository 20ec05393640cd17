#include "compute/primitives/tally.h"

#include "compute/primitives/compact.h"
#include "compute/primitives/scan.h"

namespace seedbed::primitives {
namespace {

// The times are those of summing 2^27 whole numbers on an H200.

/// Local memory for copies of a small table. In 2^6 groups, 4 KiB took 0.362 ms, 16 KiB 0.345 and 24 KiB 0.352.
constexpr std::uint64_t bytesForCopies = 16 << 10;
/// Work-groups for each compute unit. In 2^6 groups, 8 took 0.335 ms and 16 took 0.359.
constexpr std::uint64_t groupsPerUnit = 8;
/// The same over all windows. In 2^15 groups, 6 took 1.25 ms, 12 and 24 took 1.20, and 48 took 1.30.
constexpr std::uint64_t windowGroupsPerUnit = 24;
/// Sorting into windows took 2^15 groups from 2.13 ms to 1.20, and 2^24 groups from 7.98 to 3.25. It adds five
/// launches, which few rows would not repay.
constexpr std::uint32_t fewestRowsToSort = 1 << 22;
/// A table up to this size stays in the cache unaided.
constexpr std::uint64_t cacheBytes = 32 << 20;
/// A window of a larger one. In 2^24 groups, 2 MiB took 3.63 ms, 8 MiB 3.25 and 32 MiB 3.54.
constexpr std::uint64_t cachedWindowBytes = 8 << 20;

constexpr std::uint64_t tallyTileSize = std::uint64_t{TALLY_GROUP_SIZE} * TALLY_ROWS_PER_ITEM;

/// The kernels of one pass over the rows.
class TallyLaunch {
public:
    TallyLaunch(Stream& stream, const Slots& slots, const Pass& pass, Buffer<std::int64_t> highs)
        : m_stream(stream),
          m_slots(slots),
          m_highs(std::move(highs)),
          m_words(pass.column ? pass.column->table.words() : Buffer<std::uint32_t>()),
          m_tally{.planes = pass.column ? planesOf(*pass.column) : shared::Planes{.type = shared::NumberUInt32},
                  .kind = pass.kind,
                  .width = pass.width,
                  .lowestBit = pass.lowestBit,
                  .slotCount = slots.count},
          m_records(stream.zeros<std::int64_t>(std::size_t{slots.count} * pass.width)),
          m_tileCount(divideUp(slots.rowCount, tallyTileSize)) {}

    Buffer<std::int64_t> run(const TallyMethod& method) {
        if (m_slots.rowCount == 0 || m_slots.count == 0)
            return m_records;
        const auto windowStarts = method.windowBits ? sortByWindow(*method.windowBits) : Buffer<std::uint64_t>();
        if (method.memory == TallyMemory::Private)
            inPrivateTables();
        else if (method.memory == TallyMemory::Local)
            inLocalMemory(0, windowStarts, method.windowBits ? 1U << *method.windowBits : m_slots.count);
        else
            launch({"tally_groups.cl", "tallyGlobal"}, Shape::groups(m_tileCount, TALLY_GROUP_SIZE), m_highs,
                   m_records);
        return m_records;
    }

private:
    template <class... More>
    void launch(const Kernel& kernel, Shape shape, const More&... more) {
        m_stream.launch(kernel, shape, m_slots.words, m_slots.firstWord, m_slots.rowCount, m_words, m_tally, more...);
    }

    void inPrivateTables() {
        // A run must be long enough to repay the clearing and adding up of its table.
        const std::uint64_t shortest = std::max<std::uint64_t>(8ULL * m_slots.count, 1 << 14);
        const auto runLength = static_cast<std::uint32_t>(
            std::max(divideUp(m_slots.rowCount, 4ULL * m_stream.info().computeUnits), shortest));
        const std::uint64_t runs = divideUp(m_slots.rowCount, runLength);
        const std::uint64_t stride = m_records.size() + 16; // no two cores share a cache line
        const auto tables = runs > 1 ? m_stream.zeros<std::int64_t>(runs * stride) : Buffer<std::int64_t>();
        launch({"tally_serial.cl", "tallySerial"}, Shape::groups(runs, 1), m_highs, m_records, runLength, tables,
               stride);
    }

    void inLocalMemory(std::uint32_t slotShift, const Buffer<std::uint64_t>& windowStarts, std::uint32_t windowSlots) {
        const std::uint64_t windows = divideUp(m_slots.count, windowSlots);
        const std::uint64_t tableBytes = sizeof(std::int64_t) * windowSlots * m_tally.width;
        const auto copies =
            static_cast<std::uint32_t>(std::bit_floor(std::clamp<std::uint64_t>(bytesForCopies / tableBytes, 1, 32)));
        const std::uint64_t groups = (windows > 1 ? windowGroupsPerUnit : groupsPerUnit) * m_stream.info().computeUnits;
        const auto shares = static_cast<std::uint32_t>(divideUp(std::min(m_tileCount, groups), windows));
        launch({"tally_groups.cl", "tallyLocal"}, Shape::groups(windows * shares, TALLY_GROUP_SIZE), m_highs, m_records,
               slotShift, windowStarts, windowSlots, shares, copies, LocalMemory{copies * tableBytes});
    }

    /// Replaces the rows by a sorted copy. Returns where each window's rows start, and then where the last one's end.
    Buffer<std::uint64_t> sortByWindow(std::uint32_t windowBits) {
        const auto windows = static_cast<std::uint32_t>(divideUp(m_slots.count, 1U << windowBits));
        TallyLaunch counter(m_stream, {m_slots.words, m_slots.firstWord, m_slots.rowCount, windows + 1}, {}, {});
        counter.inLocalMemory(windowBits, {}, windows + 1);
        Buffer<std::uint64_t> starts(counter.m_records);
        exclusiveScan(m_stream, starts, starts);

        const std::uint64_t stride = m_tileCount * tallyTileSize;
        const std::uint64_t valueWords = shared::isWideNumber(m_tally.planes.type) ? 2 : 1;
        const shared::Planes planes{stride, 2 * stride, (1 + valueWords) * stride, m_tally.planes.type,
                                    m_tally.planes.hasMarks};
        const auto sorted = m_stream.allocate<std::uint32_t>(planes.marks + planes.hasMarks * stride);
        launch({"tally_groups.cl", "sortByWindow"}, Shape::groups(m_tileCount, TALLY_GROUP_SIZE), windowBits, windows,
               starts, m_stream.zeros<std::uint32_t>(starts.size()), sorted, planes);
        m_slots.words = m_words = sorted;
        m_slots.firstWord = 0;
        m_tally.planes = planes;
        return starts;
    }

    Stream& m_stream;
    Slots m_slots;
    Buffer<std::int64_t> m_highs;
    Buffer<std::uint32_t> m_words;
    shared::Tally m_tally;
    Buffer<std::int64_t> m_records;
    std::uint64_t m_tileCount;
};

} // namespace

TallyMethod chooseMethod(const Stream& stream, const Slots& slots, std::uint32_t width) {
    const DeviceInfo& info = stream.info();
    if (info.prefersSerialLoops())
        return {TallyMemory::Private};
    const std::uint64_t recordBytes = sizeof(std::int64_t) * width;
    const std::uint64_t localBytes = info.localBytes - 1024; // drivers keep a little for themselves
    if (slots.count * recordBytes <= localBytes)
        return {TallyMemory::Local};

    const std::uint64_t copyBytes = 16ULL * slots.rowCount;
    if (slots.rowCount < fewestRowsToSort || copyBytes > std::min(stream.freeBytes() / 2, info.maxAllocationBytes))
        return {TallyMemory::Global};
    const auto bitsToFill = [&](std::uint64_t bytes) -> std::uint32_t {
        return std::bit_width(bytes / recordBytes) - 1;
    };
    const auto fewEnough = [&](std::uint32_t bits) { return divideUp(slots.count, 1U << bits) < TALLY_GROUP_SIZE; };
    if (const std::uint32_t bits = bitsToFill(localBytes); fewEnough(bits))
        return {TallyMemory::Local, bits};
    if (const std::uint32_t bits = bitsToFill(cachedWindowBytes);
        fewEnough(bits) && slots.count * recordBytes > cacheBytes)
        return {TallyMemory::Global, bits};
    return {TallyMemory::Global};
}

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

Buffer<std::int64_t> tally(Stream& stream, const Slots& slots, const Pass& pass, const Buffer<std::int64_t>& highs,
                           std::optional<TallyMethod> method) {
    return TallyLaunch(stream, slots, pass, highs).run(method ? *method : chooseMethod(stream, slots, pass.width));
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
