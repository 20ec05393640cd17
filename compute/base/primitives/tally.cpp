#include "compute/base/primitives/tally.h"

#include "compute/base/device/tuning.h"
#include "compute/base/primitives/aggregate.h"
#include "compute/base/primitives/compact.h"

namespace seedbed::primitives {
namespace {

constexpr std::uint64_t tallyTileSize = std::uint64_t{TALLY_TILE_SIZE};

/// A subgroup is a power of two, and no more than a work-group. One work-item alone would read half a sector at a time.
std::uint32_t subgroupBitsFor(std::uint64_t workItems) {
    return std::bit_width(std::clamp<std::uint64_t>(workItems, 2, TALLY_GROUP_SIZE) - 1);
}

/// The kernels of one pass over the rows.
class TallyLaunch {
public:
    TallyLaunch(Stream& stream, const Slots& slots, const Pass& pass, Buffer<std::int64_t> highs)
        : m_stream(stream),
          m_tuning(tuningFor(stream.info()).tally),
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
        if (method.windowBits)
            sortTiles(*method.windowBits, method.memory);
        if (method.memory == TallyMemory::Private)
            inPrivateTables();
        else if (method.memory == TallyMemory::Global)
            inGlobalMemory();
        else if (method.windowBits)
            inLocalMemory("tallyLocalWindows", 1U << m_windows.bits, m_tuning.windowGroups, m_pieceStarts, m_windows);
        else
            inLocalMemory("tallyLocal", m_slots.count, m_tuning.runs);
        return m_records;
    }

private:
    template <class... More>
    void launch(const Kernel& kernel, Shape shape, const More&... more) {
        m_stream.launch(kernel, shape, m_slots.words, m_slots.firstWord, m_slots.rowCount, m_words, m_tally, more...);
    }

    void inPrivateTables() {
        // A run must be long enough to repay the clearing and adding up of its table.
        const std::uint64_t shortest = std::max<std::uint64_t>(8ULL * m_slots.count, m_tuning.shortestRun);
        const auto runLength =
            static_cast<std::uint32_t>(std::max(divideUp(m_slots.rowCount, m_tuning.runs), shortest));
        const std::uint64_t runs = divideUp(m_slots.rowCount, runLength);
        const std::uint64_t stride = m_records.size() + 16; // no two cores share a cache line
        const auto tables = runs > 1 ? m_stream.zeros<std::int64_t>(runs * stride) : Buffer<std::int64_t>();
        launch({"base/primitives/tally_serial.cl", "tallySerial"}, Shape::groups(runs, 1), m_highs, m_records,
               runLength, tables, stride);
    }

    /// The work-groups that have a subgroup for each of a window's pieces.
    std::uint64_t mostShares() const { return divideUp(m_tileCount << m_windows.subgroupBits, TALLY_GROUP_SIZE); }

    template <class... More>
    void inLocalMemory(std::string_view kernel, std::uint32_t slotCount, std::uint32_t groups, const More&... more) {
        const std::uint64_t tableBytes = sizeof(std::int64_t) * slotCount * m_tally.width;
        const auto copies = static_cast<std::uint32_t>(
            std::bit_floor(std::clamp<std::uint64_t>(m_tuning.bytesForCopies / tableBytes, 1, 32)));
        const auto shares =
            static_cast<std::uint32_t>(std::clamp<std::uint64_t>(groups / m_windows.count, 1, mostShares()));
        launch({"base/primitives/tally_local.cl", kernel},
               Shape::groups(std::uint64_t{m_windows.count} * shares, TALLY_GROUP_SIZE), m_highs, m_records, shares,
               copies, LocalMemory{copies * tableBytes}, more...);
    }

    void inGlobalMemory() {
        launch({"base/primitives/tally_global.cl", "tallyGlobal"},
               Shape::groups(m_windows.count * mostShares(), TALLY_GROUP_SIZE), m_highs, m_records,
               static_cast<std::uint32_t>(mostShares()), m_pieceStarts, m_windows);
    }

    /// Replaces the rows by a copy in which each tile is sorted by window.
    void sortTiles(std::uint32_t windowBits, TallyMemory memory) {
        const auto windows = static_cast<std::uint32_t>(divideUp(m_slots.count, 1U << windowBits));
        // In global memory a subgroup shares out limbs, and in local memory rows.
        const std::uint64_t inPiece =
            divideUp(tallyTileSize, windows) * (memory == TallyMemory::Global ? m_tally.width : 1);
        m_windows = {windowBits, windows, subgroupBitsFor(divideUp(inPiece, m_tuning.sharePerWorkItem))};
        m_pieceStarts = m_stream.allocate<std::uint16_t>(m_tileCount * (windows + 1));
        const std::uint64_t stride = m_tileCount * tallyTileSize;
        const std::uint64_t valueWords = shared::isWideNumber(m_tally.planes.type) ? 2 : 1;
        const shared::Planes planes{stride, 2 * stride, (1 + valueWords) * stride, m_tally.planes.type,
                                    m_tally.planes.hasMarks};
        const auto sorted = m_stream.allocate<std::uint32_t>(planes.marks + planes.hasMarks * stride);
        launch({"base/primitives/tally_sort.cl", "sortTileByWindow"}, Shape::groups(m_tileCount, TALLY_GROUP_SIZE),
               m_windows, m_pieceStarts, sorted, planes);
        m_slots.words = m_words = sorted;
        m_slots.firstWord = 0;
        m_tally.planes = planes;
    }

    Stream& m_stream;
    TallyTuning m_tuning;
    Slots m_slots;
    Buffer<std::int64_t> m_highs;
    Buffer<std::uint32_t> m_words;
    shared::Tally m_tally;
    Buffer<std::int64_t> m_records;
    std::uint64_t m_tileCount;
    shared::TallyWindows m_windows{.count = 1, .subgroupBits = subgroupBitsFor(TALLY_GROUP_SIZE)};
    Buffer<std::uint16_t> m_pieceStarts; ///< empty while the tiles are unsorted
};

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

TallyMethod chooseMethod(const Stream& stream, const Slots& slots, std::uint32_t width) {
    const DeviceInfo& info = stream.info();
    if (info.prefersSerialLoops())
        return {TallyMemory::Private};
    const std::uint64_t recordBytes = sizeof(std::int64_t) * width;
    const std::uint64_t localBytes = info.localBytes - 1024; // drivers keep a little for themselves
    if (slots.count * recordBytes <= localBytes)
        return {TallyMemory::Local};

    const TallyTuning tuning = tuningFor(info).tally;
    const std::uint64_t copyBytes = 16ULL * slots.rowCount;
    if (slots.rowCount < tuning.fewestRowsToSort ||
        copyBytes > std::min(stream.freeBytes() / 2, info.maxAllocationBytes))
        return {TallyMemory::Global};
    const auto bitsToFill = [&](std::uint64_t bytes) -> std::uint32_t {
        return std::bit_width(bytes / recordBytes) - 1;
    };
    const auto fewEnough = [&](std::uint32_t bits) { return divideUp(slots.count, 1U << bits) < TALLY_GROUP_SIZE; };
    if (const std::uint32_t bits = bitsToFill(localBytes); fewEnough(bits))
        return {TallyMemory::Local, bits};
    if (const std::uint32_t bits = bitsToFill(tuning.cachedWindowBytes);
        fewEnough(bits) && slots.count * recordBytes > tuning.cacheBytes)
        return {TallyMemory::Global, bits};
    return {TallyMemory::Global};
}

Pass summingPass(shared::TallyKind kind, const DeviceColumn& column, const ColumnRange& range) {
    int lowestBit = 0;
    int endBit = isWide(column.type()) ? 64 : 32;
    if (column.type() == ColumnType::Real && range.least <= range.greatest) {
        lowestBit = shared::lowestBitOfReal(range.least);
        endBit = shared::lowestBitOfReal(range.greatest) + std::numeric_limits<float>::digits;
    } else if (column.type() == ColumnType::Double && range.least <= range.greatest) {
        lowestBit = shared::lowestBitOfDouble(range.least);
        endBit = shared::lowestBitOfDouble(range.greatest) + std::numeric_limits<double>::digits;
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
    stream.launch({"base/primitives/slots.cl", "flagUsedSlots"}, Shape::items(slotCount), records, width, slotCount,
                  flags);
    return compact(stream, flags);
}

Buffer<std::int64_t> pickRecords(Stream& stream, const Buffer<std::int64_t>& records, std::uint32_t width,
                                 const Buffer<std::uint32_t>& slots) {
    const auto limbCount = static_cast<std::uint32_t>(slots.size() * width);
    if (limbCount == records.size())
        return records;
    auto picked = stream.allocate<std::int64_t>(limbCount);
    stream.launch({"base/primitives/slots.cl", "pickRecords"}, Shape::items(limbCount), records, width, slots,
                  limbCount, picked);
    return picked;
}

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

std::vector<KeyValue> SlotMap::keysOf(std::span<const std::uint32_t> used) const {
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
    forEachGroup(used.size(), [&](std::size_t group) {
        std::uint32_t slot = used[group];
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
