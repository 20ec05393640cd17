// What the plots, figures and tables say of a lineup.
#pragma once

#include "ui/kit/views/headlines.h"
#include "ui/kit/views/plot_content.h"
#include "ui/pages/compare/lineup.h"

namespace seedbed::ui {

/// Gives a plot with a series for each result its ratios and its sample.
PlotContent overRatios(PlotContent content, const Lineup& lineup);

PlotContent efficiencyPlot(const Lineup& lineup, CurveAxis axis);
PlotContent seedFakesPlot(const Lineup& lineup, CurveAxis axis);
// These three are against η.
PlotContent acceptancePlot(const Lineup& lineup);
PlotContent layersPlot(const Lineup& lineup);
PlotContent lossPlot(const Lineup& lineup, const std::string& reason);

/// Those of all the results, the commonest first.
std::vector<std::string> lossReasons(const Lineup& lineup);

// These have a column that says what a row is, and then one for each result, under its name.
Table summaryTable(const Lineup& lineup);
/// The job's settings in which any two differ.
Table settingsTable(const Lineup& lineup);
/// The rows are those of lossReasons(), and then their sum.
Table lossesTable(const Lineup& lineup);

/// Gives each of a page's figures its change, if there is a comparison.
std::vector<Headline> withChanges(std::vector<Headline> headlines, const Comparison* comparison);

/// Outlines the seeds in each row, for the scenarios that have the present study's layers.
void addScenarioRows(PlotContent& content, const Lineup& lineup);

} // namespace seedbed::ui
