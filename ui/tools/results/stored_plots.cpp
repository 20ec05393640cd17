#include "ui/tools/results/stored_plots.h"

#include "compute/base/core/text.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/pages/booklet/booklet_plots.h"
#include "ui/pages/fold/fold_drawing.h"

#include <cmath>
#include <set>

namespace seedbed::ui {
namespace {

/// Sums by a whole number, drawn as a bar for each.
class BarSums {
public:
    void add(double key, double amount) {
        if (std::isfinite(key) && std::isfinite(amount))
            m_sums[key] += amount;
    }

    PlotContent plot(const QString& along, const QString& height) const {
        PlotContent content{.x = {.title = along, .whole = true}, .y = {.title = height, .whole = true}};
        Series& bars = content.series.emplace_back();
        for (const auto& [key, sum] : m_sums)
            bars.data.push_back({{key - 0.5, key + 0.5}, sum});
        content.message = m_sums.empty() ? "There are no " + height + "." : "";
        return content;
    }

private:
    std::map<double, double> m_sums;
};

class StoredPlotter {
public:
    StoredPlotter(const StoredResult& result, std::stop_token stop) : m_result(result), m_stop(std::move(stop)) {}

    std::vector<TitledPlot> all() && {
        if (m_result.fold)
            addFold();
        if (has("cells"))
            addCells();
        if (has("particles") && m_result.metrics.has("targets"))
            addEfficiencies();
        if (has("rows"))
            addRows();
        if (has("modules"))
            addModules();
        if (has("sweep"))
            addSweep();
        return std::move(m_plots);
    }

private:
    bool has(const std::string& table) const { return m_result.tables.contains(table); }

    void forEachPair(const std::string& table, const std::string& first, const std::string& second,
                     const std::function<void(double, double)>& use) const {
        scanNumbers(*m_result.tables.at(table), {first, second}, m_stop, [&](const Table& numbers) {
            const auto firsts = numbers[first].values<double>(), seconds = numbers[second].values<double>();
            for (std::size_t row = 0; row < firsts.size(); ++row)
                use(firsts[row], seconds[row]);
        });
    }

    void addFold() {
        const FoldScene scene(m_result.fold, toQt(m_result.study[settings::foldTable]));
        for (const Plottable& value : scene.plottables()) {
            FoldStyle style{.value = value.column};
            style.viewport.width = 1200;
            style.viewport.height = 900;
            if (FoldDrawing drawing = drawFold(scene, style, std::nullopt); !drawing.title.isEmpty())
                m_plots.push_back({drawing.title, drawing.note, std::move(drawing.content)});
        }
    }

    void addCells() {
        BarSums layers, occupancy;
        forEachPair("cells", "layer", "count", [&](double layer, double count) {
            layers.add(layer, count);
            occupancy.add(count, 1);
        });
        m_plots.push_back({"Hits by layer", {}, layers.plot("layer", "hits")});
        m_plots.push_back({"Hits per cell", "occupied cells only", occupancy.plot("hits in the cell", "cells")});
        m_plots.back().content.y.logarithmic = true;
    }

    void addEfficiencies() {
        const TruthCuts cuts = truthCuts(m_result.study);
        const Performance performance{m_result.metrics,
                                      efficiencyCurves(*m_result.tables.at("particles"), cuts, m_stop)};
        const std::array lines{NamedPerformance{.performance = &performance}};
        const QString note = "shaded: outside the truth cut";
        m_plots.push_back({"Efficiency against η", note, efficiencyPlot(lines, cuts, CurveAxis::Eta)});
        m_plots.push_back({"Efficiency against pT", note, efficiencyPlot(lines, cuts, CurveAxis::Pt)});
    }

    void addRows() {
        BarSums rows;
        forEachPair("rows", "row", "count", [&](double row, double count) { rows.add(row, count); });
        m_plots.push_back({"Seeds by row", {}, rows.plot("row of the first hit", "seeds")});
    }

    void addModules() {
        std::set<std::pair<double, double>> places; // a ring of modules is one place
        forEachPair("modules", "cz", "r", [&](double z, double r) {
            if (std::isfinite(z) && std::isfinite(r))
                places.emplace(std::round(z), std::round(r));
        });
        addPoints("Module centres", {.title = "z [mm]"}, {.title = "r [mm]"}, places);
    }

    void addSweep() {
        const bool judged = std::ranges::count(m_result.tables.at("sweep")->names(), "efficiency") > 0;
        const double scale = judged ? 100 : 1;
        std::set<std::pair<double, double>> points;
        forEachPair("sweep", judged ? "fake_rate" : "time_ms", judged ? "efficiency" : "seeds",
                    [&](double x, double y) {
                        if (std::isfinite(x) && std::isfinite(y))
                            points.emplace(scale * x, scale * y);
                    });
        addPoints("Points of the sweep", {.title = judged ? "fake rate [%]" : "time [ms]"},
                  {.title = judged ? "efficiency [%]" : "seeds"}, points);
    }

    void addPoints(const QString& title, PlotAxis x, PlotAxis y, const std::set<std::pair<double, double>>& points) {
        Series series{.style = SeriesStyle::Points};
        for (const auto& [along, height] : points)
            series.data.push_back({{along, along}, height});
        if (!points.empty()) {
            const double low = points.begin()->first, high = points.rbegin()->first;
            const double margin = high > low ? (high - low) / 25 : 1;
            x.range = {low - margin, high + margin};
        }
        m_plots.push_back({title, {}, {.x = std::move(x), .y = std::move(y), .series = {series}}});
    }

    const StoredResult& m_result;
    std::stop_token m_stop;
    std::vector<TitledPlot> m_plots;
};

} // namespace

std::vector<Headline> storedHeadlines(const StoredResult& result) {
    if (result.fold)
        return FoldScene(result.fold, toQt(result.study[settings::foldTable]))
            .headlines(toQt(counted(result.events, "event")));
    std::vector<Headline> headlines{{"Events", toQt(withCommas(result.events))}};
    // Beside the tracks' there is no room for the seeds'.
    const std::vector<const Metric*> leftOut =
        metricsOf(result.metrics.has("tracks") ? jobs::booklet.ownStages() : Stages());
    for (const Measurement& measured : result.metrics.all())
        if (const Metric& metric = *measured.metric;
            metric.shown == Shown::AsHeadline && std::ranges::count(leftOut, &metric) == 0)
            headlines.push_back({toQt(metric.label), toQt(briefText(measured)),
                                 metric.kind == MetricKind::Rate ? toQt(intervalText(measured.counts)) : "",
                                 toQt(toText(measured))});
    return headlines;
}

std::vector<TitledPlot> storedPlots(const StoredResult& result, const std::stop_token& stop) {
    return StoredPlotter(result, stop).all();
}

} // namespace seedbed::ui
