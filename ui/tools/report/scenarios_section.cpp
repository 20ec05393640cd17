#include "ui/tools/report/scenarios_section.h"

#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/tracks/following_stage.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/pages/compare/compare_plots.h"
#include "ui/tools/report/tracks_section.h"

namespace seedbed::ui {
namespace {

void addScenarioTable(Report& report, const Table& table, bool numeric) {
    Listing listing{.rows = std::vector<QStringList>(table.rowCount())};
    for (const auto& [name, column] : table.columns()) {
        const bool isFirst = listing.heads.empty();
        listing.heads.push_back({isFirst ? capitalised(name) : toQt(name), numeric && !isFirst});
        for (std::size_t row = 0; row < table.rowCount(); ++row)
            listing.rows[row].push_back(toQt(column.toText(row)));
    }
    if (!listing.rows.empty())
        report.blocks.emplace_back(std::move(listing));
}

} // namespace

void addScenarios(Report& report, const ReportRequest& request, const Device* device, const Progress& progress) {
    const Job& job = request.withTracks ? jobs::tracks : jobs::booklet;
    const Lineup lineup =
        lineUpEvents({job, request.scenarios, !request.withTracks}, request.input, request.events, device, progress);
    report.blocks.emplace_back(Heading{"Scenarios", "against “" + lineup.reference().name + "”"});
    for (const QString& warning : lineup.leftOut) {
        report.blocks.emplace_back(Paragraph{"Warning: " + warning, Ink::Caution});
        report.warnings.push_back(warning.toStdString());
    }
    if (!lineup.comparison)
        return;
    report.blocks.emplace_back(
        Paragraph{lineup.sample + ". The later sections are of “" + lineup.results[lineup.current].name + "” alone."});
    addScenarioTable(report, summaryTable(lineup), true);
    addScenarioTable(report, settingsTable(lineup), false);
    if (lineup.results[lineup.current].outcome->particles.rowCount() == 0)
        return;
    if (request.withTracks)
        addTrackCurves(report, ComparedTracks::of(lineup));
    else
        report.blocks.emplace_back(PlotRow{{{"Efficiency against η", {}, efficiencyPlot(lineup, CurveAxis::Eta)},
                                            {"Efficiency against pT", {}, efficiencyPlot(lineup, CurveAxis::Pt)}}});
    report.blocks.emplace_back(
        PlotRow{{{"Acceptance", {}, acceptancePlot(lineup)}, {"Layers hit", {}, layersPlot(lineup)}}});
    addScenarioTable(report, lossesTable(lineup), true);
}

} // namespace seedbed::ui
