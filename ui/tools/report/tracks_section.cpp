#include "ui/tools/report/tracks_section.h"

#include "compute/base/core/text.h"
#include "compute/stages/track_truth/track_truth_stage.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/pages/common/resolution_words.h"
#include "ui/pages/tracks/track_display.h"
#include "ui/pages/tracks/track_notes.h"
#include "ui/pages/tracks/track_rows.h"
#include "ui/tools/report/printed_display.h"

namespace seedbed::ui {
namespace {

Listing fitListing(const TrackBin& overall) {
    Listing listing{
        {{"Parameter"}, {"Tracks", true}, {"Resolution", true}, {"Pulls' median", true}, {"Pulls' width", true}}};
    for (std::size_t i = 0; i < comparedParameters.size(); ++i)
        if (const Distribution& pulls = overall.pulls[i]; pulls.count() > 0)
            listing.rows.push_back({toQt(comparedParameters[i].label), countText(pulls.count()),
                                    resolutionText(overall.residuals[i].width(), comparedParameters[i]),
                                    QString::number(pulls.median(), 'f', 2), QString::number(pulls.width(), 'f', 2)});
    return listing;
}

/// Without the times, so that any device gives the same report.
Listing passListing(Pipeline& pipeline) {
    const std::vector<PassYield> yields = passYieldsOf(pipeline);
    std::vector<RowsRemarks::Figure> figures =
        passFigures(yields, pipeline.table(tables::tracks), hasTruth(pipeline.data()));
    figures.pop_back();
    Listing listing{{{"Pass"}}};
    for (std::size_t pass = 0; pass < yields.size(); ++pass)
        listing.rows.push_back({QString::number(pass + 1)});
    for (const RowsRemarks::Figure& figure : figures) {
        listing.heads.push_back({figure.label, true});
        for (qsizetype pass = 0; pass < figure.values.size(); ++pass)
            listing.rows[pass].push_back(figure.values[pass]);
    }
    return listing;
}

} // namespace

void addTrackCurves(Report& report, const ComparedTracks& compared) {
    const auto addPair = [&](const QString& what, const auto& plot, const QString& note = {}) {
        report.blocks.emplace_back(PlotRow{
            {{what + " against η", note, plot(CurveAxis::Eta)}, {what + " against pT", note, plot(CurveAxis::Pt)}}});
    };
    addPair("Track efficiency", [&](CurveAxis axis) { return compared.efficiency(axis); });
    addPair("Fake tracks", [&](CurveAxis axis) { return compared.wrongTracks(&TrackBin::fakes, axis); });
    for (const std::size_t parameter : leadingParameters(*compared.lines[compared.current].performance))
        addPair(
            "Resolution of " + toQt(comparedParameters[parameter].label),
            [&](CurveAxis axis) { return compared.resolution(parameter, axis); }, compared.whoseFit);
}

void addTracks(Report& report, const OverallResults& overall, Pipeline& pipeline, const PreviewInput& input) {
    const TruthCuts cuts = truthCuts(input.study, *input.data);
    report.blocks.emplace_back(Heading{"Tracks", "over " + toQt(counted(overall.summary.events, "event"))});
    report.blocks.emplace_back(trackHeadlines(overall.tracks, cuts));
    report.blocks.emplace_back(
        Paragraph{(describeTrackTruth(overall.tracks, input) + " " + describeUnknownTracks(overall.tracks)).trimmed()});
    if (overall.tracks.hasTruth())
        addTrackCurves(report, {.lines = {{.performance = &overall.tracks}}, .cuts = cuts});
    if (Listing fit = fitListing(overall.tracks.quality.overall); !fit.rows.empty())
        report.blocks.emplace_back(std::move(fit));

    const TrackStyles styles(pipeline.table(tables::tracks), {}, std::nullopt);
    const TrackDisplay::Drawing drawing = TrackDisplay::Illustrator(artistFor(input)).draw(pipeline, input, styles);
    report.blocks.emplace_back(Heading{"Tracks", eventName(input)});
    report.blocks.emplace_back(displayRow(drawing.flat, styles.note()));
    if (!hasOutsideTracks(input.study))
        report.blocks.emplace_back(passListing(pipeline));
}

} // namespace seedbed::ui
