#include "compute/base/primitives/group_statistics.h"

#include "compute/base/primitives/numbers.h"

namespace seedbed {
namespace {

constexpr double noNumber = std::numeric_limits<double>::quiet_NaN();

template <class T>
std::vector<T> unranked(std::span<const KeyValue> values, ColumnType type) {
    const auto numberType = primitives::numberType(type);
    std::vector<T> numbers(values.size());
    std::ranges::transform(values, numbers.begin(), [numberType](const KeyValue& value) {
        const std::uint64_t bits = shared::bitsOfRank(numberType, value.rank);
        if constexpr (std::is_same_v<T, float>)
            return value.missing ? static_cast<float>(noNumber) : shared::as_float(bits);
        else if constexpr (std::is_same_v<T, double>)
            return value.missing ? noNumber : std::bit_cast<double>(bits);
        else
            return value.missing ? 0 : static_cast<T>(bits);
    });
    return numbers;
}

Column columnOfRanks(std::span<const KeyValue> values, const Field& field) {
    using enum ColumnType;
    const ColumnType widened = field.type == Int32 ? Int64 : field.type == UInt32 ? UInt64 : field.type;
    std::vector<std::uint8_t> marks;
    if (!isReal(field.type) && std::ranges::any_of(values, &KeyValue::missing))
        for (const KeyValue& value : values)
            marks.push_back(value.missing ? 1 : 0);
    return makeColumn(widened, field.dictionary, [&]<class T>(T) { return unranked<T>(values, field.type); })
        .withMissing(std::move(marks));
}

template <class T>
std::optional<Column> integerSums(const ExactSums& sums, std::optional<T> (ExactSums::*read)(std::size_t) const) {
    std::vector<T> values;
    for (std::size_t group = 0; group < sums.size(); ++group) {
        const std::optional<T> sum = (sums.*read)(group);
        if (!sum)
            return std::nullopt;
        values.push_back(*sum);
    }
    return values;
}

Column extremeColumn(const Totals& totals, std::uint64_t Extremes::* end) {
    std::vector<KeyValue> values;
    values.reserve(totals.extremes.size());
    for (const Extremes& extremes : totals.extremes)
        values.push_back({extremes.least > extremes.greatest, extremes.*end});
    return columnOfRanks(values, {.type = totals.type});
}

} // namespace

Column keyColumn(const GroupCounts& groups, std::size_t key, const Field& field) {
    if (groups.keyCount == 1)
        return columnOfRanks(groups.keys, field);
    std::vector<KeyValue> values(groups.size());
    for (std::size_t group = 0; group < groups.size(); ++group)
        values[group] = groups.keysOf(group)[key];
    return columnOfRanks(values, field);
}

std::optional<Column> sumColumn(const Totals& totals) {
    if (shared::isSignedNumber(primitives::numberType(totals.type)))
        return integerSums(totals.sums, &ExactSums::toSigned);
    if (!isReal(totals.type))
        return integerSums(totals.sums, &ExactSums::toUnsigned);
    std::vector<double> sums(totals.sums.size());
    forEachGroup(sums.size(), [&](std::size_t group) { sums[group] = sumOf(totals, group); });
    return sums;
}

std::optional<Column> runningSumColumn(const Totals& totals) {
    Totals running{.type = totals.type, .nonFinite = totals.nonFinite, .sums = runningTotals(totals.sums)};
    for (std::size_t group = 1; group < running.nonFinite.size(); ++group)
        running.nonFinite[group] += running.nonFinite[group - 1];
    return sumColumn(running);
}

double sumOf(const Totals& totals, std::size_t group) {
    const auto& [skipped, plus, minus] = totals.nonFinite[group];
    constexpr double infinite = std::numeric_limits<double>::infinity();
    if (plus != 0)
        return minus != 0 ? noNumber : infinite;
    return minus != 0 ? -infinite : totals.sums.toDouble(group);
}

double meanOf(const GroupCounts& groups, const Totals& totals, std::size_t group) {
    const std::uint64_t count = valueCount(groups, totals, group);
    return count == 0 ? noNumber : sumOf(totals, group) / static_cast<double>(count);
}

double deviationOf(const GroupCounts& groups, const Totals& totals, std::size_t group) {
    const std::uint64_t count = valueCount(groups, totals, group);
    const NonFiniteCounts& odd = totals.nonFinite[group];
    if (count < 2 || odd.plusInfinity != 0 || odd.minusInfinity != 0)
        return noNumber;
    return sampleDeviation(count, totals.sums, totals.squares, group);
}

Column minColumn(const Totals& totals) {
    return extremeColumn(totals, &Extremes::least);
}

Column maxColumn(const Totals& totals) {
    return extremeColumn(totals, &Extremes::greatest);
}

Column quantileColumn(const GroupCounts& groups, const Totals& totals, double share) {
    const GroupCounts& distribution = totals.distribution;
    std::vector<KeyValue> quantiles(groups.size(), {.missing = true});
    for (std::size_t group = 0, entry = 0; group < groups.size(); ++group) {
        const auto count = static_cast<double>(valueCount(groups, totals, group));
        for (std::uint64_t seen = 0; seen < groups.counts[group]; ++entry) {
            seen += distribution.counts[entry];
            // The quotient rounds as the share did when it was read, so 3 of 30 do make 0.1.
            if (quantiles[group].missing && static_cast<double>(seen) / count >= share)
                quantiles[group] = distribution.keysOf(entry).back();
        }
    }
    return columnOfRanks(quantiles, {.type = totals.type});
}

SortedValues::SortedValues(const GroupCounts& groups, const Totals& totals, std::size_t group)
    : m_totals(totals), m_size(valueCount(groups, totals, group)) {
    for (std::size_t end = totals.distribution.size(); m_firstEntry < end;) {
        const std::size_t middle = m_firstEntry + (end - m_firstEntry) / 2;
        if (std::ranges::lexicographical_compare(totals.distribution.keysOf(middle), groups.keysOf(group)))
            m_firstEntry = middle + 1;
        else
            end = middle;
    }
}

double SortedValues::firstWhere(const std::function<bool(std::uint64_t)>& isEnough) const {
    const GroupCounts& distribution = m_totals.distribution;
    for (std::uint64_t seen = 0, entry = m_firstEntry; seen < m_size; ++entry) {
        seen += distribution.counts[entry];
        if (isEnough(seen))
            return columnOfRanks(distribution.keysOf(entry).last(1), {.type = m_totals.type}).number(0);
    }
    return noNumber;
}

double SortedValues::quantile(double share) const {
    return firstWhere(
        [&](std::uint64_t seen) { return static_cast<double>(seen) / static_cast<double>(m_size) >= share; });
}

double SortedValues::median() const {
    return (firstWhere([&](std::uint64_t seen) { return 2 * seen >= m_size; }) +
            firstWhere([&](std::uint64_t seen) { return 2 * seen > m_size; })) /
           2;
}

} // namespace seedbed
