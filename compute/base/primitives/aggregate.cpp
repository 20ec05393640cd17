#include "compute/base/primitives/aggregate.h"

#include "compute/base/primitives/tally.h"

namespace seedbed {
namespace {

using primitives::Pass;

/// A table up to this size comes back whole, in one wait. Picking its used slots on the device takes three.
constexpr std::size_t mostBytesReadWhole = 256 << 10;

/// Slots are found for whole numbers only, and a real's rank makes the same KeyValue as the real.
DeviceColumn ranksOf(Stream& stream, const DeviceColumn& reals) {
    const DeviceTable ranks(stream, {{"rank", ColumnType::UInt64, true}}, reals.table.rowCount());
    stream.launch({"base/primitives/group.cl", "rankReals"}, Shape::items(ranks.rowCount()), reals.table.words(),
                  primitives::planesOf(reals), ranks.rowCount(), ranks.words(), ranks.stride());
    return {ranks};
}

/// Runs passes over one set of rows, and brings back the records of the slots that have rows.
class DeviceAggregator {
public:
    DeviceAggregator(Stream& stream, const KeyedRows<Stream>& rows, std::uint64_t mostGroups)
        : m_stream(stream), m_rows(rows), m_mostGroups(mostGroups), m_map(stream, rows) {}

    Totals totals(const Measure<Stream>& measure) {
        const auto& [column, needs] = measure;
        const bool real = isReal(column.type());
        const primitives::ColumnRange range = real ? primitives::rangeOf(m_stream, column, m_rows.kept)
                                                   : primitives::ColumnRange{.odd = column.field().mayBeMissing};
        Totals totals{column.type(), needs};
        if (needs.sums)
            totals.sums = sums(primitives::summingPass(shared::TallySum, column, range));
        if (needs.squares)
            totals.squares = sums(primitives::summingPass(shared::TallySquares, column, range));
        totals.nonFinite = range.odd != 0 ? nonFinite(column) : std::vector<NonFiniteCounts>();
        if (needs.extremes)
            totals.extremes = extremes(column, totals.nonFinite);
        totals.nonFinite.resize(groups().size());
        if (needs.distribution) {
            KeyedRows<Stream> byValue = m_rows;
            byValue.keys.push_back(real ? ranksOf(m_stream, column) : column);
            totals.distribution = std::move(DeviceAggregator(m_stream, byValue, m_mostGroups).groups());
        }
        return totals;
    }

    /// Every pass counts the rows, so this needs one of its own only if there was no other.
    GroupCounts& groups() {
        if (!m_groups)
            fetch(run({}), [](std::size_t /*group*/, Limbs /*limbs*/) {});
        return *m_groups;
    }

private:
    using Limbs = std::span<const std::int64_t>;

    /// For each slot, its number of rows and then `width` − 1 limbs.
    struct Records {
        Buffer<std::int64_t> ofSlots;
        std::uint32_t width;
        std::vector<std::int64_t> onHost; ///< the same, if they are few
    };

    /// The first pass also finds the groups, which are the slots that have rows.
    Records run(const Pass& pass, const Buffer<std::int64_t>& highs = {}) {
        Records records{primitives::tally(m_stream, m_map.rowSlots(), pass, highs), pass.width};
        if (records.ofSlots.bytes() <= mostBytesReadWhole)
            records.onHost = m_stream.download(records.ofSlots);
        if (!m_groups)
            findUsedSlots(records);
        return records;
    }

    void findUsedSlots(const Records& records) {
        if (records.onHost.empty()) {
            m_residentUsed = primitives::usedSlots(m_stream, records.ofSlots, records.width);
            requireFewGroups(m_residentUsed.size(), m_mostGroups);
            m_used = m_stream.download(m_residentUsed);
            return;
        }
        for (std::size_t first = 0; first < records.onHost.size(); first += records.width)
            if (records.onHost[first] != 0)
                m_used.push_back(first / records.width);
        requireFewGroups(m_used.size(), m_mostGroups);
    }

    /// Calls `take` with each group and its limbs, perhaps on several cores at once.
    template <class Take>
    void fetch(const Records& records, const Take& take) {
        if (!m_groups)
            m_groups = GroupCounts{m_rows.keys.size(), m_map.keysOf(m_used), std::vector<std::uint64_t>(m_used.size())};
        const auto takeRecord = [&](std::size_t group, Limbs record) {
            m_groups->counts[group] = record.front();
            take(group, record.subspan(1));
        };
        if (!records.onHost.empty()) {
            for (std::size_t group = 0; group < m_used.size(); ++group)
                takeRecord(group,
                           Limbs(records.onHost).subspan(std::size_t{m_used[group]} * records.width, records.width));
            return;
        }
        if (m_residentUsed.empty())
            m_residentUsed = m_stream.upload(m_used);
        m_stream.forEachRecord(primitives::pickRecords(m_stream, records.ofSlots, records.width, m_residentUsed),
                               records.width, takeRecord);
    }

    ExactSums sums(const Pass& pass) {
        const Records records = run(pass);
        ExactSums sums(m_used.size(), pass.lowestBit, pass.endBit());
        fetch(records, [&](std::size_t group, Limbs limbs) { sums.addLimbs(group, limbs, pass.lowestBit); });
        return sums;
    }

    std::vector<NonFiniteCounts> nonFinite(const DeviceColumn& column) {
        const Records records = run({shared::TallyNonFinite, column, 4});
        std::vector<NonFiniteCounts> found(m_used.size());
        fetch(records, [&](std::size_t group, Limbs limbs) {
            const auto count = [&](std::size_t at) { return static_cast<std::uint64_t>(limbs[at]); };
            found[group] = {count(0), count(1), count(2)};
        });
        return found;
    }

    /// Only 32-bit atomic maxima exist everywhere, so 64-bit ranks take two passes: the high halves, then the low.
    std::vector<Extremes> extremes(const DeviceColumn& column, const std::vector<NonFiniteCounts>& odd) {
        constexpr std::uint32_t width = 3;
        const Records highs = run({shared::TallyHighs, column, width});
        std::vector<Extremes> found(m_used.size(), {0, 0});
        const auto appendHalves = [&](std::size_t group, Limbs limbs) {
            auto& [least, greatest] = found[group];
            least = (least << 32) + (limbs[0] ^ 0xffffffff);
            greatest = (greatest << 32) + limbs[1];
        };
        fetch(highs, appendHalves);
        if (isWide(column.type()))
            fetch(run({shared::TallyLows, column, width}, highs.ofSlots), appendHalves);
        const std::uint64_t first = shared::firstRank(primitives::numberType(column.type()));
        for (std::size_t group = 0; group < found.size(); ++group) {
            const bool hasValues = odd.empty() || odd[group].skipped < m_groups->counts[group];
            found[group] = hasValues ? Extremes{first + found[group].least, first + found[group].greatest} : Extremes();
        }
        return found;
    }

    Stream& m_stream;
    const KeyedRows<Stream>& m_rows;
    std::uint64_t m_mostGroups;
    primitives::SlotMap m_map;
    std::vector<std::uint32_t> m_used;
    Buffer<std::uint32_t> m_residentUsed; ///< the same, once a large table needs it
    std::optional<GroupCounts> m_groups;
};

} // namespace

Aggregates aggregate(Stream& stream, const KeyedRows<Stream>& rows, std::span<const Measure<Stream>> measures,
                     std::uint64_t most) {
    DeviceAggregator aggregator(stream, rows, most);
    Aggregates result;
    for (const Measure<Stream>& measure : measures)
        result.totals.push_back(aggregator.totals(measure));
    result.groups = std::move(aggregator.groups());
    return result;
}

} // namespace seedbed
