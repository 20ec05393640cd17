#include "compute/input/tables/uhi.h"

#include "compute/base/core/error.h"
#include "compute/base/core/machine.h"
#include "compute/base/core/text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <array>
#include <cmath>

namespace seedbed {
namespace {

using UhiJson = nlohmann::ordered_json;

/// A user's text need not be valid UTF-8.
std::string dumped(const UhiJson& json) {
    return json.dump(-1, ' ', false, UhiJson::error_handler_t::replace);
}

UhiJson describeBins(const EvenBins& bins) {
    return {{"type", "regular"},      {"lower", bins.low},     {"upper", bins.high}, {"bins", bins.count},
            {"underflow", bins.flow}, {"overflow", bins.flow}, {"circular", false}};
}

UhiJson describeBins(const HistogramAxis::Edges& edges) {
    return {{"type", "variable"}, {"edges", edges}, {"underflow", false}, {"overflow", false}, {"circular", false}};
}

UhiJson describeBins(const HistogramAxis::Numbers& numbers) {
    return {{"type", "category_int"}, {"categories", numbers}, {"flow", false}};
}

UhiJson describeBins(const HistogramAxis::Words& words) {
    return {{"type", "category_str"}, {"categories", words}, {"flow", false}};
}

UhiJson describeAllButStorage(const Histogram& histogram) {
    UhiJson json{{"uhi_schema", 1},
                 {"writer_info", {{"seedbed", {{"version", version()}}}}},
                 {"metadata", {{"name", histogram.name}, {"label", histogram.name}}}};
    if (histogram.rowsWithoutKey > 0)
        json["metadata"]["rows_without_key"] = histogram.rowsWithoutKey;
    for (const HistogramAxis& axis : histogram.axes) {
        json["axes"].push_back(std::visit([](const auto& bins) { return describeBins(bins); }, axis.bins));
        if (axis.edgesFlow)
            json["axes"].back().update({{"underflow", true}, {"overflow", true}});
        json["axes"].back()["metadata"] = {{"name", axis.name}, {"label", axis.label}};
    }
    return json;
}

/// JSON has no word for what is not finite. These are Python's, which its UHI writers use too.
std::string spelledForPython(double number, bool integer) {
    if (!std::isfinite(number))
        return std::isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity";
    return integer ? fmt::format("{:.0f}", number) : dumped(number);
}

/// As lists within lists, one level for each axis.
void printBins(std::span<const double> numbers, std::span<const HistogramAxis> axes, bool integer,
               const ByteSink& write) {
    if (axes.empty())
        return write(spelledForPython(numbers.front(), integer));
    const std::size_t count = axes.front().size();
    write("[");
    for (std::size_t bin = 0; bin < count; ++bin) {
        write(bin > 0 ? "," : "");
        printBins(numbers.subspan(bin * (numbers.size() / count), numbers.size() / count), axes.subspan(1), integer,
                  write);
    }
    write("]");
}

void printHistogram(const Histogram& histogram, const ByteSink& write) {
    constexpr std::array storages{"int", "double", "weighted", "mean"};
    std::string head = dumped(describeAllButStorage(histogram));
    head.pop_back();
    write(fmt::format("{}: {},\n  \"storage\":{{\"type\":\"{}\"", dumped(histogram.name), head,
                      storages.at(static_cast<std::size_t>(histogram.content))));
    const auto printArray = [&](std::string_view name, std::span<const double> numbers) {
        write(fmt::format(",\n  \"{}\":", name));
        printBins(numbers, histogram.axes, histogram.content == BinContent::Count, write);
    };
    printArray("values", histogram.values);
    if (histogram.content >= BinContent::Estimate)
        printArray("variances", histogram.variances);
    if (histogram.content == BinContent::Mean)
        printArray("counts", histogram.counts);
    write("}}");
}

} // namespace

std::size_t HistogramAxis::size() const {
    return std::visit(
        [this]<class Kind>(const Kind& kind) -> std::size_t {
            if constexpr (std::is_same_v<Kind, EvenBins>)
                return kind.count + (kind.flow ? 2 : 0);
            else
                return kind.size() + (edgesFlow ? 2 : 0) - (std::is_same_v<Kind, Edges> ? 1 : 0);
        },
        bins);
}

std::size_t binCount(std::span<const HistogramAxis> axes) {
    double count = 1;
    for (const HistogramAxis& axis : axes)
        count *= static_cast<double>(axis.size());
    if (count > mostHistogramBins)
        throw InputError(fmt::format("A histogram may have {} bins, and this one would have {:.3g}",
                                     withCommas(mostHistogramBins), count),
                         "Use fewer bins or keys, or save the table as CSV");
    return static_cast<std::size_t>(count);
}

void printUhi(std::span<const Histogram> histograms, const ByteSink& write) {
    write("{");
    for (const Histogram& histogram : histograms) {
        write(&histogram == histograms.data() ? "\n" : ",\n");
        printHistogram(histogram, write);
    }
    write("\n}\n");
}

} // namespace seedbed
