#include "compute/stages/fold/histograms.h"

#include "compute/base/core/error.h"
#include "compute/base/core/number_text.h"
#include "compute/base/primitives/group_statistics.h"
#include "compute/stages/fold/group_values.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace seedbed {
namespace {

/// A key's axis, and each group's bin on it: nothing if the group lacks this key.
struct KeyAxis {
    HistogramAxis axis;
    std::vector<std::optional<std::size_t>> binOfGroup;
};

KeyAxis binnedAxis(const KeyBins& binning, const Column& keys) {
    const auto end = [&](double edge) { return binning.ofFloats ? asTyped(static_cast<float>(edge)) : edge; };
    KeyAxis made{{.bins = EvenBins{binning.count(), end(binning.edges.front()), end(binning.edges.back()), true}}};
    if (binning.spacing != BinSpacing::Even) {
        HistogramAxis::Edges edges;
        std::ranges::transform(binning.edges, std::back_inserter(edges), end);
        made.axis = {.bins = std::move(edges), .edgesFlow = true};
    }
    for (std::size_t group = 0; group < keys.size(); ++group)
        made.binOfGroup.push_back(keys.isMissing(group) ? std::nullopt
                                                        : std::optional<std::size_t>(keys.number(group) + 1));
    return made;
}

/// Python's integer categories have 32 bits, so larger ids become text, and stay exact.
KeyAxis categoryAxis(const GroupCounts& groups, std::size_t key, const Column& keys) {
    std::map<KeyValue, std::size_t> bins;
    for (std::size_t group = 0; group < groups.size(); ++group)
        if (!keys.isMissing(group))
            bins.emplace(groups.keysOf(group)[key], group);
    HistogramAxis::Numbers numbers;
    HistogramAxis::Words words;
    for (auto& [value, groupThenBin] : bins) {
        const std::size_t group = std::exchange(groupThenBin, words.size());
        words.push_back(keys.toText(group));
        if (keys.type() != ColumnType::Text && std::abs(keys.number(group)) <= INT32_MAX)
            numbers.push_back(static_cast<std::int32_t>(keys.number(group)));
    }
    KeyAxis made;
    if (numbers.size() == words.size())
        made.axis.bins = std::move(numbers);
    else
        made.axis.bins = std::move(words);
    for (std::size_t group = 0; group < groups.size(); ++group)
        made.binOfGroup.push_back(keys.isMissing(group) ? std::nullopt
                                                        : std::optional(bins.at(groups.keysOf(group)[key])));
    return made;
}

/// The histogram's axes, and each group's place among all its bins.
struct FoldBinning {
    std::vector<HistogramAxis> axes;
    std::vector<std::optional<std::size_t>> places;
};

FoldBinning binningOf(const FoldResult& fold) {
    FoldBinning binning{.places = std::vector<std::optional<std::size_t>>(fold.groupCount(), 0)};
    for (std::size_t i = 0; i < fold.plan.keys.size(); ++i) {
        const FoldKey& key = fold.plan.keys[i];
        const Column& keys = fold.table[key.name];
        auto [axis, bins] =
            key.binning ? binnedAxis(*key.binning, keys) : categoryAxis(fold.aggregates->groups, i, keys);
        axis.label = key.expression.field().name;
        axis.name = std::ranges::count(binning.axes, axis.label, &HistogramAxis::name) > 0 ? key.name : axis.label;
        for (std::size_t group = 0; auto& place : binning.places) {
            const std::optional<std::size_t> bin = bins[group++];
            place = place && bin ? std::optional(*place * axis.size() + *bin) : std::nullopt;
        }
        binning.axes.push_back(std::move(axis));
    }
    return binning;
}

void putMean(const FoldResult& fold, const FoldValue& value, std::size_t group, std::size_t place, Histogram& into) {
    const Totals& totals = fold.aggregates->totals[value.operand];
    const auto count = static_cast<double>(valueCount(fold.aggregates->groups, totals, group));
    const double mean = into.values[place] = count > 0 ? meanOf(*fold.aggregates, value, group) : 0;
    into.counts[place] = count;
    if (count > 1)
        into.variances[place] = totals.type == ColumnType::Flag
                                    ? mean * (1 - mean) * count / (count - 1)
                                    : std::pow(deviationOf(*fold.aggregates, value, group), 2);
}

Histogram histogramOfValue(const FoldResult& fold, const FoldValue& value, const FoldBinning& binning) {
    const bool isMean = value.statistic == Statistic::Mean && !value.isWeighted;
    const BinContent plain = value.statistic == Statistic::Count ? BinContent::Count : BinContent::Real;
    Histogram histogram{value.name, binning.axes, isMean ? BinContent::Mean : plain};
    // An empty bin counts and sums to 0, and a mean says by its count that it is empty. It has no other statistic.
    histogram.values.assign(binCount(binning.axes), value.canRun() || isMean ? 0 : NAN);
    if (isMean)
        histogram.counts = histogram.variances = histogram.values;
    if (value.hasErrorColumn()) {
        histogram.content = BinContent::Estimate;
        histogram.variances = histogram.values;
    }
    const Column& values = fold.table[value.name];
    for (std::size_t group = 0; group < fold.groupCount(); ++group) {
        const std::optional<std::size_t> place = binning.places[group];
        if (!place)
            histogram.rowsWithoutKey += fold.aggregates->groups.counts[group];
        else if (isMean)
            putMean(fold, value, group, *place, histogram);
        else
            histogram.values[*place] = values.number(group);
        if (place && value.hasErrorColumn())
            histogram.variances[*place] = std::pow(fold.table[value.errorName()].number(group), 2);
    }
    return histogram;
}

} // namespace

std::vector<Histogram> histogramsOf(const FoldResult& fold) {
    if (fold.plan.keys.empty())
        throw InputError("A fold without keys is no histogram", "Set fold.by to a key such as bin(eta, 80, -4, 4)");
    const FoldBinning binning = binningOf(fold);
    std::vector<Histogram> histograms;
    histograms.reserve(fold.plan.values.size());
    for (const FoldValue& value : fold.plan.values)
        histograms.push_back(histogramOfValue(fold, value, binning));
    return histograms;
}

} // namespace seedbed
