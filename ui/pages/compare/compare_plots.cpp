#include "ui/pages/compare/compare_plots.h"

#include "compute/analysis/explain/loss.h"
#include "compute/base/core/mapped.h"
#include "compute/base/core/text.h"
#include "compute/stages/outside/settings.h"
#include "compute/stages/tracks/following_stage.h"
#include "compute/stages/truth/settings.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/pages/common/efficiency_plot.h"
#include "ui/pages/common/metric_headlines.h"
#include "ui/pages/common/resolution_words.h"
#include "ui/studies/study_words.h"

#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace seedbed::ui {
namespace {

using DataOfResult = std::function<std::vector<Datum>(const LinedUpResult&)>;

std::vector<Datum> shareData(const std::vector<CurvePoint>& curve, const QString& name) {
    return mapped(curve, [&](const CurvePoint& point) {
        return rateDatum({point.low, point.high}, point.efficiency, name, CurveAxis::Eta);
    });
}

PlotContent plotAgainstEta(const Lineup& lineup, const QString& quantity, const DataOfResult& dataOf) {
    PlotContent content{.x = curveAxis(CurveAxis::Eta, lineup.cuts.momentaAreEstimates ? "estimated" : "true"),
                        .bands = bandsBeyondCut(lineup.cuts, CurveAxis::Eta)};
    double highest = 0;
    for (const LinedUpResult& result : lineup.results) {
        Series series{result.name, SeriesStyle::Points, result.ink, dataOf(result)};
        for (const Datum& datum : series.data)
            highest = std::max(highest, datum.error->high);
        if (!series.data.empty())
            content.series.push_back(std::move(series));
    }
    if (highest == 0)
        return {.message = "Nothing to count."};
    content.y = {quantity, Interval{-0.03 * highest, 1.08 * highest}};
    return overRatios(std::move(content), lineup);
}

/// A scenario may have the name of the first column, or be called "current".
void addColumn(Table& table, const QString& name, Column column) {
    std::string heading = name.toStdString();
    while (table.find(heading))
        heading += "′";
    table.set(heading, std::move(column));
}

/// As many as it takes for one count to show.
int decimalsOfPercent(Rate rate) {
    return rate.whole <= 1000 ? 1 : static_cast<int>(std::ceil(std::log10(rate.whole))) - 2;
}

/// A result that could not be judged on the present targets keeps its own.
bool differInTargets(const Comparison& comparison) {
    return std::ranges::any_of(comparison.settings, [](const SettingChange& change) {
        return findSetting(change.key).stage == stages::truth;
    });
}

void addChange(Headline& headline, const MetricChange& change, bool haveOtherTargets) {
    const auto& [before, now] = change;
    const Metric& metric = change.metric();
    headline.help += "\nIn the reference: " + toQt(toText(Measurement{before.metric, before.counts})) + ".";
    const std::string wideBefore = wideRangeText(before.range), wideNow = wideRangeText(now.range);
    if (haveOtherTargets && dependsOnTargets(metric)) {
        headline.change = "other targets";
    } else if (!wideBefore.empty() || !wideNow.empty()) { // a difference between wide ranges means little
        headline.change =
            wideBefore == wideNow ? "same" : "against " + toQt(wideBefore.empty() ? briefText(before) : wideBefore);
    } else if (metric.kind == MetricKind::Rate) {
        // It may need more digits than the value has, so it is rounded by itself.
        const double rise = 100 * (now.value() - before.value());
        headline.setChange(0, rise, std::abs(rise) < 1 ? decimalsOfPercent(now.counts) : 1, metric.better);
    } else {
        const auto decimalsOf = [](const Measurement& one) {
            return static_cast<int>(toQt(briefText(one)).section('.', 1).size());
        };
        headline.setChange(before.value(), now.value(), std::max(decimalsOf(before), decimalsOf(now)), metric.better);
    }
}

/// In the units of the headlines.
std::string summaryCell(const Measurement* measured) {
    if (!measured || std::isnan(measured->value()))
        return "–";
    if (const ComparedParameter* parameter = parameterResolvedBy(*measured->metric))
        return resolutionText(measured->value(), *parameter).toStdString();
    if (std::string wide = wideRangeText(measured->range); !wide.empty())
        return wide;
    return measured->metric->kind == MetricKind::Rate
               ? percentText(measured->counts, std::min(decimalsOfPercent(measured->counts), 2))
               : briefText(*measured);
}

/// Whether it only gives the files of other programs' results, which those are named after.
bool repeatsHeadings(const SettingDifference& row, const Lineup& lineup) {
    if (row.key != settings::inputTracks.key && row.key != settings::inputSeeds.key)
        return false;
    for (std::size_t i = 0; const LinedUpResult& result : lineup.results)
        if (!toQt(row.values[i++]).startsWith(result.name) &&
            result.input.study.value(row.key) != Study().value(row.key))
            return false;
    return true;
}

/// Folders would push the other columns out of sight, so they are left out unless they alone differ.
void shortenPaths(SettingDifference& row, std::span<const Study> studies) {
    if (findSetting(row.key).role != TextRole::Path)
        return;
    std::vector<std::string> names = row.values;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const Value& value = studies[i].value(row.key);
        if (const auto* paths = std::get_if<std::vector<std::string>>(&value); paths && !paths->empty())
            names[i] = nameOfPaths(*paths);
        else if (const auto* path = std::get_if<std::string>(&value); path && !path->empty())
            names[i] = nameOfPaths({*path});
    }
    if (std::set(names.begin(), names.end()).size() == std::set(row.values.begin(), row.values.end()).size())
        row.values = std::move(names);
}

PlotContent plotOfPerformances(const Lineup& lineup,
                               const std::function<PlotContent(std::span<const NamedPerformance>)>& plot) {
    const auto performances = mapped(lineup.results, [](const LinedUpResult& result) {
        return Performance{result.outcome->metrics, result.efficiency, result.outcome->seedFakes};
    });
    std::vector<NamedPerformance> lines(performances.size());
    for (std::size_t i = 0; i < lines.size(); ++i)
        lines[i] = {lineup.results[i].name, lineup.results[i].ink, &performances[i]};
    return overRatios(plot(lines), lineup);
}

} // namespace

PlotContent overRatios(PlotContent content, const Lineup& lineup) {
    content.withRatios = content.series.size() > 1 && content.series.front().name == lineup.reference().name;
    content.sample = lineup.sample;
    return content;
}

PlotContent efficiencyPlot(const Lineup& lineup, CurveAxis axis) {
    return plotOfPerformances(lineup, [&](auto lines) { return efficiencyPlot(lines, lineup.cuts, axis); });
}

PlotContent seedFakesPlot(const Lineup& lineup, CurveAxis axis) {
    return plotOfPerformances(lineup, [&](auto lines) { return seedFakesPlot(lines, axis); });
}

PlotContent acceptancePlot(const Lineup& lineup) {
    return plotAgainstEta(lineup, "acceptance [%]",
                          [](const LinedUpResult& result) { return shareData(result.acceptance, result.name); });
}

PlotContent layersPlot(const Lineup& lineup) {
    return plotAgainstEta(lineup, "mean layers", [](const LinedUpResult& result) {
        return mapped(result.layers, [&](const auto& entry) {
            const Interval bin{entry.first.first, entry.first.second};
            const Estimate& mean = entry.second;
            const QString hover =
                QString("%1, %2: %3 over %4")
                    .arg(result.name, binText(CurveAxis::Eta, bin), QString::number(mean.value, 'f', 1),
                         toQt(counted(mean.particles, "particle")));
            return Datum{bin, mean.value, mean.interval, hover, BinMean{mean.particles}};
        });
    });
}

PlotContent lossPlot(const Lineup& lineup, const std::string& reason) {
    if (!lineup.isExplained)
        return {.message = "Working…"};
    PlotContent content = plotAgainstEta(lineup, "targets lost [%]", [&](const LinedUpResult& result) {
        const auto loss = result.losses.find(reason);
        return loss == result.losses.end() ? std::vector<Datum>() : shareData(loss->second.againstEta, result.name);
    });
    content.bands.clear(); // it has only targets
    return content;
}

std::vector<std::string> lossReasons(const Lineup& lineup) {
    std::map<std::string, std::uint64_t> totals;
    for (const LinedUpResult& result : lineup.results)
        for (const auto& [reason, loss] : result.losses)
            totals[reason] += loss.count;
    std::vector<std::string> reasons = mapped(totals, [](const auto& entry) { return entry.first; });
    std::ranges::stable_sort(reasons, std::greater(), [&](const std::string& reason) { return totals.at(reason); });
    return reasons;
}

Table summaryTable(const Lineup& lineup) {
    // Booklet's seeds are not those that made the tracks, so their rates would mislead there.
    const std::vector<const Metric*> own = metricsOf(lineup.isOfTracks() ? jobs::tracks.ownStages() : lineup.stages);
    std::vector<const Metric*> metrics;
    for (const Measurement& measured : lineup.results[lineup.current].outcome->metrics.all())
        if (std::ranges::count(own, measured.metric) > 0 &&
            (measured.metric->shown == Shown::AsHeadline || parameterResolvedBy(*measured.metric)))
            metrics.push_back(measured.metric);
    std::ranges::stable_partition(metrics, &Metric::isQuotient);
    // Programs differ widely in these, and the fake rate leaves them out.
    const Metric* unknown = &metricNamed("unknown_tracks");
    if (std::ranges::any_of(lineup.results,
                            [&](const LinedUpResult& one) { return one.outcome->metrics[unknown->key].count() > 0; }))
        metrics.push_back(unknown);
    const auto labelOf = [unknown](const Metric* metric) -> std::string {
        if (const ComparedParameter* parameter = parameterResolvedBy(*metric))
            return resolutionLabel(*parameter).toStdString();
        return metric == unknown ? "of them not judged (no truth)" : metric->label;
    };
    Table table{{"quantity", Column::text(mapped(metrics, labelOf))}};
    for (const LinedUpResult& result : lineup.results)
        addColumn(table, result.name, Column::text(mapped(metrics, [&](const Metric* metric) {
                      return summaryCell(result.outcome->metrics.find(metric->key));
                  })));
    return table;
}

Table settingsTable(const Lineup& lineup) {
    const std::vector studies = mapped(lineup.results, [](const LinedUpResult& result) { return result.input.study; });
    std::vector<SettingDifference> rows = settingDifferences(studies, lineup.stages);
    for (SettingDifference& row : rows)
        shortenPaths(row, studies);
    std::erase_if(rows, [&](const SettingDifference& row) { return repeatsHeadings(row, lineup); });
    Table table{{"setting", Column::text(mapped(rows, &SettingDifference::label))}};
    for (std::size_t i = 0; i < lineup.results.size(); ++i) {
        const std::vector<std::string> values =
            mapped(rows, [&](const SettingDifference& row) { return row.values[i]; });
        if (std::ranges::count(values, "–") < std::ssize(values)) // none of them acts on another program's results
            addColumn(table, lineup.results[i].name, Column::text(values));
    }
    return table;
}

Table lossesTable(const Lineup& lineup) {
    const std::vector<std::string> reasons = lossReasons(lineup);
    std::vector labels = mapped(reasons, [](const std::string& reason) { return std::string(labelOfReason(reason)); });
    labels.emplace_back("In all");
    Table table{{"reason", Column::text(labels)}};
    for (const LinedUpResult& result : lineup.results) {
        const Measurement* found =
            result.outcome->metrics.find(lineup.isOfTracks() ? "track_efficiency" : "efficiency");
        if (!found)
            continue;
        const bool isExplained = result.outcome->isExplained(); // another program does not say why it lost a particle
        std::vector counts = mapped(
            reasons, [&](const std::string& reason) { return isExplained ? result.losses.at(reason).count : 0; });
        counts.push_back(isExplained ? std::reduce(counts.begin(), counts.end())
                                     : found->counts.whole - found->counts.part);
        std::vector<std::uint8_t> missing(counts.size(), !isExplained);
        missing.back() = 0;
        addColumn(table, result.name, Column(counts).withMissing(missing));
    }
    return table;
}

std::vector<Headline> withChanges(std::vector<Headline> headlines, const Comparison* comparison) {
    if (!comparison)
        return headlines;
    for (const MetricChange& change : comparison->metrics)
        if (const auto shown = std::ranges::find(headlines, change.metric().key, &Headline::metric);
            shown != headlines.end())
            addChange(*shown, change, differInTargets(*comparison));
    return headlines;
}

void addScenarioRows(PlotContent& content, const Lineup& lineup) {
    const LinedUpResult& current = lineup.results[lineup.current];
    for (const LinedUpResult& result : lineup.results) {
        if (&result == &current || result.input.data->layout != current.input.data->layout)
            continue;
        // The reference's own ink is that of the fake seeds' bars.
        Series series{result.name, SeriesStyle::Steps, result.ink == referenceInk ? Ink::Text : result.ink};
        const Table& rows = result.outcome->seedRows;
        for (std::size_t row = 0; row < rows.rowCount(); ++row) {
            const auto middle = static_cast<double>(row);
            const std::uint64_t count = rows["count"].integer(row);
            series.data.push_back({{middle - 0.5, middle + 0.5},
                                   static_cast<double>(count),
                                   {},
                                   result.name + toQt(", row " + std::to_string(row) + ": " + counted(count, "seed"))});
        }
        if (!series.data.empty())
            content.series.push_back(std::move(series));
    }
}

} // namespace seedbed::ui
