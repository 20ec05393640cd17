#include "compute/analysis/export/export.h"
#include "compute/base/core/files.h"
#include "compute/base/settings/presets.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "compute/stages/tracks/following_stage.h"
#include "tests/ui/window_driver.h"
#include "ui/kit/views/export_dialog.h"
#include "ui/kit/views/figure.h"
#include "ui/kit/views/headlines.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/booklet/booklet_page.h"
#include "ui/pages/compare/compare_plots.h"
#include "ui/pages/compare/pin_name.h"
#include "ui/pages/compare/ratio_plot.h"

#include <QApplication>
#include <QClipboard>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QTest>

namespace seedbed::test {

class ComparePinTest : public QObject {
    Q_OBJECT

    std::optional<Driver> m_window;

    void press(const QString& button) {
        m_window->click(button);
        m_window->settle();
    }
    void set(const char* key, const char* text) {
        m_window->bench().document().setText(key, text);
        m_window->settle();
    }
    Metrics truth() const {
        return static_cast<ui::BookletPage&>(m_window->page(jobs::booklet)).scene().performance.metrics;
    }
    ui::Headline efficiency() const { return m_window->find<ui::HeadlineRow>("figures").headlines().front(); }
    ui::Plot& plot(const QString& name) const { return m_window->find<ui::Plot>(name); }
    const Table& table(const QString& name) const { return m_window->find<ui::TableView>(name).table(); }
    std::size_t particlesThatWere(const std::string& change) const {
        const Column& changes = table("changedParticles")["change"];
        std::size_t count = 0;
        for (std::size_t row = 0; row < changes.size(); ++row)
            count += changes.toText(row) == change;
        return count;
    }
    QString curveNames() const {
        QStringList names;
        for (const ui::Series& series : plot("efficiencyEta").content().series)
            names << series.name;
        return names.join('|');
    }

private slots:
    void init() {
        m_window.emplace();
        m_window->showPage(jobs::booklet);
        m_window->settle();
    }
    void cleanup() { m_window.reset(); }

    void aPinOverlaysThePlotsUntilItIsRemoved() {
        const Rate before = truth()["efficiency"].counts;
        const std::vector<ui::Datum> pinned = plot("efficiencyEta").content().series.at(0).data;
        press("pin");
        QCOMPARE(efficiency().change, "same");
        set("booklet.min_pt", "1.5");
        QVERIFY(truth()["found"].count() < before.part);
        const double fall = 100 * (*before.value() - truth()["efficiency"].value());
        QCOMPARE(efficiency().change, "▼" + QString::number(fall, 'f', 1));
        QCOMPARE(efficiency().changeInk, ui::Ink::Bad);
        VERIFY_CONTAINS(m_window->textOf("reference"), "1 setting differs");

        const std::vector<ui::Series>& series = plot("efficiencyEta").content().series;
        const std::size_t middle = pinned.size() / 2;
        QCOMPARE(series.at(0).name + ", " + series.at(1).name, "silicon preset, current");
        QCOMPARE(series.at(0).data.at(middle).y, pinned[middle].y);
        QVERIFY(plot("efficiencyEtaRatio").isVisible());
        const std::vector<ui::Datum>& ratios = plot("efficiencyEtaRatio").content().series.at(0).data;
        QCOMPARE(std::ranges::find(ratios, pinned[middle].x, &ui::Datum::x)->y,
                 series.at(1).data.at(middle).y / pinned[middle].y);
        QCOMPARE(plot("seedFakesPt").content().series.at(0).name, "silicon preset");
        m_window->showTab("Blocks");
        QCOMPARE(plot("seedRows").content().series.back().name, "silicon preset");
        m_window->showTab("Efficiency");

        press("scenarios");
        press("unpin");
        QCOMPARE(efficiency().change, "");
        QCOMPARE(plot("efficiencyEta").content().series.size(), 1U);
        QVERIFY(!plot("efficiencyEtaRatio").isVisible());
    }

    void theReferenceIsJudgedOnThePresentTargets() {
        const Rate before = truth()["efficiency"].counts;
        press("pin");
        set("truth.min_pt", "0.2");
        const Rate lower = truth()["efficiency"].counts;
        QVERIFY(lower.value() < before.value());
        QCOMPARE(efficiency().change, "same");
        set("booklet.min_pt", "0.3");
        VERIFY_CONTAINS(efficiency().help.toStdString(), "In the reference: " + toText(lower));
        QCOMPARE(efficiency().changeInk, ui::Ink::Good);
    }

    void aChangeIsGivenInTheDigitsOfItsValue() {
        const auto changeOf = [](const char* key, Rate before, Rate now) {
            const Comparison comparison{.metrics = {{{&metricNamed(key), before}, {&metricNamed(key), now}}}};
            return ui::withChanges({{.metric = key}}, &comparison).front().change;
        };
        QCOMPARE(changeOf("track_efficiency", {2722, 2736}, {2723, 2736}), "▲0.04");
        QCOMPARE(changeOf("track_efficiency", {2722, 2736}, {2000, 2736}), "▼26.4");
        QCOMPARE(changeOf("track_fake_rate", {50, 8695}, {50, 8698}), "same");
        QCOMPARE(changeOf("trackml_score", {98716, 100000}, {98714, 100000}), "▼0.0001");
        QCOMPARE(changeOf("trackml_score", {9919, 10000}, {10000, 10000}), "▲0.0081");
        QCOMPARE(changeOf("tracks", {8755, 1}, {7000, 1}), "▼1,755");
    }

    void aBandOfTargetsFillsItsPlotAndKeepsThePreset() {
        const Interval all = ui::homeOfX(plot("efficiencyPt").content());
        set("truth.min_pt", "0.15");
        set("truth.max_pt", "1");
        const Interval band = ui::homeOfX(plot("efficiencyPt").content());
        QVERIFY(all.high > 2 && band.high > 1 && band.high < 1.5);
        QVERIFY(band.low < 0.2);
        QCOMPARE(m_window->bench().presets().followed(), findPreset("silicon"));
    }

    void aFirstPinIsNamedByItsChangeFromThePreset() {
        set("booklet.min_pt", "1.5");
        press("pin");
        QCOMPARE(m_window->bench().scenarios().pins().at(0).name, "Least pT 1.5");
        const Study theirs = Study().setText("input.tracks", "runs/mikado.v2.csv.gz");
        QCOMPARE(ui::suggestedPinName({theirs}, {}, jobs::tracks), "mikado.v2");
    }

    void theRatioPanelFollowsAZoom() {
        press("pin");
        set("booklet.min_pt", "1.5");
        plot("efficiencyEta").zoomTo({-1, 2}, {50, 100});
        m_window->settle();
        QCOMPARE(plot("efficiencyEtaRatio").viewport().right, 2.f);
        plot("efficiencyEtaRatio").resetZoom();
        QTRY_VERIFY(!plot("efficiencyEta").isZoomed());
    }

    void theViewListsSettingsReasonsAndParticles() {
        m_window->showTab("Compare");
        VERIFY_CONTAINS(m_window->textOf("compareNote"), "Press Pin");
        const Metrics before = truth();
        press("pin");
        set("booklet.min_pt", "1.5");
        QCOMPARE(table("changedSettings")["setting"].toText(0), "Least pT [GeV]");
        QCOMPARE(table("changedSettings")["silicon preset"].toText(0), "0.5");
        m_window->showTab("Lost and gained");
        QCOMPARE(before["found"].count() + particlesThatWere("gained"),
                 truth()["found"].count() + particlesThatWere("lost"));
        QCOMPARE(table("changedParticles")["missed for"].toText(0), "Least pT");
        QCOMPARE(table("changedReasons")["current"].values<std::uint64_t>().back(),
                 truth()["targets"].count() - truth()["found"].count());
        const auto& views = m_window->find<QTabWidget>("comparedViews");
        QVERIFY(!views.isTabVisible(2)); // a cut leaves the particles' hits as they are
        set("example.particles", "90");
        QVERIFY(views.isTabVisible(2));
        m_window->showTab("Acceptance");
        QCOMPARE(plot("comparedLayers").content().series.size(), 2U);
    }

    void aLostParticleLeadsToItsStory() {
        for (const Job& job : {jobs::booklet, jobs::tracks}) {
            m_window->showPage(job);
            m_window->bench().scenarios().replace({});
            set("booklet.min_pt", "0.5");
            press("pin");
            set("booklet.min_pt", "20");
            m_window->showTab("Compare");
            m_window->showTab("Lost and gained");
            QVERIFY(!table("changedParticles").find("event"));
            QTableView* view = m_window->find<ui::TableView>("changedParticles").view();
            view->setCurrentIndex(view->model()->index(2, 0));
            QTest::keyClick(view, Qt::Key_Return);
            const std::string title = "Particle " + table("changedParticles")["particle_id"].toText(2) + ": ";
            QTRY_VERIFY_WITH_TIMEOUT(m_window->textOf("storyTitle").starts_with(title), 60'000);
            const auto& listed = m_window->find<ui::TableView>("lostParticles");
            QCOMPARE(listed.selectedRows().count, 1U);
            QCOMPARE(listed.selectedRows().read(0, 1)["particle_id"].toText(0),
                     table("changedParticles")["particle_id"].toText(2));
        }
    }

    void aParticleLostInAnotherEventLeadsThere() {
        press("pin");
        m_window->showTab("Compare");
        set("booklet.min_pt", "20");
        m_window->showTab("Lost and gained");
        m_window->click("compareAll");
        waitUntil([&] { return !m_window->find<QWidget>("compareAll").isVisible(); });
        const Table changed = table("changedParticles");
        const std::size_t last = changed.rowCount() - 1;
        QVERIFY(changed["event"].integer(last) > 0);
        QTableView* view = m_window->find<ui::TableView>("changedParticles").view();
        view->setCurrentIndex(view->model()->index(static_cast<int>(last), 0));
        QTest::keyClick(view, Qt::Key_Return);
        const std::string title = "Particle " + changed["particle_id"].toText(last) + ": ";
        QTRY_VERIFY_WITH_TIMEOUT(m_window->textOf("storyTitle").starts_with(title), 60'000);
        QCOMPARE(m_window->bench().source().shownEvent(), changed["event"].integer(last));
    }

    void aFigureNamesTheBandThatItShows() {
        set("truth.min_pt", "0.01");
        set("truth.max_pt", "1");
        const ui::PlotContent content = ui::figureOf(plot("efficiencyPt").asShown(), {}).plot.content;
        QCOMPARE(content.bands.size(), 1U);
        QCOMPARE(content.bands.front().name, "not targets");
    }

    void theReferenceStepsWithTheEvent() {
        press("pin");
        m_window->bench().source().showEvent(1);
        m_window->settle();
        const Rate second = truth()["efficiency"].counts;
        m_window->bench().source().showEvent(0);
        set("booklet.min_pt", "1.5");
        m_window->bench().source().showEvent(1);
        m_window->settle();
        VERIFY_CONTAINS(efficiency().help.toStdString(), "In the reference: " + toText(second));
    }

    void thePinSurvivesOtherData() {
        const Rate before = truth()["efficiency"].counts;
        press("pin");
        m_window->showTab("Compare");
        m_window->showTab("Lost and gained");
        set("example.seed", "5");
        VERIFY_CONTAINS(efficiency().help.toStdString(), "In the reference: " + toText(before));
        VERIFY_CONTAINS(m_window->textOf("compareNote"), "do not share their particles");
        QCOMPARE(table("changedParticles").rowCount(), 0U);

        const Folder folder;
        m_window->drop(folder.write("hits.csv", "x,y,z\n30,0,1\n60,0,2\n90,0,3\n"));
        m_window->settle();
        VERIFY_CONTAINS(m_window->textOf("compareNote"), "has no truth");
    }

    void allEventsAreComparedUntilTheNextEdit() {
        press("pin");
        m_window->showTab("Compare");
        set("booklet.min_pt", "1.5");
        m_window->showTab("Lost and gained");
        const std::size_t lostInOne = particlesThatWere("lost");
        m_window->click("compareAll");
        waitUntil([&] { return !m_window->find<QWidget>("compareAll").isVisible(); });
        QVERIFY(particlesThatWere("lost") > lostInOne);
        QCOMPARE(table("changedSettings").rowCount(), 1U);
        set("booklet.min_pt", "0.5");
        QVERIFY(m_window->find<QWidget>("compareAll").isVisible());
        QCOMPARE(table("changedParticles").rowCount(), 0U);
    }

    void namedScenariosAreOverlaidAndSavedWithTheStudy() {
        press("pin");
        set("input.where", "layer != 0");
        press("pin");
        press("pin"); // the same again adds none
        set("input.where", "");
        set("example.seed", "5");
        press("pin");
        QCOMPARE(curveNames(), "silicon preset|Keep hits where: layer != 0|Random seed (Example) 5");
        press("scenarios");
        auto& list = m_window->find<QListWidget>("scenarioList");
        list.item(0)->setText("<b>nominal");
        list.item(1)->setText("<b>nominal");
        list.setCurrentRow(2);
        press("makeReference");
        m_window->find<QDialog>("scenarioDialog").accept();
        set("booklet.min_pt", "1.5");
        const QString names = "Random seed (Example) 5|<b>nominal|<b>nominal 2|current";
        QCOMPARE(curveNames(), names);
        QCOMPARE(plot("efficiencyEtaRatio").content().series.size(), 3U);
        const std::vector<ui::Series> before = plot("efficiencyEta").content().series;

        const Folder folder;
        m_window->keeper().saveAs();
        m_window->choosePath(folder.path() / "slide.toml");
        QVERIFY(!m_window->keeper().isModified());
        m_window->keeper().startNew();
        QVERIFY(m_window->bench().scenarios().pins().empty());
        m_window->drop(folder.path() / "slide.toml");
        m_window->settle();
        QCOMPARE(curveNames(), names);
        QVERIFY(plot("efficiencyEta").content().series == before);
        QVERIFY(!m_window->keeper().isModified());
        m_window->bench().scenarios().remove(1);
        QVERIFY(m_window->keeper().isModified());
    }

    void aPinRightAfterAnEditKeepsThatEdit() {
        press("pin");
        for (const auto& [key, text] : {std::pair("booklet.min_pt", "1.5"), {"example.seed", "5"}}) {
            m_window->bench().document().setText(key, text);
            press("pin");
            QVERIFY(m_window->bench().scenarios().pins().back().input.study == m_window->bench().study());
        }
        QCOMPARE(plot("efficiencyEta").content().series.size(), 3U);
    }

    void aLaterChangeIsCarriedOverToAllScenarios() {
        press("pin");
        set("booklet.min_pt", "1.5");
        set("booklet.impact_max", "1");
        set("input.where", "layer != 0");
        press("pin");
        set("booklet.min_pt", "1.2");
        set("example.seed", "5");
        press("scenarios");
        m_window->click("updateScenarios");
        m_window->answer("Update");
        m_window->settle();
        const std::vector<Scenario> both = m_window->bench().scenarios().scenarios();
        QCOMPARE(settingText("example.seed", both.at(0).study.value("example.seed")), "5");
        QVERIFY(both.at(1).study == m_window->bench().study());
        QCOMPARE(differingKeys(both[0].study, both[1].study),
                 (std::vector<std::string>{"booklet.impact_max", "booklet.min_pt", "input.where"}));
        QCOMPARE(settingText("booklet.min_pt", both[0].study.value("booklet.min_pt")), "0.5");
        QCOMPARE(plot("efficiencyEta").content().series.size(), 2U);
        QVERIFY(!m_window->find<QWidget>("updateScenarios").isEnabled());
    }

    void aScenarioThatCannotRunIsLeftOutAndNamed() {
        const Folder folder;
        press("pin");
        m_window->bench().scenarios().add(
            {"gone", {Study().setText("input.paths", (folder.path() / "gone").string())}});
        m_window->bench().scenarios().add({"typo", {Study(m_window->bench().study()).setText("input.where", "lyer")}});
        m_window->showTab("Compare");
        set("booklet.min_pt", "1.5");
        VERIFY_CONTAINS(m_window->textOf("compareNote"), "“gone” is left out");
        VERIFY_CONTAINS(m_window->textOf("compareNote"), "“typo” is left out: input.where");
        VERIFY_CONTAINS(m_window->textOf("reference"), "2 scenarios left out");
        m_window->showTab("Efficiency");
        QCOMPARE(curveNames(), "silicon preset|current");
    }

    void theCutsAreShownCopiedAndSaved() {
        set("booklet.middle_r_min", "60");
        m_window->click("export");
        auto& dialog = *dynamic_cast<ui::ExportDialog*>(&m_window->find<QDialog>());
        VERIFY_CONTAINS(m_window->find<QPlainTextEdit>("exportText").toPlainText().toStdString(), "rMinMiddle=60 *");
        m_window->choose("exportTarget", "traccc, as flags");
        VERIFY_CONTAINS(m_window->textOf("exportMessage"), "booklet.middle_r_min, which has no counterpart");
        const std::string expected = exportedCuts(m_window->bench().study(), ExportTarget::Traccc).text;
        m_window->click("copyExport");
        QCOMPARE(QGuiApplication::clipboard()->text().toStdString(), expected);
        const Folder folder;
        dialog.saveAs(QString::fromStdString(folder.path() / "flags"));
        QCOMPARE(readFile(folder.path() / "flags"), expected);
        dialog.saveAs(QString::fromStdString(folder.path() / "flags" / "below"));
        QVERIFY(!m_window->textOf("exportMessage").starts_with("Saved"));
    }

    void aRatioPanelThatAppearsUnseenTakesThePlotsZoom() {
        ui::RatioPlot pair("share", "Share");
        const ui::Series series{.data = {{{0, 10}, 0.5}}};
        ui::PlotContent content{.x = {"x", Interval{0, 10}}, .y = {"y", Interval{0, 1}}, .series = {series, series}};
        const ui::Plot& panel = *pair.findChild<ui::Plot*>("shareRatio");
        pair.setContent(content);
        pair.plot().zoomTo({2, 3}, {0, 1});
        QCoreApplication::processEvents();
        content.withRatios = true;
        pair.setContent(content);
        QCoreApplication::processEvents();
        QCOMPARE(panel.asShown().content.x.range, std::optional(Interval{2, 3}));
        pair.plot().resetZoom();
        QTRY_VERIFY(!panel.isZoomed());
    }

    void linksCannotBeExported() {
        set("booklet.method", "links");
        m_window->click("export");
        VERIFY_CONTAINS(m_window->textOf("exportMessage"), "no seeder like links");
        QVERIFY(!m_window->find<QPushButton>("copyExport").isEnabled());
    }
};

SEEDBED_TEST_IN(ComparePinTest, QApplication)

} // namespace seedbed::test

#include "compare_test.moc"
