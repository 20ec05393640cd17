#include "ui/kit/views/series_histograms.h"

#include <algorithm>
#include <cmath>

namespace seedbed::ui {
namespace {

bool spansBins(const Series& series) {
    const auto overlap = [](const Datum& one, const Datum& next) { return one.x.high > next.x.low; };
    const auto isBin = [](const Datum& one) { return one.x.low < one.x.high && std::isfinite(one.x.high - one.x.low); };
    return !series.data.empty() && std::ranges::all_of(series.data, isBin) &&
           std::ranges::adjacent_find(series.data, overlap) == series.data.end();
}

Histogram histogramOfSeries(const Series& series, const PlotContent& content) {
    const bool estimates = series.style == SeriesStyle::Points;
    const BinContent plain = content.y.whole ? BinContent::Count : BinContent::Real;
    Histogram histogram{.name = (content.y.title + (series.name.isEmpty() ? "" : ", " + series.name)).toStdString(),
                        .content = estimates ? BinContent::Estimate : plain};
    HistogramAxis::Edges edges{series.data.front().x.low};
    const auto addBin = [&](double high, double value, const std::optional<Interval>& error) {
        edges.push_back(high);
        histogram.values.push_back(value);
        histogram.variances.push_back(error ? std::pow((error->high - error->low) / 2, 2) : NAN);
    };
    for (const Datum& datum : series.data) {
        if (datum.x.low > edges.back())
            addBin(datum.x.low, estimates ? NAN : 0, {});
        addBin(datum.x.high, datum.y, datum.error);
    }
    histogram.axes = {{.label = content.x.title.toStdString(), .bins = edges}};
    return histogram;
}

} // namespace

std::vector<Histogram> seriesHistograms(const PlotContent& content) {
    std::vector<Histogram> histograms;
    for (const Series& series : content.series) {
        if (!spansBins(series))
            continue;
        Histogram histogram = histogramOfSeries(series, content);
        if (std::ranges::count(histograms, histogram.name, &Histogram::name) > 0)
            histogram.name += ", " + std::to_string(histograms.size() + 1);
        histograms.push_back(std::move(histogram));
    }
    return histograms;
}

} // namespace seedbed::ui
