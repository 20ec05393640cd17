#include "ui/kit/views/binning.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

namespace seedbed::ui {
namespace {

double halfErrorOf(const Datum& datum) {
    return datum.error ? (datum.error->high - datum.error->low) / 2 : 0;
}

Datum mergedDatum(Interval bin, std::span<const Datum> parts, Rate sum) {
    for (const Datum& part : parts.subspan(1))
        sum = {sum.part + std::get<Rate>(part.source).part, sum.whole + std::get<Rate>(part.source).whole};
    return datumOf(bin, sum);
}

Datum mergedDatum(Interval bin, std::span<const Datum> parts, BinSpread sum) {
    for (const Datum& part : parts.subspan(1))
        sum.values.add(std::get<BinSpread>(part.source).values);
    return datumOf(bin, std::move(sum));
}

Datum mergedDatum(Interval bin, std::span<const Datum> parts, BinSum /*first*/) {
    Datum sum{.x = bin, .source = BinSum()};
    double error = 0;
    for (const Datum& part : parts) {
        sum.y += part.y;
        error = std::hypot(error, halfErrorOf(part));
    }
    if (parts.front().error)
        sum.error = Interval{sum.y - error, sum.y + error};
    return sum;
}

Datum mergedDatum(Interval bin, std::span<const Datum> parts, BinMean /*first*/) {
    double count = 0, sum = 0, squares = 0;
    for (const Datum& part : parts) {
        const auto own = static_cast<double>(std::get<BinMean>(part.source).count);
        count += own;
        sum += own * part.y;
        squares += own * (part.y * part.y + (own - 1) * std::pow(halfErrorOf(part), 2));
    }
    const double mean = sum / count;
    const double error = count > 1 ? std::sqrt(std::max(squares / count - mean * mean, 0.0) / (count - 1)) : 0;
    return {bin, mean, Interval{mean - error, mean + error}, {}, BinMean{static_cast<std::uint64_t>(count)}};
}

Datum mergedDatum(Interval bin, std::span<const Datum> /*parts*/, std::monostate /*first*/) {
    return {bin, NAN};
}

std::size_t nearestIndex(std::span<const double> edges, double value) {
    return std::ranges::min_element(edges, {}, [value](double edge) { return std::abs(edge - value); }) - edges.begin();
}

} // namespace

Datum datumOf(Interval bin, Rate rate) {
    const auto [low, high] = clopperPearson(rate.part, rate.whole);
    return {bin, 100 * *rate.value(), Interval{100 * low, 100 * high}, {}, rate};
}

Datum datumOf(Interval bin, BinSpread spread) {
    const Distribution& values = spread.values;
    if (values.count() < leastValuesInSpread)
        return {.x = bin, .y = NAN, .source = std::move(spread)};
    const double width = spread.scale * values.width();
    const double value = spread.isMedian ? spread.scale * values.median() : width;
    const double medianToMean = std::sqrt(std::numbers::pi / 2); // of their errors, for a Gaussian
    const double error = (spread.isMedian ? medianToMean : 1) * width / std::sqrt(static_cast<double>(values.count()));
    return {bin, value, Interval{value - error, value + error}, {}, std::move(spread)};
}

std::vector<const Datum*> telling(std::span<const Series> series, std::optional<Interval> within) {
    constexpr std::uint64_t leastEntries = 20;
    std::vector<const Datum*> all, filled;
    for (const Series& some : series) {
        for (const Datum& datum : some.data) {
            if (within && (datum.x.high <= within->low || datum.x.low >= within->high))
                continue;
            const auto* rate = std::get_if<Rate>(&datum.source);
            const auto* spread = std::get_if<BinSpread>(&datum.source);
            all.push_back(&datum);
            if ((rate ? rate->whole : spread ? spread->values.count() : leastEntries) >= leastEntries)
                filled.push_back(&datum);
        }
    }
    return filled.empty() ? all : filled;
}

bool canRebin(const PlotContent& content) {
    const auto hasSource = [](const Datum& datum) { return !std::holds_alternative<std::monostate>(datum.source); };
    return std::ranges::all_of(content.series,
                               [&](const Series& series) { return std::ranges::all_of(series.data, hasSource); }) &&
           binEdges(content).size() > 2;
}

std::vector<double> binEdges(const PlotContent& content) {
    std::set<double> edges;
    for (const Series& series : content.series)
        for (const Datum& datum : series.data)
            edges.insert({datum.x.low, datum.x.high});
    return {edges.begin(), edges.end()};
}

std::vector<double> mergedEdges(const PlotContent& content, std::size_t count) {
    const std::vector<double> edges = binEdges(content);
    std::set<double> kept{edges.front(), edges.back()};
    // Counting starts at 0 if the axis spans it, so that the bins are symmetric, and else at a cut.
    const bool spansZero = edges.front() < 0 && edges.back() > 0;
    std::size_t start = spansZero ? nearestIndex(edges, 0) : 0;
    for (const Band& band : content.bands) {
        for (const double end : {band.x.low, band.x.high}) {
            if (end <= edges.front() || end >= edges.back())
                continue;
            kept.insert(edges[nearestIndex(edges, end)]);
            start = spansZero ? start : nearestIndex(edges, end);
        }
    }
    for (std::size_t i = start % count; i < edges.size(); i += count)
        kept.insert(edges[i]);
    return {kept.begin(), kept.end()};
}

std::vector<double> nearestEdges(const PlotContent& content, std::span<const double> wanted) {
    const std::vector<double> edges = binEdges(content);
    std::set<double> kept;
    for (const double edge : wanted)
        kept.insert(edges[nearestIndex(edges, edge)]);
    return {kept.begin(), kept.end()};
}

PlotContent rebinned(PlotContent content, std::span<const double> edges) {
    for (Series& series : content.series) {
        std::vector<Datum> merged;
        for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
            const Interval bin{edges[i], edges[i + 1]};
            const auto first =
                std::ranges::find_if(series.data, [&](const Datum& one) { return one.x.low >= bin.low; });
            const std::span<const Datum> parts(
                first, std::find_if(first, series.data.end(), [&](const Datum& one) { return one.x.high > bin.high; }));
            if (!parts.empty())
                merged.push_back(
                    std::visit([&](const auto& source) { return mergedDatum(bin, parts, source); }, first->source));
        }
        series.data = std::move(merged);
    }
    return content;
}

} // namespace seedbed::ui
