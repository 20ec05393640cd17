#include "compute/base/core/text.h"
#include "compute/pipeline/pipeline.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "tests/ui/window_driver.h"
#include "ui/kit/views/headlines.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/booklet/booklet_page.h"

#include <QAbstractButton>
#include <QApplication>
#include <QLineEdit>
#include <QTableView>

namespace seedbed::test {

class BookletPageTest : public QObject {
    Q_OBJECT

    Folder m_folder;
    std::optional<Driver> m_window;

    void open(const Study& study) {
        m_window.emplace(ui::WindowOptions{.study = study});
        m_window->showPage(jobs::booklet);
        m_window->settle();
    }
    /// Seven straight tracks start in the first of five barrels, so that each is a chain from row 1.
    void openTracks(const std::string& header = "hit_id,x,y,z,volume_id,layer_id") {
        std::string csv = header + "\n";
        for (int track = 0; track < 7; ++track)
            for (int row = 0; row < 5; ++row)
                csv += QString("%1,%2,0,%3,1,%4\n")
                           .arg(10 * track + row)
                           .arg(100 + 10 * row)
                           .arg(60 * track)
                           .arg(row)
                           .toStdString();
        open(Study()
                 .setText("input.paths", m_folder.write("hits.csv", csv).string())
                 .setText("booklet.method", "links")
                 .setText("booklet.row_gap", "1")
                 .setText("booklet.threads", "2")
                 .setText("booklet.blocks", "2"));
    }
    void type(const QString& key, const QString& text) {
        m_window->type(key, text);
        m_window->showPage(jobs::booklet);
        m_window->settle();
    }
    const ui::BookletScene& scene() const {
        return static_cast<ui::BookletPage&>(m_window->page(jobs::booklet)).scene();
    }
    ui::Plot& plot(const QString& name) const { return m_window->find<ui::Plot>(name); }
    ui::Headline figure(const QString& label) const {
        const std::vector<ui::Headline>& all = m_window->find<ui::HeadlineRow>("figures").headlines();
        const auto found =
            std::ranges::find_if(all, [&](const ui::Headline& one) { return one.label.endsWith(label); });
        return found == all.end() ? ui::Headline() : *found;
    }
    QList<std::uint64_t> listedBottoms() const {
        const Table& table = m_window->find<ui::TableView>("seeds").table();
        QList<std::uint64_t> ids;
        for (std::size_t row = 0; row < table.rowCount(); ++row)
            ids.push_back(table["bottom"].integer(row));
        return ids;
    }

private slots:
    void cleanup() { m_window.reset(); }

    void showsEachRateWithItsCountsIntervalAndCuts() {
        wantDevice();
        open(smallExample());
        const auto reference = Pipeline::create(nullptr);
        reference->select(m_window->bench().input().data, {0, 1}, smallExample());
        const Metrics expected = reference->metrics(jobs::booklet);
        const Rate efficiency = expected["efficiency"].counts;
        QVERIFY(efficiency.part > 0);
        QCOMPARE(figure("Seed efficiency").value.toStdString(), percentText(efficiency));
        QCOMPARE(figure("Seed efficiency").detail.toStdString(),
                 withCommas(efficiency.part) + " of " + withCommas(efficiency.whole) + "\n" + intervalText(efficiency));
        QCOMPARE(figure("Fake seeds").value.toStdString(), percentText(expected["fake_rate"].counts));
        QCOMPARE(figure("Pairs").value.toStdString(), withCommas(expected["pairs"].count()));
        VERIFY_CONTAINS(m_window->textOf("truthNote"), "pT ≥ 1 GeV, |η| ≤ 2.5");
        QCOMPARE(m_window->textOf("cautions"), "");

        Rate drawn;
        for (const ui::Datum& bin : plot("seedFakesEta").content().series.at(0).data)
            drawn = {drawn.part + std::get<Rate>(bin.source).part, drawn.whole + std::get<Rate>(bin.source).whole};
        QCOMPARE(drawn, expected["fake_rate"].counts);

        QVERIFY(scene().display.hits[0].isNull());
        m_window->showTab("Event");
        QCOMPARE(scene().chosenCount, expected["seeds"].count());
        m_window->choose("seedChoice", "True seeds");
        m_window->settle();
        QCOMPARE(scene().chosenCount, expected["fake_rate"].counts.whole - expected["fake_rate"].count());
    }

    void aCrowdOfSeedsIsSampledUntilTheViewZoomsIn() {
        open(smallExample().setText("example.events", "1").setText("example.particles", "1200"));
        m_window->showTab("Event");
        ui::Plot& rz = *m_window->find<ui::EventDisplay>("seedDisplay").plot(Projection::RZ);
        const std::vector<std::uint32_t> atHome = scene().drawnIn[0];
        QVERIFY(scene().chosenCount > 1000 && atHome.size() > 300 && atHome.size() < 500);
        VERIFY_CONTAINS(rz.asShown().note.toStdString(), " of " + counted(scene().chosenCount, "seed"));
        rz.zoomTo({0, 40}, {30, 40});
        m_window->settle();
        QCOMPARE(scene().drawnIn[0].size(), scene().chosenCount);

        QTest::keyClicks(m_window->find<QWidget>("drawnPt").findChild<QLineEdit*>(), "2");
        m_window->settle();
        const auto fast = std::ranges::count_if(scene().seeds["pt"].values<float>(), [](float pt) { return pt >= 2; });
        QVERIFY(fast > 0);
        QCOMPARE(std::ssize(scene().drawnIn[0]), fast);
    }

    void aSparseBinSetsNoRange() {
        const ui::Performance performance{.curves = {{{{0, 1, {95, 100}}, {1, 2, {1, 3}}}}},
                                          .seedFakes = {{{{0, 1, {5, 100}}, {1, 2, {3, 3}}}}}};
        const std::array lines{ui::NamedPerformance{.performance = &performance}};
        QVERIFY(ui::efficiencyPlot(lines, {}, CurveAxis::Eta).y.range.value().low > 85);
        const ui::PlotContent fakes = ui::seedFakesPlot(lines, CurveAxis::Eta);
        QVERIFY(fakes.y.range.value().high < 10);
        QCOMPARE(fakes.series.at(0).data.size(), 2U);
    }

    void liftsAndShadesTheTruthCutOfEachPlot() {
        open(smallExample().setText("truth.max_eta", "1"));
        const ui::PlotContent& ofPt = plot("efficiencyPt").content();
        QVERIFY(ofPt.series.at(0).data.front().x.high < 1);
        QCOMPARE(ofPt.bands.at(0).x.high, 1);
        const ui::PlotContent& ofEta = plot("efficiencyEta").content();
        QVERIFY(ofEta.series.at(0).data.back().x.low >= 1);
        QCOMPARE(ofEta.bands.at(1).x.low, 1);
    }

    void anInvalidGridPageBlocksItAndSaysSo() {
        open(smallExample());
        QCOMPARE(m_window->enabledButtons(), 2);
        type("grid.bins", "0");
        QCOMPARE(m_window->enabledButtons(), 0);
        VERIFY_CONTAINS(m_window->textOf("blocked"), "Blocked by the Grid page");
        QVERIFY(m_window->currentPage()->isStale());
        type("grid.bins", "8");
        QCOMPARE(m_window->enabledButtons(), 2);

        m_window->bench().document().setText("grid.outside", "drop");
        VERIFY_CONTAINS(m_window->textOf("blocked"), "must not change the seeds");
        m_window->click("showField");
        QCOMPARE(m_window->currentPage()->job(), jobs::grid);
    }

    void editingACutDoesNotRebuildTheGrid() {
        open(smallExample());
        // A stage that is not run again keeps its measured time, to the last digit.
        const auto gridMs = [&] { return m_window->bench().previewer().report().value().timingsMs.at("grid"); };
        const double first = gridMs();
        const std::uint64_t pairs = scene().performance.metrics["pairs"].count();
        type("booklet.min_pt", "2");
        QVERIFY(scene().performance.metrics["pairs"].count() < pairs);
        QVERIFY(gridMs() == first);
        type("grid.bins", "8");
        QVERIFY(gridMs() != first);
    }

    void showsOnlyTheChosenMethodsCutsAndTheirProblems() {
        openTracks();
        QVERIFY(m_window->find<QWidget>("booklet.link_kink").isVisible());
        QVERIFY(!m_window->find<QWidget>("booklet.min_pt").isVisible());
        type("booklet.memory_threads", "2");
        VERIFY_CONTAINS(m_window->problemOf("booklet.memory_threads"), "leaves none");
        QCOMPARE(m_window->enabledButtons(), 0);
    }

    void turnsThroughTheBlocksWithoutTruth() {
        openTracks();
        QCOMPARE(figure("Seeds").value, "7");
        QCOMPARE(figure("Seed efficiency"), ui::Headline());
        QCOMPARE(plot("efficiencyEta").content().message, "The input has no truth.");
        m_window->showTab("Blocks");
        QCOMPARE(plot("seedRows").hoverText({1, 3}), "Row 1: 7 seeds");
        for (const QList<std::uint64_t>& page : {QList<std::uint64_t>{1, 11}, {21, 31}, {41, 51, 61}}) {
            QCOMPARE(listedBottoms(), page);
            m_window->click("nextBlock");
        }
        QVERIFY(!m_window->find<QAbstractButton>("nextBlock").isEnabled());
        QCOMPARE(plot("blocks").hoverText({2, 1}), "Left for dynamic scheduling: seeds 4 to 6 (3)");

        Driver::click(plot("blocks"), {1, 1});
        m_window->settle();
        QCOMPARE(listedBottoms(), (QList<std::uint64_t>{21, 31}));

        type("booklet.first_row", "2");
        QVERIFY(listedBottoms().isEmpty());
        VERIFY_CONTAINS(m_window->textOf("cautions"), "booklet.first_row");
    }

    void aHitInTheDisplayOrARowOfABlockPicksItsSeed() {
        openTracks();
        m_window->showTab("Event");
        const ui::Plot& rz = *m_window->find<ui::EventDisplay>("seedDisplay").plot(Projection::RZ);
        Driver::click(rz, {180, 120});
        VERIFY_CONTAINS(m_window->textOf("seedWords"), "hits 31, 32, 33");
        QCOMPARE(rz.content().lines.back().rings, (std::vector<QPointF>{{180, 110}, {180, 120}, {180, 130}}));

        m_window->showTab("Blocks");
        QTableView& seeds = *m_window->find<ui::TableView>("seeds").view();
        seeds.sortByColumn(1, Qt::DescendingOrder);
        emit seeds.activated(seeds.model()->index(0, 0));
        VERIFY_CONTAINS(m_window->textOf("seedWords"), "hits 11, 12, 13");
    }

    void flagsExactPositionsUntilTheyAreSmeared() {
        openTracks("particle_id,tx,ty,tz,index,geometry_id");
        VERIFY_CONTAINS(m_window->textOf("cautions"), "optimistic");
        m_window->bench().document().setText("input.smear", "[0.01, 0.01]");
        m_window->settle();
        QCOMPARE(m_window->textOf("cautions"), "");
    }

    void keepsTheNominalCurvesBesideTheMisaligned() {
        open(smallExample());
        const ui::Performance aligned = scene().performance;
        QCOMPARE(plot("efficiencyEta").content().series.size(), 1U);
        m_window->bench().document().setText("misalign.shift", "[3, 3, 3]");
        m_window->settle();
        QVERIFY(scene().performance.metrics["found"].count() < aligned.metrics["found"].count());
        QCOMPARE(scene().nominal.value().metrics, aligned.metrics);
        QCOMPARE(scene().nominal.value().curves, aligned.curves);
        QCOMPARE(plot("efficiencyEta").content().series.at(0).name, "nominal");
        VERIFY_CONTAINS(figure("Seed efficiency").detail.toStdString(),
                        "nominal " + percentText(aligned.metrics["efficiency"].counts));
    }

    void goAddsAllEventsUntilTheStudyChanges() {
        open(smallExample());
        m_window->goAndWait();
        m_window->showPage(jobs::booklet);
        waitUntil([&] { return plot("efficiencyPt").content().series.size() == 2; });
        for (const char* name : {"efficiencyPt", "seedFakesPt"})
            QCOMPARE(plot(name).content().series.at(1).name, "all 3 events");
        type("booklet.min_pt", "2");
        QCOMPARE(plot("efficiencyPt").content().series.size(), 1U);
    }
};

SEEDBED_TEST_IN(BookletPageTest, QApplication)

} // namespace seedbed::test

#include "booklet_page_test.moc"
