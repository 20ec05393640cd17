#include "ui/tools/report/gather.h"

#include "compute/analysis/explain/run_explain.h"
#include "compute/base/core/machine.h"
#include "compute/base/core/text.h"
#include "compute/base/device/device.h"
#include "compute/base/settings/input_settings.h"
#include "compute/pipeline/pipeline.h"
#include "compute/stages/fold/settings.h"
#include "compute/stages/misalign/misalign_stage.h"
#include "compute/stages/seeding/no_seeds.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/tracks/following_stage.h"
#include "compute/stages/truth/truth_index.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/pages/booklet/booklet_plots.h"
#include "ui/pages/fold/fold_drawing.h"
#include "ui/pages/grid/grid_scene.h"
#include "ui/studies/study_words.h"
#include "ui/tools/report/overall.h"
#include "ui/tools/report/printed_display.h"
#include "ui/tools/report/provenance.h"
#include "ui/tools/report/scenarios_section.h"
#include "ui/tools/report/tracks_section.h"

#include <QDate>

namespace seedbed::ui {
namespace {

// In pixels. On A4, these give the images about 250 to the inch.
constexpr Viewport printedMap{.width = 1024, .height = 768};
constexpr QSize printedThumbnail(132, 96);

constexpr std::size_t mostPrintedGroups = 32;

void addLosses(Report& report, const OverallResults& overall) {
    const std::shared_ptr<const Explanation> explained = explanationIn(overall.summary);
    if (!explained || explained->reasons.empty())
        return;
    const std::uint64_t targets = overall.performance.metrics["targets"].count();
    Listing losses{
        {{"Targets lost to"}, {.text = "Reason", .dispensable = true}, {"Lost", true}, {"Of targets", true}}};
    for (const auto& [reason, count] : explained->reasons)
        losses.rows.push_back(
            {toQt(labelOfReason(reason)), toQt(reason), toQt(withCommas(count)), toQt(percentText({count, targets}))});
    report.blocks.emplace_back(std::move(losses));
}

void addWarningsAndOrigin(Report& report, const PreviewInput& input) {
    for (const std::string& warning : report.warnings)
        report.blocks.emplace_back(Paragraph{"Warning: " + toQt(warning), Ink::Caution});
    report.blocks.emplace_back(Paragraph{describeOrigin(input)});
}

/// `scene` is that of one event, and lends its words to the figures of all.
void addOverall(Report& report, const OverallResults& overall, BookletScene scene) {
    const PreviewInput& input = scene.display.input;
    scene.performance = overall.performance;
    scene.nominal.reset();
    report.blocks.emplace_back(Heading{"Seeding", "over " + toQt(counted(overall.summary.events, "event"))});
    report.blocks.emplace_back(bookletHeadlines(scene, input.study));
    addWarningsAndOrigin(report, input);
    if (!overall.performance.hasTruth()) {
        report.blocks.emplace_back(Paragraph{"The input has no truth, so there are no rates."});
        return;
    }
    const TruthCuts cuts = truthCuts(input.study, *input.data);
    report.blocks.emplace_back(
        Paragraph{toQt("Targets: " + toText(cuts) + ". Intervals and error bars are Clopper–Pearson's, at 68%.") +
                  describeUnknown(overall.performance.metrics)});
    const std::array lines{NamedPerformance{.performance = &overall.performance}};
    report.blocks.emplace_back(PlotRow{{{"Efficiency against η", {}, efficiencyPlot(lines, cuts, CurveAxis::Eta)},
                                        {"Efficiency against pT", {}, efficiencyPlot(lines, cuts, CurveAxis::Pt)}}});
    addLosses(report, overall);
}

void addGrid(Report& report, Pipeline& pipeline, const PreviewInput& input) {
    const GridScene scene = computeGridScene(
        pipeline, input, {.map = printedMap, .thumbnail = printedThumbnail, .artist = artistFor(input)});
    report.blocks.emplace_back(Heading{"Grid", eventName(input)});
    report.blocks.emplace_back(scene.headlines());
    if (!scene.hasLayers())
        return;
    report.blocks.emplace_back(displayRow(scene.display, {}));
    const QString layer = QString("Layer %1").arg(scene.layer);
    PlotContent histogram = scene.histogram();
    histogram.y.logarithmic = true;
    report.blocks.emplace_back(PlotRow{{{layer + ", with the most hits", scene.describeLayer(scene.layer), scene.map},
                                        {"Hits per cell", "in " + layer.toLower(), histogram}},
                                       0.6});
    const std::uint32_t most = std::max(scene.occupancy.back().fullestCell, 2U);
    Gallery gallery{
        QString("Every layer's map, with φ upwards, on one log scale from 1 hit (dark blue) to %1 (yellow)").arg(most),
        scene.thumbnails};
    for (std::size_t i = 0; i < scene.plan->layers.size(); ++i)
        gallery.names.push_back(QString::number(i));
    report.blocks.emplace_back(std::move(gallery));
}

void addBooklet(Report& report, const BookletScene& scene) {
    const PreviewInput& input = scene.display.input;
    report.blocks.emplace_back(Heading{"Booklet", eventName(input)});
    report.blocks.emplace_back(bookletHeadlines(scene, input.study));
    if (scene.performance.metrics["hits"].count() > 0 && scene.pages.empty())
        report.blocks.emplace_back(Paragraph{toQt(whyNoSeeds(scene.performance.metrics, input.study)), Ink::Caution});
    report.blocks.emplace_back(displayRow(scene.display, describeDrawn(scene, Projection::RZ)));
    report.blocks.emplace_back(PlotRow{{{"Seeds by row", {}, rowsPlot(scene)},
                                        {"Blocks", describeSchedule(scene), blocksPlot(scene, scene.pages.size())}}});
    if (!scene.nominal || !scene.performance.hasTruth())
        return;
    const std::array lines{NamedPerformance{"nominal", Ink::Muted, &*scene.nominal},
                           NamedPerformance{toQt(nameOfFlaws(input.study)), Ink::Primary, &scene.performance}};
    const TruthCuts cuts = truthCuts(input.study, *input.data);
    report.blocks.emplace_back(PlotRow{{{"Efficiency against η", {}, efficiencyPlot(lines, cuts, CurveAxis::Eta)},
                                        {"Efficiency against pT", {}, efficiencyPlot(lines, cuts, CurveAxis::Pt)}}});
}

/// `table` is the first rows of the scene's listing.
Listing listingOf(const FoldScene& scene, const Table& table) {
    Listing listing{.rows = std::vector<QStringList>(table.rowCount())};
    for (const auto& [name, column] : table.columns()) {
        const bool real = column.type() == ColumnType::Real || column.type() == ColumnType::Double;
        listing.heads.push_back({toQt(name), column.type() != ColumnType::Text, false, name == "start"});
        for (std::size_t row = 0; row < table.rowCount(); ++row)
            listing.rows[row].push_back(real && !column.isMissing(row)
                                            ? QString::number(column.number(row), 'g', scene.digitsOf(name, row))
                                            : toQt(column.toText(row)));
    }
    return listing;
}

void addFold(Report& report, const OverallResults& overall, const Study& study) {
    const FoldScene scene(overall.fold, toQt(study[settings::foldTable]));
    const QString events = toQt(counted(overall.summary.events, "event"));
    const std::string where = study[settings::foldWhere];
    report.blocks.emplace_back(Heading{"Fold", "of " + scene.tableName + ", over " + events});
    if (!where.empty())
        report.blocks.emplace_back(Paragraph{"Only the rows where " + toQt(where) + "."});
    report.blocks.emplace_back(scene.headlines(events));
    if (scene.axes.empty())
        return;
    for (const Plottable& value : scene.axes.size() <= 2 ? scene.plottables() : std::vector<Plottable>()) {
        const FoldDrawing drawing = drawFold(scene, {.value = value.column, .viewport = printedMap}, std::nullopt);
        report.blocks.emplace_back(PlotRow{{{drawing.title, drawing.note, drawing.content}}});
    }
    const Table groups = scene.listing();
    const bool tooLong = groups.rowCount() > mostPrintedGroups;
    if (!tooLong || scene.axes.size() > 2)
        report.blocks.emplace_back(listingOf(scene, groups.slice(0, std::min(groups.rowCount(), mostPrintedGroups))));
    if (tooLong)
        report.blocks.emplace_back(Paragraph{toQt("The fold command, given at the end, writes the table of all " +
                                                  counted(groups.rowCount(), "group") + "."),
                                             Ink::Muted});
}

} // namespace

Job reportJob(bool withTracks) {
    Job job = jobs::booklet.with(stages::fold);
    if (withTracks)
        job.added.merge(jobs::tracks.ownStages());
    return job;
}

Report gatherReport(const ReportRequest& request, std::span<const Device> devices, const Progress& progress) {
    const PreviewInput& input = request.input;
    const OverallResults overall = runOverall(request, devices, progress);
    const Summary& summary = overall.summary;
    std::vector<std::string> subtitle{counted(summary.events, "event"), counted(summary.metrics["hits"].count(), "hit"),
                                      counted(summary.metrics["layers"].count(), "layer")};
    std::ranges::copy(alterationsOf(input.study), std::back_inserter(subtitle));
    subtitle.push_back("Seedbed " + std::string(version()));
    subtitle.push_back(QDate::currentDate().toString(Qt::ISODate).toStdString());
    Report report{toQt(inputName(input.study)), toQt(joined(subtitle, " · ")), {}, summary.warnings};

    const std::unique_ptr<Pipeline> pipeline = Pipeline::create(devices.empty() ? nullptr : devices.data());
    pipeline->select(input.data, {input.event, input.event + 1}, input.study, progress.stop);
    const std::optional<BookletScene> seeds =
        reportsSeeds(request) ? std::optional(computeBookletScene(*pipeline, input, {artistFor(input)})) : std::nullopt;
    if (!request.scenarios.empty())
        addScenarios(report, request, devices.empty() ? nullptr : devices.data(), progress);
    if (request.withTracks)
        addTracks(report, overall, *pipeline, input);
    if (seeds)
        addOverall(report, overall, *seeds);
    else
        addWarningsAndOrigin(report, input);
    addGrid(report, *pipeline, input);
    if (seeds)
        addBooklet(report, *seeds);
    addFold(report, overall, input.study);
    addProvenance(report, request, summary);
    return report;
}

Report withHeading(Report report, const QString& title, const QString& note) {
    if (!title.trimmed().isEmpty()) {
        report.subtitle.prepend(report.title + " · ");
        report.title = title.simplified();
    }
    auto place = report.blocks.begin();
    for (const QString& paragraph : note.split('\n', Qt::SkipEmptyParts))
        place = report.blocks.emplace(place, Paragraph{paragraph.simplified()}) + 1;
    return report;
}

} // namespace seedbed::ui
