#include "compute/primitives/aggregate.h"

#include "compute/primitives/slot_map.h"

namespace seedbed {
namespace {

using primitives::Pass;

/// Runs passes over one set of rows, and brings back the records of the slots that have rows.
class Tallier {
public:
    Tallier(Stream& stream, const KeyedRows<Stream>& rows) : m_stream(stream), m_rows(rows), m_map(stream, rows) {}

    Totals totals(const Measure<Stream>& measure) {
        const auto& [column, needs] = measure;
        const bool real = column.type() == ColumnType::Real;
        const primitives::Survey range = real ? primitives::survey(m_stream, column, m_rows.kept)
                                              : primitives::Survey{.odd = column.field().mayBeMissing};
        Totals totals{column.type(), needs};
        if (needs.sums)
            totals.sums = sums(primitives::summingPass(shared::TallySum, column, range));
        if (needs.squares)
            totals.squares = sums(primitives::summingPass(shared::TallySquares, column, range));
        totals.oddities = range.odd != 0 ? oddities(column) : std::vector<Oddities>();
        if (needs.extremes)
            totals.extremes = extremes(column, totals.oddities);
        totals.oddities.resize(groups().size());
        if (needs.distribution) {
            KeyedRows<Stream> byValue = m_rows;
            byValue.keys.push_back(column);
            totals.distribution = std::move(Tallier(m_stream, byValue).groups());
        }
        return totals;
    }

    /// Every pass counts the rows, so this needs one of its own only if there was no other.
    GroupCounts& groups() {
        if (!m_groups)
            run({});
        return *m_groups;
    }

private:
    std::vector<std::int64_t> run(const Pass& pass) {
        return fetch(primitives::tally(m_stream, m_map.slots(), pass), pass.width);
    }

    std::vector<std::int64_t> fetch(const Buffer<std::int64_t>& records, std::uint32_t width) {
        if (!m_groups)
            m_used = primitives::usedSlots(m_stream, records, width);
        auto limbs = m_stream.download(primitives::pickRecords(m_stream, records, width, m_used));
        if (!m_groups) {
            m_groups = GroupCounts{m_rows.keys.size(), m_map.keysOf(m_used), std::vector<std::uint64_t>(m_used.size())};
            forEachGroup(m_used.size(), [&](std::size_t group) { m_groups->counts[group] = limbs[group * width]; });
        }
        return limbs;
    }

    ExactSums sums(const Pass& pass) {
        const auto limbs = run(pass);
        ExactSums sums(m_used.size(), pass.lowestBit, pass.endBit());
        forEachGroup(sums.size(), [&](std::size_t group) {
            sums.addLimbs(group, std::span(limbs).subspan(group * pass.width + 1, pass.width - 1), pass.lowestBit);
        });
        return sums;
    }

    std::vector<Oddities> oddities(const DeviceColumn& column) {
        const auto limbs = run({shared::TallyOddities, column, 4});
        const auto count = [&](std::size_t at) { return static_cast<std::uint64_t>(limbs[at]); };
        std::vector<Oddities> found;
        for (std::size_t at = 0; at < limbs.size(); at += 4)
            found.push_back({count(at + 1), count(at + 2), count(at + 3)});
        return found;
    }

    /// Only 32-bit atomic maxima exist everywhere, so 64-bit ranks take two passes.
    std::vector<Extremes> extremes(const DeviceColumn& column, const std::vector<Oddities>& odd) {
        constexpr std::uint32_t width = 3;
        const bool wide = isWide(column.type());
        const auto highRecords = primitives::tally(m_stream, m_map.slots(), {shared::TallyHighs, column, width});
        const auto highs = fetch(highRecords, width);
        const auto lows =
            wide ? fetch(primitives::tally(m_stream, m_map.slots(), {shared::TallyLows, column, width}, highRecords),
                         width)
                 : highs;
        const std::uint64_t first = shared::firstRank(primitives::numberType(column.type()));
        const auto rank = [&](std::size_t at, std::uint64_t flip) {
            return first + (wide ? (highs[at] ^ flip) << 32 : 0) + (lows[at] ^ flip);
        };
        std::vector<Extremes> found(m_used.size());
        for (std::size_t group = 0; group < found.size(); ++group)
            if (odd.empty() || odd[group].skipped < m_groups->counts[group])
                found[group] = {rank(group * width + 1, 0xffffffff), rank(group * width + 2, 0)};
        return found;
    }

    Stream& m_stream;
    const KeyedRows<Stream>& m_rows;
    primitives::SlotMap m_map;
    Buffer<std::uint32_t> m_used;
    std::optional<GroupCounts> m_groups;
};

} // namespace

Aggregates aggregate(Stream& stream, const KeyedRows<Stream>& rows, std::span<const Measure<Stream>> measures) {
    Tallier tallier(stream, rows);
    Aggregates result;
    for (const Measure<Stream>& measure : measures)
        result.totals.push_back(tallier.totals(measure));
    result.groups = std::move(tallier.groups());
    return result;
}

} // namespace seedbed
