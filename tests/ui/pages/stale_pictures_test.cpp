// Ways in which the past once stayed on show.
#include "compute/input/simulate/example.h"
#include "compute/stages/fold/fold_stage.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "tests/ui/window_driver.h"
#include "ui/kit/views/headlines.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/common/page.h"
#include "ui/pages/common/thumbnails.h"

#include <QApplication>
#include <QSignalSpy>
#include <QTabWidget>

namespace seedbed {

class StalePicturesTest : public QObject {
    Q_OBJECT

    static Study tinyExample() { return test::smallExample().setText("example.particles", "20"); }

    static std::vector<ui::Series> seedEfficiencies(test::Driver& window) {
        return window.page(jobs::booklet).findChild<ui::Plot*>("efficiencyEta")->content().series;
    }

private slots:
    void anImageOfAZoomThatWasUndoneIsDrawnAgain() {
        ui::Plot plot;
        const auto present = [&](const Viewport& viewport) {
            plot.setContent({.x = {"x", Interval{0, 8}}, .y = {"y", Interval{0, 8}}, .images = {{{}, viewport}}});
            QTest::qWait(20);
        };
        plot.show();
        present({});
        present(plot.viewport());
        const Viewport home = plot.viewport();
        QSignalSpy requests(&plot, &ui::Plot::viewportChanged);
        plot.zoomTo({1, 2}, {1, 2});
        QTRY_COMPARE(requests.count(), 1);
        const Viewport zoomed = plot.viewport();
        plot.resetZoom();
        QTest::qWait(20);
        present(zoomed);
        QTRY_COMPARE(requests.count(), 2);
        present(home);
        QCOMPARE(requests.count(), 2);
    }

    void aLegendThatHasGoneGivesBackItsRoom() {
        ui::Plot plot;
        const auto heightWith = [&](const std::vector<ui::ColourKey>& keys) {
            plot.setContent({.keys = keys, .colourBar = ui::ColourBar{"hits", {1, 2}}});
            QTest::qWait(20);
            return plot.viewport().height;
        };
        plot.show();
        const std::uint32_t full = heightWith({});
        QVERIFY(heightWith({{"cell 1"}}) < full);
        QCOMPARE(heightWith({}), full);
    }

    void aMapGivesWayToEveryRowOfItsLegend() {
        ui::Plot plot;
        const auto topWith = [&](const std::vector<ui::Lines>& lines) {
            plot.setContent({.y = {"y", Interval{0, 1}},
                             .lines = lines,
                             .keys = {{"hits"}},
                             .colourBar = ui::ColourBar{"hits", {1, 2}}});
            QTest::qWait(20);
            return plot.pixelOf({0, 1}).y();
        };
        plot.resize(300, 300);
        plot.show();
        const int oneRow = topWith({}), twoRows = topWith({{.name = "shift × 2", .followsFrame = true}});
        QVERIFY(twoRows > oneRow + 8);
        QCOMPARE(topWith({{.name = "shift × 2,000 (146 of 15,360)", .followsFrame = true}}), twoRows);
    }

    /// A tall plot has more ticks, whose labels have more digits.
    void tickLabelsThatHaveGoneGiveBackTheirRoom() {
        const auto widthAfter = [](const std::vector<int>& heights) {
            ui::Plot plot;
            plot.setContent({.x = {"x", Interval{0, 1}}, .y = {"ratio", Interval{-0.002, 0.002}}});
            for (const int height : heights) {
                plot.resize(300, height);
                plot.show();
                QTest::qWait(20);
            }
            return plot.viewport().width;
        };
        QVERIFY(widthAfter({700, 701}) < widthAfter({161, 160}));
        QCOMPARE(widthAfter({700, 701, 160}), widthAfter({161, 160}));
        QCOMPARE(widthAfter({161, 160, 701}), widthAfter({700, 701}));
    }

    /// The first two previews of a detector are under way together, and each finds another layer the fullest.
    void theMapIsOfTheLayerThatIsMarked() {
        test::Driver window({.study = tinyExample().setText("input.paths", "example:tpc"), .device = "reference"});
        window.settle();
        window.bench().setLive(false);
        window.bench().source().open({"example:silicon"});
        window.settle();
        QStringList drawn;
        QStringList marked;
        connect(window.currentPage(), &ui::Page::presented, this, [&] {
            drawn << window.find<ui::Plot>("map").asShown().title;
            marked << QString("Layer %1").arg(window.find<ui::Thumbnails>().currentRow());
        });
        for (const char* where : {"r < 50", "r > 50"}) {
            window.bench().document().setText("input.where", where);
            window.currentPage()->preview();
        }
        window.settle();
        QVERIFY(!drawn.isEmpty());
        QCOMPARE(drawn, marked);
    }

    void aPickInAStalePictureStaysWithItsDetector() {
        test::Driver window({.study = tinyExample(), .device = "reference"});
        window.settle();
        window.bench().setLive(false);
        window.bench().source().open({"example:tpc"});
        window.settle();
        const ui::Plot& map = window.find<ui::Plot>("map");
        window.find<ui::Thumbnails>().setCurrentRow(30);
        window.settle();
        QCOMPARE(map.asShown().title, "Layer 30");
        window.currentPage()->preview();
        window.find<ui::Thumbnails>().setCurrentRow(20); // in the old picture still
        window.settle();
        QVERIFY(!window.currentPage()->isStale());
        const test::Driver fresh({.study = window.bench().study(), .device = "reference"});
        QCOMPARE(map.asShown().title, fresh.find<ui::Plot>("map").asShown().title);
    }

    void aFadedPictureStaysFadedUntilItsSuccessorComes() {
        test::Driver window({.study = tinyExample(), .device = "reference"});
        window.settle();
        window.bench().setLive(false);
        window.bench().document().setText("grid.bins", "5");
        window.settle();
        std::string onArrival;
        connect(window.currentPage(), &ui::Page::presented, this, [&] { onArrival += window.textOf("badge"); });
        window.currentPage()->preview();
        QCOMPARE(window.textOf("badge"), "Out of date. Binning the hits…");
        window.settle();
        QVERIFY(!onArrival.starts_with("Out of date"));
        QCOMPARE(window.textOf("badge"), "");
    }

    void theTotalsOfAGoLeaveWithItsFiles() {
        const test::Folder folder;
        writeExample(tinyExample(), folder.path());
        test::Driver window({.study = Study().setText("input.paths", folder.path().string()), .device = "reference"});
        for (const Job& job : {jobs::booklet, jobs::fold}) {
            window.showPage(job);
            window.settle();
            window.goAndWait();
        }
        window.settle();
        const auto curves = [&] { return seedEfficiencies(window).size(); };
        const auto source = [&] { return window.find<ui::HeadlineRow>().headlines().front().detail; };
        QCOMPARE(source(), "in 3 events");
        QCOMPARE(curves(), 2U);

        writeExample(test::smallExample().setText("example.particles", "30"), folder.path());
        window.drop(folder.path());
        window.settle();
        QCOMPARE(source(), "in event 0");
        window.showPage(jobs::booklet);
        window.settle();
        QCOMPARE(curves(), 1U);
    }

    void aFoldSettingDoesNotKeepAGoFromTheBookletPage() {
        test::Driver window({.study = tinyExample(), .device = "reference"});
        window.showPage(jobs::booklet);
        window.settle();
        window.bench().document().setText("fold.where", "z > 0");
        window.settle();
        window.goAndWait();
        QCOMPARE(seedEfficiencies(window).at(1).name, "all 3 events");
    }

    void aComparisonListsNoSettingThatItsPageDoesNotFollow() {
        test::Driver window({.study = tinyExample(), .device = "reference"});
        window.showPage(jobs::booklet);
        window.settle();
        window.click("pin");
        window.find<QTabWidget>("bookletViews").setCurrentWidget(&window.find<QWidget>("compareView"));
        window.bench().document().setText("fold.where", "z > 0");
        window.bench().document().setText("grid.bins", "5");
        window.settle();
        window.bench().document().setText("fold.where", "");
        window.settle();
        QCOMPARE(window.find<ui::TableView>("changedSettings").table().rowCount(), 1U);
    }
};

SEEDBED_TEST_IN(StalePicturesTest, QApplication)

} // namespace seedbed

#include "stale_pictures_test.moc"
