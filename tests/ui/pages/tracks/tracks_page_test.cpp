#include "compute/base/core/files.h"
#include "compute/base/core/text.h"
#include "compute/engine/results/stored_result.h"
#include "compute/engine/run/run.h"
#include "compute/input/simulate/example.h"
#include "compute/pipeline/pipeline.h"
#include "compute/stages/fit/fit_stage.h"
#include "compute/stages/track_truth/track_truth_stage.h"
#include "tests/ui/window_driver.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/views/binning.h"
#include "ui/kit/views/headlines.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/tracks/losses_tab.h"
#include "ui/pages/tracks/tracks_page.h"
#include "ui/tools/report/gather.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QMouseEvent>
#include <QTabWidget>
#include <QTableView>
#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>

#include <map>
#include <numeric>
#include <utility>

namespace seedbed::test {

class TracksPageTest : public QObject {
    Q_OBJECT

    std::optional<Driver> m_window;

    static Study fewTracks() {
        return smallExample()
            .setText("example.events", "2")
            .setText("example.particles", "60")
            .setText("truth.min_pt", "0.5");
    }
    void open(const Study& study = fewTracks()) {
        m_window.emplace(ui::WindowOptions{.study = study, .device = "reference"});
        m_window->showPage(jobs::tracks);
        m_window->settle();
    }
    void set(std::string_view key, std::string_view text) {
        m_window->bench().document().setText(key, text);
        m_window->settle();
    }
    void click(const QString& button) {
        m_window->click(button);
        m_window->settle();
    }
    /// The shown event, on a pipeline that the window has no part in.
    std::unique_ptr<Pipeline> runAfresh() {
        const ui::PreviewInput input = m_window->bench().input();
        std::unique_ptr<Pipeline> pipeline = Pipeline::create(nullptr);
        pipeline->select(input.data, {input.event, input.event + 1}, input.study);
        return pipeline;
    }
    ui::EventTab& eventTab() const { return m_window->find<ui::EventTab>(); }
    ui::Plot& plot(const QString& name) const { return m_window->find<ui::Plot>(name); }
    ui::Headline figure(const std::string& metric, const QString& label = {}) const {
        const std::vector<ui::Headline>& all = m_window->find<ui::HeadlineRow>("figures").headlines();
        const auto found = std::ranges::find_if(
            all, [&](const ui::Headline& one) { return metric.empty() ? one.label == label : one.metric == metric; });
        return found == all.end() ? ui::Headline() : *found;
    }
    SettingRows passes() { return m_window->bench().study()[settings::trackPasses]; }
    QTableView& passTable() const { return m_window->find<QTableView>("table:tracks.passes"); }
    QModelIndex passCell(const QString& line, int pass) const {
        const QAbstractItemModel& model = *passTable().model();
        for (int row = 0; row < model.rowCount(); ++row)
            if (model.headerData(row, Qt::Vertical).toString().startsWith(line))
                return model.index(row, pass);
        return {};
    }
    void explained() {
        m_window->settle();
        waitUntil([this] { return !m_window->find<ui::LossesTab>().isBusy(); });
    }

private slots:
    void cleanup() { m_window.reset(); }

    void headlinesFollowACutAndShowTheChangeFromThePin() {
        open();
        const Measurement before = runAfresh()->metrics(jobs::tracks)["track_efficiency"];
        QVERIFY(before.value() > 0.9);
        QCOMPARE(figure("track_efficiency").value, ui::toQt(briefText(before)));
        QVERIFY(figure({}, "d0 resolution").value.endsWith("µm"));
        QVERIFY(figure("efficiency").value.isEmpty());
        click("pin");
        set("tracks.max_chi2", "0.3");
        const Metrics after = runAfresh()->metrics(jobs::tracks);
        QVERIFY(after["track_efficiency"].value() < before.value());
        QCOMPARE(figure("tracks").value, ui::toQt(briefText(after["tracks"])));
        QCOMPARE(figure("track_efficiency").changeInk, ui::Ink::Bad);
        m_window->showTab("Efficiency");
        QCOMPARE(plot("trackEfficiencyEta").content().series.front().name, "silicon preset");
        QCOMPARE(plot("fakesEta").content().series.front().name, "silicon preset");
        m_window->showTab("Compare");

        QCOMPARE(m_window->find<ui::TableView>("changedSettings").table()["setting"].toText(0), "Largest χ² of a hit");

        m_window->showTab("Lost and gained");
        QCOMPARE(m_window->find<ui::TableView>("changedParticles").table()["change"].toText(0), "lost");
        const auto lostIn = [&](const char* side) {
            const auto lost = m_window->find<ui::TableView>("changedReasons").table()[side].values<std::uint64_t>();
            return lost.back() == std::reduce(lost.begin(), lost.end() - 1) ? lost.back() : 0; // the row of sums
        };
        const Rate foundAfter = after["track_efficiency"].counts;
        QCOMPARE(lostIn("silicon preset"), before.counts.whole - before.counts.part);
        QCOMPARE(lostIn("current"), foundAfter.whole - foundAfter.part);
        // An edit under another tab is explained once this one is shown again.
        m_window->showTab("Event");
        set("tracks.max_chi2", "0.2");
        m_window->showTab("Compare");
        const Rate foundLast = runAfresh()->metrics(jobs::tracks)["track_efficiency"].counts;
        QCOMPARE(lostIn("current"), foundLast.whole - foundLast.part);
    }

    void thePtResolutionIsThatOfTheTables() {
        open();
        m_window->showTab("Resolution");
        m_window->choose("parameter", "pT");
        const ui::PlotContent content = plot("resolutionPt").content();
        QCOMPARE(content.y.title, "σ(pT) / pT [%]");
        const std::unique_ptr<Pipeline> pipeline = runAfresh();
        const Table tracks = pipeline->table(tables::tracks), particles = pipeline->table(tables::trackParticles);
        std::vector<double> residuals;
        for (std::size_t row = 0; row < particles.rowCount(); ++row)
            if (particles["found"].integer(row) && std::abs(particles["eta"].number(row)) <= 2.5) // pT is not cut
                residuals.push_back(tracks["pt"].number(particles["track"].integer(row)) / particles["pt"].number(row) -
                                    1);
        const ui::Datum whole =
            ui::rebinned(content, ui::mergedEdges({.series = content.series}, 1000)).series.at(0).data.at(0);
        const Distribution& drawn = std::get<ui::BinSpread>(whole.source).values;
        QCOMPARE(drawn.count(), residuals.size());
        std::ranges::sort(residuals);
        const std::size_t tail = residuals.size() * 159 / 1000;
        const double percent = 100 * (residuals[residuals.size() - 1 - tail] - residuals[tail]) / 2;
        QVERIFY2(std::abs(whole.y / percent - 1) < 0.1, qPrintable(QString("%1 and %2").arg(whole.y).arg(percent)));
    }

    void aTruthThatLabelsHalfTheHitsSaysSo() {
        const Folder folder;
        writeExample(fewTracks().setText("example.events", "1"), folder.path());
        const std::filesystem::path truth = folder.path() / "event000000000-truth.csv";
        QStringList lines = ui::toQt(readFile(truth)).split('\n', Qt::SkipEmptyParts);
        const qsizetype hits = lines.size() - 1;
        lines.resize(1 + (hits + 1) / 2);
        writeFile(truth, lines.join('\n').toStdString() + "\n");
        open(Study().setText("input.paths", folder.path().string()));
        const auto note = m_window->page(jobs::tracks).findChild<QLabel*>("truthNote")->text().toStdString();
        VERIFY_CONTAINS(note, "There is truth for about 50% of hits");
        QVERIFY(note.starts_with("Targets: ") && note.find("Field") == std::string::npos);
        VERIFY_CONTAINS(m_window->page(jobs::tracks).findChild<QLabel*>("truthNote")->toolTip().toStdString(),
                        "Field: ");
        m_window->showTab("Efficiency");
        VERIFY_CONTAINS(plot("fakesEta").content().sample.toStdString(),
                        "50% of hits; tracks match by double majority");
        m_window->showTab("Event");
        // Hit ids rise with the layers, so some tracks lie wholly among the labelled half.
        const Table onTracks = runAfresh()->table(tables::trackHits);
        std::map<std::uint32_t, std::size_t> unlabelled;
        for (std::size_t row = 0; row < onTracks.rowCount(); ++row)
            unlabelled[onTracks["track"].integer(row)] +=
                std::cmp_greater(onTracks["hit_id"].integer(row), (hits + 1) / 2);
        const auto most = std::ranges::max_element(unlabelled, {}, [](const auto& one) { return one.second; });
        eventTab().setPick(ui::EventTab::TrackRow{most->first});
        m_window->settle();
        VERIFY_CONTAINS(m_window->textOf("trackTitle"), counted(most->second, "unlabelled hit"));

        const ui::PreviewInput input = m_window->bench().input();
        const auto saysSo = [](const ui::ReportBlock& block) {
            const auto* paragraph = std::get_if<ui::Paragraph>(&block);
            return paragraph && paragraph->text.contains("50% of hits");
        };
        QVERIFY(std::ranges::any_of(ui::gatherReport({input, {0, 1}, false, true}, {}).blocks, saysSo));
        const Folder results;
        saveResult(run({jobs::tracks, input.study, input.data, {0, 1}}, nullptr), results.path() / "half", {});
        m_window->drop(results.path() / "half");
        const QLabel& judging = *m_window->tabs().currentWidget()->findChild<QLabel*>("resultJudging");
        QTRY_COMPARE(judging.text().toStdString(), note);
    }

    void aWedgeGivesTheEfficiencyOfItsOwnParticlesAndNoOtherFigure() {
        m_window.emplace(ui::WindowOptions{.study = fewTracks(), .device = "reference", .slowPreviewMs = 0});
        m_window->showPage(jobs::tracks);
        m_window->showTab("Efficiency");
        m_window->settle();
        QStringList inParts;
        connect(m_window->currentPage(), &ui::Page::presentedPart, this, [&] {
            inParts << figure("track_efficiency").value;
            QCOMPARE(figure("track_fake_rate").value, "…");
            VERIFY_CONTAINS(plot("trackEfficiencyPt").content().sample.toStdString(), "partial");
        });
        set("tracks.min_quality", "1e5");
        set("tracks.min_quality", "0");
        QCOMPARE(inParts, (QStringList{"≈ 0%", "≈ 100%"}));
        QCOMPARE(figure("tracks").value, ui::toQt(briefText(runAfresh()->metrics(jobs::tracks)["tracks"])));
    }

    void aBorrowedCutIsMendedHereAndStillBelongsToBooklet() {
        open();
        set("booklet.min_pt", "-1");
        QCOMPARE(m_window->enabledButtons(), 0);
        QVERIFY(!m_window->problemOf("booklet.min_pt").empty());
        m_window->showField("booklet.min_pt");
        QCOMPARE(m_window->currentPage()->job(), jobs::booklet);
    }

    void misalignmentWorsensTheResolutionBesideTheNominal() {
        open();
        const QString nominal = figure({}, "d0 resolution").value;
        set("misalign.shift", "0.2,0.2,0");
        const ui::Headline moved = figure({}, "d0 resolution");
        QVERIFY(moved.value.section(' ', 0, 0).toDouble() > 1.5 * nominal.section(' ', 0, 0).toDouble());
        QVERIFY(moved.detail.startsWith("nominal " + nominal));
    }

    void theSliderThinsOutThePicturesAlone() {
        open();
        const Table tracks = runAfresh()->table(tables::tracks);
        const QImage all = eventTab().display().drawing().images[1];
        QLineEdit* box = m_window->find<QWidget>("drawnPt").findChild<QLineEdit*>();
        box->selectAll();
        QTest::keyClicks(box, "1");
        m_window->settle();
        const auto fast = std::ranges::count_if(tracks["pt"].values<float>(), [](float pt) { return pt >= 1; });
        QVERIFY(fast > 0 && std::cmp_less(fast, tracks.rowCount()));
        QCOMPARE(eventTab().display().plot(Projection::RZ)->asShown().note,
                 QString("%1 of %2 tracks").arg(fast).arg(tracks.rowCount()));
        QVERIFY(eventTab().display().drawing().images[1] != all);
        QVERIFY(m_window->bench().document().undoText().isEmpty());
    }

    void aDragTurnsTheThirdViewAndLeavesTheOthers() {
        open();
        const std::array before = eventTab().display().drawing().images;
        QWidget* canvas = eventTab().display().space().canvas();
        QTest::mousePress(canvas, Qt::LeftButton, {}, {40, 40});
        QMouseEvent move(QEvent::MouseMove, QPointF(90, 60), QPointF(), Qt::NoButton, Qt::LeftButton, {});
        QApplication::sendEvent(canvas, &move);
        QTest::mouseRelease(canvas, Qt::LeftButton, {}, {90, 60});
        m_window->settle();
        QVERIFY(eventTab().display().drawing().images[2] != before[2]);
        QCOMPARE(eventTab().display().drawing().images[0].cacheKey(), before[0].cacheKey());
        QVERIFY(!eventTab().picked());
        QTest::keyClick(canvas, Qt::Key_Home);
        m_window->settle();
        QVERIFY(eventTab().display().drawing().images[2] == before[2]);
        eventTab().display().space().findChild<QAbstractButton*>("fillPage")->click();
        m_window->settle();
        QVERIFY(eventTab().display().drawing().images[2].width() > 1.5 * before[2].width());
    }

    void aPickedTrackIsListedByLayerAndFollowedThroughEdits() {
        open();
        click("nextTrack");
        const ui::PickedTrack first = *eventTab().picked();
        QCOMPARE(first.track, 0U);
        click("unpick");
        QVERIFY(!eventTab().picked());
        const Point3 last = std::ranges::find_if(first.visits.rbegin(), first.visits.rend(), [](const auto& visit) {
                                return visit.row.has_value();
                            })->place;
        Driver::click(*eventTab().display().plot(Projection::XY), {last.x, last.y});
        m_window->settle();
        VERIFY_CONTAINS(m_window->textOf("trackTitle"), "Track 0, matched");
        const Table hits = runAfresh()->table(tables::trackHits).slice(0, first.row["hits"].integer(0));
        const Table& listed = m_window->find<ui::TableView>("trackVisits").table();
        std::size_t hit = 0;
        for (std::size_t row = 0; row < listed.rowCount(); ++row)
            if (!listed["hit_id"].toText(row).empty())
                QCOMPARE(listed["layer"].integer(row), hits["layer"].integer(hit++));
        QCOMPARE(hit, hits.rowCount());
        set("tracks.min_quality", "1e5");
        QCOMPARE(m_window->textOf("trackTitle"), "The picked track is gone");
        m_window->bench().document().undo();
        m_window->settle();
        VERIFY_CONTAINS(m_window->textOf("trackTitle"), "Track 0, matched");
        m_window->bench().source().showEvent(1);
        m_window->settle();
        QCOMPARE(m_window->textOf("trackTitle"), "");
    }

    void everyHitThatWasSoughtLiesInItsWindow() {
        open(fewTracks().setText("example.noise", "30")); // so that some tracks come from a fork's second choice
        const std::unique_ptr<Pipeline> pipeline = runAfresh();
        int windows = 0;
        for (std::uint32_t track = 0; track < pipeline->table(tables::tracks).rowCount(); ++track) {
            for (const LayerVisit& visit : visitsOfTrack(*pipeline, track)) {
                if (!visit.row || !visit.window)
                    continue;
                const auto [x, y, z] = visit.place;
                const shared::SearchWindow& bounds = visit.window->bounds;
                QVERIFY(shared::angleBetween(std::atan2(y, x), bounds.phi) <= bounds.halfPhi);
                QVERIFY(std::abs((visit.window->isOnDisc ? std::hypot(x, y) : z) - bounds.along) <= bounds.halfAlong);
                ++windows;
            }
        }
        QVERIFY(windows >= 15);
    }

    void passesAreEditedInTheirTableWithTheirYields() {
        open(fewTracks().setText("tracks.passes", R"({ min_pt = "x2" }, { min_pt = "x0.4" })"));
        const QAbstractItemModelTester tester(passTable().model());
        QTest::mouseClick(m_window->find<QWidget>("tracks.passes").focusProxy(), Qt::LeftButton);
        m_window->settle();
        QVERIFY(passTable().isVisible());
        const std::uint64_t firstYield = passYieldsOf(*runAfresh()).front().tracks;
        QCOMPARE(passCell("Tracks", 0).data().toULongLong(), firstYield);
        QCOMPARE(passCell(ui::toQt(settings::minPt.label), 0).data(), "1 (×2)");

        passTable().model()->setData(passCell(ui::toQt(settings::minPt.label), 0), "x4");
        m_window->settle();
        QCOMPARE(passes().front().at("min_pt"), R"("x4")");
        QVERIFY(passCell("Tracks", 0).data().toULongLong() < firstYield);

        passTable().model()->setData(passCell(ui::toQt(settings::minPt.label), 1), "fast");
        m_window->settle();
        VERIFY_CONTAINS(m_window->textOf("tableProblems"), "Row 2");
        QCOMPARE(m_window->enabledButtons(), 0);
        m_window->bench().document().undo();

        passTable().setCurrentIndex(passCell("Tracks", 0));
        click("moveLater");
        QCOMPARE(passes().back().at("min_pt"), R"("x4")");
        click("addRow");
        QCOMPARE(passes().size(), 3U);
        QVERIFY(!passCell("Tracks", 2).data().toString().isEmpty());
        click("removeRow");
        QCOMPARE(passes().size(), 2U);
    }

    void aListNeedsNoBracketsInTheTableOfLayers() {
        open(fewTracks().setText("tracks.layers", "{}"));
        auto& editor = m_window->find<QWidget>("tracks.layers");
        QTest::mouseClick(editor.focusProxy(), Qt::LeftButton);
        QAbstractItemModel& model = *editor.findChild<QTableView*>()->model();
        model.setData(model.index(0, 2), "0.02, 0.5");
        QCOMPARE(m_window->bench().study()[settings::trackLayers], (SettingRows{{{"resolution", "[0.02, 0.5]"}}}));
        model.setData(model.index(0, 2), "");
        QCOMPARE(m_window->bench().study()[settings::trackLayers], SettingRows(1));
    }

    void goAddsAllEventsToThisPageAndNotToBooklet() {
        open();
        m_window->showTab("Resolution");
        const auto pulls = [this] {
            double sum = 0;
            for (const ui::Datum& bar : plot("pulls").content().series.front().data)
                sum += bar.y;
            return sum;
        };
        const double ofOne = pulls();
        m_window->goAndWait();
        m_window->showPage(jobs::tracks);
        m_window->settle();
        QVERIFY(pulls() > 1.5 * ofOne);
        m_window->showPage(jobs::booklet);
        m_window->settle();
        QCOMPARE(plot("efficiencyEta").content().series.size(), 1U);
    }

    void aRemedyOwnsUpToTheOtherParticlesThatItLoses() {
        const auto judged = [](const std::vector<std::uint32_t>& found, std::size_t fakes) {
            return ui::JudgedEvent{{{"target", std::vector<std::uint32_t>{1, 1, 0, 0, 0}}, {"found", found}}, fakes};
        };
        const ui::RemedyCost cost(judged({0, 1, 1, 1, 0}, 4), judged({1, 1, 0, 0, 1}, 4));
        QCOMPARE(
            cost.words(),
            "gained 1 target and lost 0, and the fakes stayed at 4. Outside the targets it found 1 particle fewer");
    }

    void theCheapestRemedyIsOfferedUnasked() {
        open(fewTracks().setText("tracks.passes", "{ min_pt = 1 }"));
        m_window->showTab("Losses");
        explained();
        const std::string promise = m_window->textOf("story");
        const std::uint64_t before = runAfresh()->metrics(jobs::tracks)["track_efficiency"].count();
        click("loosen");
        explained();
        const std::uint64_t after = runAfresh()->metrics(jobs::tracks)["track_efficiency"].count();
        QVERIFY(after > before);
        VERIFY_CONTAINS(promise, "A trial gained " + counted(after - before, "target") + " and lost 0");
        VERIFY_CONTAINS(m_window->textOf("storyTitle"), "found");
    }

    void withoutLiveOnlyThePickedRemedyIsTried() {
        open(fewTracks().setText("tracks.passes", "{ min_pt = 1 }"));
        m_window->bench().setLive(false);
        m_window->showTab("Losses");
        explained();
        const auto& lost = m_window->find<ui::TableView>("lostParticles");
        const auto effectIn = [&](std::size_t row) { return lost.table()["effect of its remedy"].toText(row); };
        QCOMPARE(effectIn(0), "not tried yet");
        lost.view()->selectRow(0);
        explained();
        VERIFY_CONTAINS(effectIn(0), "targets +");
        QCOMPARE(effectIn(1), "not tried yet");
    }

    void aLostParticleIsRecoveredByItsRemedy() {
        open(fewTracks().setText("tracks.passes", "{ min_pt = 1 }"));
        m_window->showTab("Losses");
        explained();
        const auto& lost = m_window->find<ui::TableView>("lostParticles");
        QVERIFY(lost.table().rowCount() > 0);
        VERIFY_CONTAINS(lost.table()["effect of its remedy"].toText(0), "targets +");

        lost.view()->selectRow(0);
        explained();
        VERIFY_CONTAINS(m_window->textOf("story"), "no seed");
        QVERIFY(m_window->find<ui::EventDisplay>("lossDisplay").plot(Projection::XY)->isZoomed());
        const Metrics before = runAfresh()->metrics(jobs::tracks);
        const std::string promise = m_window->textOf("story"), brief = lost.table()["effect of its remedy"].toText(0);
        QVERIFY(lost.view()->selectionModel()->isRowSelected(0));
        click("loosen");
        explained();
        VERIFY_CONTAINS(m_window->textOf("storyTitle"), "found");
        const std::uint64_t gained =
            runAfresh()->metrics(jobs::tracks)["track_efficiency"].count() - before["track_efficiency"].count();
        const std::string cost = "gained " + counted(gained, "target") + " and lost 0, and the fakes";
        VERIFY_CONTAINS(promise, "in pass 1. A trial " + cost);
        VERIFY_CONTAINS(brief, "targets +" + std::to_string(gained) + ", fakes ");
        VERIFY_CONTAINS(m_window->textOf("story"), "That change " + cost);
        m_window->bench().document().undo();
        explained();
        QCOMPARE(m_window->textOf("story"), promise);
    }

    void aComparisonListsTheChangedCellOfAPassAndNoRateOfSeeds() {
        open(fewTracks().setText("tracks.passes", "{ min_pt = 2 }, { min_pt = 1, max_holes = 1 }"));
        click("pin");
        set("tracks.passes", "{ min_pt = 3 }, { min_pt = 1, max_holes = 2 }");
        VERIFY_CONTAINS(m_window->find<QWidget>("reference").toolTip().toStdString(), "2 settings differ");
        set("tracks.passes", "{ min_pt = 2 }, { min_pt = 1, max_holes = 2 }");
        m_window->showTab("Compare");
        const Table& changed = m_window->find<ui::TableView>("changedSettings").table();
        QCOMPARE(*changed["setting"].dictionary(), Dictionary{"Pass 2, Most holes in a row"});
        QCOMPARE(changed["current"].toText(0), "2");
        const Dictionary& figures = *m_window->find<ui::TableView>("comparedSummary").table()["quantity"].dictionary();
        QCOMPARE(std::ranges::count(figures, metricNamed("track_efficiency").label), 1);
        QCOMPARE(std::ranges::count(figures, metricNamed("efficiency").label), 0);
        const Column& cells = m_window->find<ui::TableView>("comparedSummary").table()["current"];
        QVERIFY(ui::toQt(cells.toText(std::ranges::find(figures, "d0 resolution") - figures.begin())).endsWith(" µm"));
    }

    void measuringIsOneStepToUndo() {
        open(fewTracks().setText("example.particles", "150").setText("tracks.material", "0.2"));
        const Study before = m_window->bench().study();
        click("measure");
        waitUntil([this] { return m_window->findChild<QWidget*>("measureNotes") != nullptr; });
        VERIFY_CONTAINS(m_window->textOf("measureNotes"), "tracks.layers");
        QVERIFY(differingKeys(before, m_window->bench().study()).size() > 1);
        m_window->bench().document().undo();
        QVERIFY(m_window->bench().study() == before);
    }

    void aReportHasTracksOnlyIfAskedFor() {
        open();
        const auto mentionsTracks = [this](bool withTracks) {
            const ui::Report report = ui::gatherReport({m_window->bench().input(), {0, 2}, false, withTracks}, {});
            int mentions = 0;
            for (const ui::ReportBlock& block : report.blocks) {
                if (const auto* figures = std::get_if<std::vector<ui::Headline>>(&block))
                    mentions += std::ranges::count(*figures, "track_efficiency", &ui::Headline::metric);
                if (const auto* listing = std::get_if<ui::Listing>(&block))
                    mentions += std::ranges::count(listing->rows, "tracks.max_chi2",
                                                   [](const auto& row) { return row.front(); });
            }
            return mentions;
        };
        QCOMPARE(mentionsTracks(false), 0);
        QCOMPARE(mentionsTracks(true), 2);
    }
};

SEEDBED_TEST_IN(TracksPageTest, QApplication)

} // namespace seedbed::test

#include "tracks_page_test.moc"
