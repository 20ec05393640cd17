#include "ui/tools/results/result_plots.h"

#include "compute/base/core/text.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/truth/settings.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/pages/booklet/booklet_plots.h"
#include "ui/pages/fold/fold_drawing.h"
#include "ui/pages/fold/fold_scene.h"
#include "ui/studies/study_words.h"

#include <cmath>
#include <set>

namespace seedbed::ui {
namespace {

/// Sums by the nearest multiple of a step, drawn as a bar for each.
class BarSums {
public:
    explicit BarSums(double step = 1) : m_step(step) {}

    void add(double key, double amount) {
        if (std::isfinite(key) && std::isfinite(amount))
            m_sums[std::round(key / m_step)] += amount;
    }

    PlotContent plot(const QString& along, const QString& height) const {
        PlotContent content{.x = {.title = along, .whole = m_step == 1}, .y = {.title = height, .whole = true}};
        Series& bars = content.series.emplace_back();
        for (const auto& [key, sum] : m_sums)
            bars.data.push_back({{(key - 0.5) * m_step, (key + 0.5) * m_step}, sum});
        content.message = m_sums.empty() ? "There are no " + height + "." : "";
        return content;
    }

private:
    double m_step;
    std::map<double, double> m_sums;
};

class ResultPlotter {
public:
    ResultPlotter(const ResultContents& result, std::stop_token stop) : m_result(result), m_stop(std::move(stop)) {}

    std::vector<TitledPlot> all() && {
        if (m_result.fold)
            addFold();
        if (has("cells"))
            addCells();
        if (has("particles") && m_result.metrics.has("targets"))
            addEfficiencies();
        if (has("tracks"))
            addTracks();
        if (has("rows"))
            addRows();
        if (has("modules"))
            addModules();
        if (has("sweep"))
            addSweep();
        for (TitledPlot& plot : m_plots)
            plot.content.sample.prepend(toQt(sampleLine(m_result.study, m_result.source)));
        return std::move(m_plots);
    }

private:
    bool has(const std::string& table) const { return m_result.tables.contains(table); }

    /// Null if it is held in memory.
    const StoredTable* onDisk(const std::string& table) const {
        const auto* stored = std::get_if<std::shared_ptr<const StoredTable>>(&m_result.tables.at(table));
        return stored ? stored->get() : nullptr;
    }
    const Table& inMemory(const std::string& table) const { return std::get<Table>(m_result.tables.at(table)); }

    void forEachPair(const std::string& table, const std::string& first, const std::string& second,
                     const std::function<void(double, double)>& use) const {
        const auto useRows = [&](const Table& rows) {
            const Column &firsts = rows[first], &seconds = rows[second];
            for (std::size_t row = 0; row < rows.rowCount(); ++row)
                use(firsts.number(row), seconds.number(row));
        };
        if (const StoredTable* stored = onDisk(table))
            scanNumbers(*stored, {first, second}, m_stop, useRows);
        else
            useRows(inMemory(table));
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
        const StoredTable* stored = onDisk("particles");
        const Performance performance{m_result.metrics, stored ? efficiencyCurves(*stored, cuts, m_stop)
                                                               : efficiencyCurves(inMemory("particles"), cuts)};
        const std::array lines{NamedPerformance{.performance = &performance}};
        for (const auto& [title, axis] :
             {std::pair("Efficiency against η", CurveAxis::Eta), {"Efficiency against pT", CurveAxis::Pt}}) {
            PlotContent content = efficiencyPlot(lines, cuts, axis);
            if (!m_result.truthCoverage.empty())
                content.sample += toQt(" · truth " + m_result.truthCoverage);
            if (!m_result.truthCuts.empty())
                content.sample += toQt(" · targets: " + m_result.truthCuts);
            m_plots.push_back({title, {}, std::move(content)});
        }
    }

    void addTracks() {
        constexpr double etaStep = 0.2;
        BarSums byEta(etaStep), byLayers;
        forEachPair("tracks", "eta", "layers", [&](double eta, double layers) {
            byEta.add(eta, 1);
            byLayers.add(layers, 1);
        });
        m_plots.push_back({"Tracks against η", {}, byEta.plot("fitted η", "tracks")});
        m_plots.push_back({"Layers per track", {}, byLayers.plot("layers with a hit", "tracks")});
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
        const bool judged = std::ranges::count(onDisk("sweep")->names(), "efficiency") > 0;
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

    const ResultContents& m_result;
    std::stop_token m_stop;
    std::vector<TitledPlot> m_plots;
};

} // namespace

ResultContents::ResultContents(const Result& result)
    : study(result.study),
      events(result.summary.events),
      metrics(result.summary.metrics),
      tables(result.tables.begin(), result.tables.end()),
      fold(result.fold ? std::make_shared<const FoldResult>(*result.fold) : nullptr),
      warnings(result.summary.warnings),
      truthCuts(result.summary.truthCuts),
      truthCoverage(result.summary.truthCoverage),
      source(counted(events, "event")) {
    tables.insert(result.stored.begin(), result.stored.end());
}

ResultContents::ResultContents(const StoredResult& result)
    : study(result.study),
      events(result.events),
      metrics(result.metrics),
      tables(result.tables.begin(), result.tables.end()),
      fold(result.fold),
      warnings(result.warnings),
      truthCuts(result.truthCuts),
      truthCoverage(result.truthCoverage),
      source("the result in " + result.folder.filename().string()) {}

std::vector<Headline> resultHeadlines(const ResultContents& result) {
    if (result.fold)
        return FoldScene(result.fold, toQt(result.study[settings::foldTable]))
            .headlines(toQt(counted(result.events, "event")));
    std::vector<Headline> headlines{{"Events", toQt(withCommas(result.events))}};
    // Beside the tracks' there is no room for the seeds'.
    const std::vector<const Metric*> leftOut =
        metricsOf(result.metrics.has("tracks") ? jobs::booklet.ownStages() : Stages());
    std::vector<Measurement> all = result.metrics.all();
    std::ranges::stable_partition(all, &Metric::isQuotient, &Measurement::metric); // as on the pages
    for (const Measurement& measured : all)
        if (const Metric& metric = *measured.metric;
            metric.shown == Shown::AsHeadline && std::ranges::count(leftOut, &metric) == 0)
            headlines.push_back({toQt(metric.label), toQt(briefText(measured)),
                                 metric.kind == MetricKind::Rate ? toQt(intervalText(measured.counts)) : "",
                                 toQt(toText(measured))});
    return headlines;
}

std::vector<TitledPlot> resultPlots(const ResultContents& result, const std::stop_token& stop) {
    return ResultPlotter(result, stop).all();
}

} // namespace seedbed::ui
