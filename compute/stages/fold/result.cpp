#include "compute/stages/fold/result.h"

#include "compute/base/core/text.h"
#include "compute/base/primitives/group_statistics.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

namespace seedbed {
namespace {

/// The mean of a group's unit vectors.
struct Resultant {
    double x = 0;
    double y = 0;

    double squaredLength() const { return x * x + y * y; }
    /// Angles that balance, such as 0 and π, leave only the rounding of their floats.
    bool hasDirection() const { return squaredLength() > 1e-12; }
};

Resultant resultantOf(const Aggregates& aggregates, const FoldValue& value, std::size_t group) {
    return {meanOf(aggregates.groups, aggregates.totals[value.operand], group),
            meanOf(aggregates.groups, aggregates.totals[value.operand + 1], group)};
}

/// What no rows give: no groups, or without keys one empty group.
Aggregates aggregatesOfNothing(const FoldPlan& plan) {
    const std::size_t count = plan.keys.empty() ? 1 : 0;
    Aggregates nothing{{.keyCount = plan.keys.size(), .counts = std::vector<std::uint64_t>(count)}};
    for (const Expression& operand : plan.operands)
        nothing.totals.push_back({.type = operand.field().type,
                                  .nonFinite = std::vector<NonFiniteCounts>(count),
                                  .sums = ExactSums(count, 0, 0),
                                  .extremes = std::vector<Extremes>(count)});
    return nothing;
}

void addBinColumns(Table& table, const FoldKey& key, const KeyBins& binning, const Column& keys) {
    const auto count = static_cast<std::int64_t>(binning.count());
    const auto edge = [&](std::int64_t i) { return i < 0 ? -HUGE_VAL : i > count ? HUGE_VAL : binning.edges[i]; };
    std::vector<std::int32_t> bins;
    std::vector<std::uint8_t> marks;
    std::vector<double> lows;
    std::vector<double> highs;
    for (const std::int64_t bin : keys.values<std::int64_t>()) {
        const bool missing = bin > count;
        bins.push_back(missing ? 0 : static_cast<std::int32_t>(bin));
        marks.push_back(missing ? 1 : 0);
        lows.push_back(missing ? NAN : edge(bin));
        highs.push_back(missing ? NAN : edge(bin + 1));
    }
    if (std::ranges::count(marks, 1) == 0)
        marks.clear();
    table.set(key.name, Column(std::move(bins)).withMissing(std::move(marks)));
    for (const auto& [name, edges] : {std::pair(key.lowName(), &lows), std::pair(key.highName(), &highs)})
        table.set(name,
                  binning.ofFloats ? Column(std::vector<float>(edges->begin(), edges->end())) : std::move(*edges));
}

void addKeyColumns(Table& table, const FoldPlan& plan, const GroupCounts& groups) {
    for (std::size_t i = 0; i < plan.keys.size(); ++i) {
        const FoldKey& key = plan.keys[i];
        if (key.binning)
            addBinColumns(table, key, *key.binning, keyColumn(groups, i, {.type = ColumnType::Int32}));
        else
            table.set(key.name, keyColumn(groups, i, key.expression.field()));
    }
}

Column requireFit(std::optional<Column> sums, std::string_view name) {
    if (!sums)
        throw InputError(fmt::format("{} overflows 64 bits", name), "Multiply by 1.0 to sum reals, or take the mean");
    return *std::move(sums);
}

Column valueColumn(const FoldValue& value, const Aggregates& aggregates) {
    const GroupCounts& groups = aggregates.groups;
    if (value.statistic == Statistic::Count)
        return groups.counts;
    const Totals& totals = aggregates.totals[value.operand];
    if (value.statistic == Statistic::Sum)
        return requireFit(sumColumn(totals), value.name);
    if (value.statistic == Statistic::Min || value.statistic == Statistic::Max)
        return value.statistic == Statistic::Min ? minColumn(totals) : maxColumn(totals);
    if (value.statistic == Statistic::Quantile)
        return quantileColumn(groups, totals, value.share);
    std::vector<double> numbers(groups.size());
    forEachGroup(groups.size(), [&](std::size_t group) {
        numbers[group] = value.statistic == Statistic::Mean ? meanOf(aggregates, value, group)
                                                            : deviationOf(aggregates, value, group);
    });
    return numbers;
}

Column runningColumn(const FoldValue& value, const Aggregates& aggregates) {
    if (value.statistic == Statistic::Sum)
        return requireFit(runningSumColumn(aggregates.totals[value.operand]), value.runningName());
    std::vector<std::uint64_t> totals = aggregates.groups.counts;
    std::inclusive_scan(totals.begin(), totals.end(), totals.begin());
    return totals;
}

} // namespace

double meanOf(const Aggregates& aggregates, const FoldValue& value, std::size_t group) {
    if (!value.onCircle)
        return meanOf(aggregates.groups, aggregates.totals[value.operand], group);
    const Resultant mean = resultantOf(aggregates, value, group);
    return mean.hasDirection() ? std::atan2(mean.y, mean.x) : NAN;
}

double deviationOf(const Aggregates& aggregates, const FoldValue& value, std::size_t group) {
    const auto& [groups, totals] = aggregates;
    const double first = deviationOf(groups, totals[value.operand], group);
    if (!value.onCircle || std::isnan(first))
        return first;
    const Resultant mean = resultantOf(aggregates, value, group);
    if (!mean.hasDirection())
        return NAN;
    // √(−ln R²), for a resultant of length R. Where R is near 1, the variance of the vectors gives 1 − R² in full.
    const auto count = static_cast<double>(valueCount(groups, totals[value.operand], group));
    const double second = deviationOf(groups, totals[value.operand + 1], group);
    const double variance = (first * first + second * second) * (count - 1) / count;
    const double logarithm = variance < 0.5 ? std::log1p(-variance) : std::log(mean.squaredLength());
    return std::sqrt(-logarithm * count / (count - 1));
}

FoldResult finishFold(FoldPlan plan, std::shared_ptr<const Aggregates> aggregates) {
    if (aggregates->groups.size() == 0)
        aggregates = std::make_shared<const Aggregates>(aggregatesOfNothing(plan));
    Table table;
    addKeyColumns(table, plan, aggregates->groups);
    std::vector<std::uint64_t> starts(aggregates->groups.size());
    std::exclusive_scan(aggregates->groups.counts.begin(), aggregates->groups.counts.end(), starts.begin(),
                        std::uint64_t{0});
    table.set("start", std::move(starts));
    for (const FoldValue& value : plan.values)
        table.set(value.name, valueColumn(value, *aggregates));
    for (const FoldValue& value : plan.values)
        if (plan.running && value.canRun())
            table.set(value.runningName(), runningColumn(value, *aggregates));
    return {std::move(plan), std::move(aggregates), std::move(table)};
}

FoldResult finishFold(FoldPlan plan, Aggregates aggregates) {
    return finishFold(std::move(plan), std::make_shared<const Aggregates>(std::move(aggregates)));
}

std::uint64_t FoldResult::rowCount() const {
    return std::reduce(aggregates->groups.counts.begin(), aggregates->groups.counts.end());
}

std::uint64_t FoldResult::skipped(std::size_t value) const {
    NonFiniteCounts all;
    if (plan.values[value].statistic != Statistic::Count)
        for (const NonFiniteCounts& group : aggregates->totals[plan.values[value].operand].nonFinite)
            all += group;
    return all.skipped;
}

std::vector<std::string> FoldResult::warnings() const {
    std::vector<std::string> found;
    for (const FoldKey& key : plan.keys) {
        const Column& column = table[key.name];
        std::uint64_t rows = 0;
        for (std::size_t group = 0; group < groupCount(); ++group)
            rows += column.isMissing(group) ? aggregates->groups.counts[group] : 0;
        if (rows > 0)
            found.push_back(
                fmt::format("{} is NaN or missing in {}, grouped under an empty key.", key.name, counted(rows, "row")));
    }
    for (std::size_t value = 0; value < plan.values.size(); ++value)
        if (const std::uint64_t count = skipped(value); count > 0)
            found.push_back(
                fmt::format("{} skipped {}.", plan.values[value].name, counted(count, "NaN or missing value")));
    return found;
}

std::optional<Interval> FoldResult::errorBar(std::size_t value, std::size_t group) const {
    const GroupCounts& groups = aggregates->groups;
    const auto around = [](double centre, double error) {
        return std::isfinite(error) ? std::optional(Interval{centre - error, centre + error}) : std::nullopt;
    };
    if (plan.values[value].statistic == Statistic::Count)
        return around(static_cast<double>(groups.counts[group]), std::sqrt(groups.counts[group]));
    if (plan.values[value].statistic != Statistic::Mean)
        return std::nullopt;
    const Totals& totals = aggregates->totals[plan.values[value].operand];
    const std::uint64_t count = valueCount(groups, totals, group);
    if (totals.type == ColumnType::Flag && count > 0)
        return clopperPearson(totals.sums.toUnsigned(group).value_or(0), count);
    return around(meanOf(*aggregates, plan.values[value], group),
                  deviationOf(*aggregates, plan.values[value], group) / std::sqrt(count));
}

} // namespace seedbed
