#include "compute/base/primitives/aggregate.h"
#include "compute/base/primitives/numbers.h"

#include <cmath>

namespace seedbed {
namespace {

/// ± `magnitude` × 2^`bit`.
struct ExactTerm {
    std::uint64_t magnitude = 0;
    int bit = 0;
    bool negative = false;
};

int significandBitsOf(ColumnType type) {
    return type == ColumnType::Real ? std::numeric_limits<float>::digits : std::numeric_limits<double>::digits;
}

ExactTerm exactTermAt(const Column& column, std::uint32_t row) {
    if (isReal(column.type())) {
        const int digits = significandBitsOf(column.type());
        int exponent = 0;
        const double fraction = std::frexp(column.number(row), &exponent);
        return {static_cast<std::uint64_t>(std::ldexp(std::abs(fraction), digits)), exponent - digits, fraction < 0};
    }
    const bool negative = column.number(row) < 0;
    return {negative ? -column.integer(row) : column.integer(row), 0, negative};
}

void addSquare(ExactSums& squares, std::size_t group, const ExactTerm& term) {
    const std::uint64_t low = term.magnitude & 0xffffffff;
    const std::uint64_t high = term.magnitude >> 32;
    squares.add(group, low * low, 2 * term.bit);
    squares.add(group, low * high, 2 * term.bit + 33);
    squares.add(group, high * high, 2 * term.bit + 64);
}

void addRow(Totals& totals, std::size_t group, const Column& column, std::uint32_t row) {
    const KeyValue value = primitives::keyAt(column, row);
    NonFiniteCounts& nonFinite = totals.nonFinite[group];
    if (value.missing) {
        ++nonFinite.skipped;
        return;
    }
    if (totals.needs.extremes) {
        Extremes& extremes = totals.extremes[group];
        extremes = {std::min(extremes.least, value.rank), std::max(extremes.greatest, value.rank)};
    }
    if (const double number = column.number(row); std::isinf(number)) {
        ++(number > 0 ? nonFinite.plusInfinity : nonFinite.minusInfinity);
        return;
    }
    const ExactTerm term = exactTermAt(column, row);
    if (term.magnitude == 0)
        return;
    if (totals.needs.sums)
        totals.sums.add(group, term.magnitude, term.bit, term.negative);
    if (totals.needs.squares)
        addSquare(totals.squares, group, term);
}

GroupCounts countGroups(const KeyedRows<Host>& rows, const Groups<Host>& groups, std::uint64_t most) {
    requireFewGroups(groups.starts.size(), most);
    GroupCounts counts{rows.keys.size()};
    for (std::size_t group = 0; group < groups.starts.size(); ++group) {
        const std::size_t end = group + 1 < groups.starts.size() ? groups.starts[group + 1] : groups.rows.size();
        counts.counts.push_back(end - groups.starts[group]);
        for (const Column& key : rows.keys)
            counts.keys.push_back(primitives::keyAt(key, groups.rows[groups.starts[group]]));
    }
    return counts;
}

/// The lowest bit of any of a column's terms, and one past the highest.
std::pair<int, int> bitRangeOf(const Column& column) {
    if (!isReal(column.type()))
        return {0, 64};
    double least = HUGE_VAL;
    double greatest = 0;
    for (std::size_t row = 0; row < column.size(); ++row) {
        if (const double size = std::abs(column.number(row)); size > 0 && size < HUGE_VAL) {
            least = std::min(least, size);
            greatest = std::max(greatest, size);
        }
    }
    if (greatest == 0)
        return {0, 0};
    return {std::ilogb(least) + 1 - significandBitsOf(column.type()), std::ilogb(greatest) + 1};
}

Totals emptyTotals(const Measure<Host>& measure, std::size_t groupCount) {
    const auto& [column, needs] = measure;
    const auto [lowestBit, endBit] = bitRangeOf(column);
    return {.type = column.type(),
            .needs = needs,
            .nonFinite = std::vector<NonFiniteCounts>(groupCount),
            .sums = needs.sums ? ExactSums(groupCount, lowestBit, endBit) : ExactSums(),
            .squares = needs.squares ? ExactSums(groupCount, 2 * lowestBit, 2 * endBit) : ExactSums(),
            .extremes = std::vector<Extremes>(needs.extremes ? groupCount : 0)};
}

} // namespace

Aggregates aggregate(Host& host, const KeyedRows<Host>& rows, std::span<const Measure<Host>> measures,
                     std::uint64_t most) {
    const Groups<Host> groups = groupBy(host, rows);
    Aggregates result{countGroups(rows, groups, most)};
    for (const Measure<Host>& measure : measures) {
        Totals& totals = result.totals.emplace_back(emptyTotals(measure, result.groups.size()));
        for (std::size_t group = 0; group < result.groups.size(); ++group)
            for (const std::uint32_t row :
                 std::span(groups.rows).subspan(groups.starts[group], result.groups.counts[group]))
                addRow(totals, group, measure.column, row);
        if (measure.needs.distribution) {
            KeyedRows<Host> byValue = rows;
            byValue.keys.push_back(measure.column);
            totals.distribution = countGroups(byValue, groupBy(host, byValue), most);
        }
    }
    return result;
}

} // namespace seedbed
