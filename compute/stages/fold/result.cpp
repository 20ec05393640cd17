#include "compute/stages/fold/result.h"

#include "compute/base/core/text.h"
#include "compute/base/expression/evaluate.h"
#include "compute/base/primitives/group_statistics.h"
#include "compute/stages/fold/automatic_bins.h"
#include "compute/stages/fold/group_values.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

namespace seedbed {
namespace {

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

using GroupValue = double (*)(const Aggregates&, const FoldValue&, std::size_t);

Column columnOfGroups(const Aggregates& aggregates, const FoldValue& value, GroupValue ofGroup) {
    std::vector<double> numbers(aggregates.groups.size());
    forEachGroup(numbers.size(), [&](std::size_t group) { numbers[group] = ofGroup(aggregates, value, group); });
    return numbers;
}

double medianOf(const Aggregates& aggregates, const FoldValue& value, std::size_t group) {
    return SortedValues(aggregates.groups, aggregates.totals[value.operand], group).median();
}

Column valueColumn(const FoldValue& value, const Aggregates& aggregates) {
    const auto totals = [&]() -> const Totals& { return aggregates.totals[value.operand]; };
    switch (value.statistic) {
    case Statistic::Count:
    case Statistic::Sum:
        return value.operandCount() == 0 ? aggregates.groups.counts : requireFit(sumColumn(totals()), value.name);
    case Statistic::Min:
        return minColumn(totals());
    case Statistic::Max:
        return maxColumn(totals());
    case Statistic::Mean:
        return columnOfGroups(aggregates, value, meanOf);
    case Statistic::Std:
        return columnOfGroups(aggregates, value, deviationOf);
    case Statistic::Median:
        return columnOfGroups(aggregates, value, medianOf);
    case Statistic::Quantile:
        return quantileColumn(aggregates.groups, totals(), value.share);
    case Statistic::CoreWidth:
        return columnOfGroups(aggregates, value, coreWidthOf);
    case Statistic::Formula:
        break;
    }
    Table terms;
    for (const FoldValue& term : value.terms)
        terms.set(term.name, valueColumn(term, aggregates).numbers());
    return evaluate(terms, *value.formula);
}

/// A formula of one statistic carries the ends of that one's bar along. How several correlate is not known.
std::vector<std::optional<Interval>> barsOfFormula(const FoldValue& value, const Aggregates& aggregates,
                                                   const Column& values) {
    if (value.terms.size() != 1 || !isReal(values.type()))
        return {};
    std::vector<double> lows(values.size()), highs(values.size());
    forEachGroup(values.size(), [&](std::size_t group) {
        const Interval bar = errorBarOf(aggregates, value.terms.front(), group).value_or(Interval{NAN, NAN});
        lows[group] = bar.low;
        highs[group] = bar.high;
    });
    const Column fromLows = evaluate({{value.terms.front().name, std::move(lows)}}, *value.formula);
    const Column fromHighs = evaluate({{value.terms.front().name, std::move(highs)}}, *value.formula);
    std::vector<std::optional<Interval>> bars(values.size());
    for (std::size_t group = 0; group < bars.size(); ++group) {
        if (std::isfinite(fromLows.number(group) + fromHighs.number(group) + values.number(group))) {
            const auto [low, high] =
                std::minmax({fromLows.number(group), values.number(group), fromHighs.number(group)});
            bars[group] = {low, high};
        }
    }
    return bars;
}

Column runningColumn(const FoldValue& value, const Aggregates& aggregates) {
    if (value.operandCount() > 0)
        return requireFit(runningSumColumn(aggregates.totals[value.operand]), value.runningName());
    std::vector<std::uint64_t> totals = aggregates.groups.counts;
    std::inclusive_scan(totals.begin(), totals.end(), totals.begin());
    return totals;
}

Table foldTableOf(const FoldPlan& plan, const Aggregates& aggregates) {
    Table table;
    addKeyColumns(table, plan, aggregates.groups);
    std::vector<std::uint64_t> starts(aggregates.groups.size());
    std::exclusive_scan(aggregates.groups.counts.begin(), aggregates.groups.counts.end(), starts.begin(),
                        std::uint64_t{0});
    table.set("start", std::move(starts));
    for (const FoldValue& value : plan.values) {
        table.set(value.name, valueColumn(value, aggregates));
        if (value.hasErrorColumn())
            table.set(value.errorName(), columnOfGroups(aggregates, value, weightedErrorOf));
    }
    for (const FoldValue& value : plan.values)
        if (plan.running && value.canRun())
            table.set(value.runningName(), runningColumn(value, aggregates));
    return table;
}

/// For a formula, the most that one of its terms skipped.
std::uint64_t skippedBy(const FoldValue& value, const Aggregates& aggregates) {
    std::uint64_t count = 0;
    if (value.operandCount() > 0)
        for (const NonFiniteCounts& group : aggregates.totals[value.operand].nonFinite)
            count += group.skipped;
    for (const FoldValue& term : value.terms)
        count = std::max(count, skippedBy(term, aggregates));
    return count;
}

} // namespace

FoldResult finishFold(FoldPlan plan, std::shared_ptr<const Aggregates> aggregates) {
    if (aggregates->groups.size() == 0)
        aggregates = std::make_shared<const Aggregates>(aggregatesOfNothing(plan));
    FoldResult fold{.plan = std::move(plan), .aggregates = aggregates, .gathered = std::move(aggregates)};
    for (std::size_t i = 0; i < fold.plan.keys.size(); ++i)
        if (fold.plan.keys[i].automatic)
            fold.aggregates = std::make_shared<const Aggregates>(settleBins(fold.plan.keys[i], i, *fold.aggregates));
    fold.table = foldTableOf(fold.plan, *fold.aggregates);
    for (const FoldValue& value : fold.plan.values)
        fold.formulaBars.push_back(barsOfFormula(value, *fold.aggregates, fold.table[value.name]));
    return fold;
}

FoldResult finishFold(FoldPlan plan, Aggregates aggregates) {
    return finishFold(std::move(plan), std::make_shared<const Aggregates>(std::move(aggregates)));
}

std::uint64_t FoldResult::rowCount() const {
    return std::reduce(aggregates->groups.counts.begin(), aggregates->groups.counts.end());
}

std::uint64_t FoldResult::skipped(std::size_t value) const {
    return skippedBy(plan.values[value], *aggregates);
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
    if (plan.values[value].statistic != Statistic::Formula)
        return errorBarOf(*aggregates, plan.values[value], group);
    return formulaBars[value].empty() ? std::nullopt : formulaBars[value][group];
}

} // namespace seedbed
