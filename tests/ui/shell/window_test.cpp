#include "compute/pipeline/pipeline.h"
#include "compute/stages/grid/grid_stage.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "tests/ui/window_driver.h"
#include "ui/kit/views/table_actions.h"
#include "ui/kit/views/table_view.h"
#include "ui/pages/grid/grid_page.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QScopeGuard>
#include <QSignalSpy>
#include <QSlider>
#include <QTabWidget>
#include <QTableView>
#include <QThread>

namespace seedbed::test {

class WindowTest : public QObject {
    Q_OBJECT

    static const ui::GridScene& sceneOf(const Driver& window) {
        return static_cast<ui::GridPage&>(window.page(jobs::grid)).scene();
    }

    /// Starts a Go of over ten billion cells, which is still running whenever a test looks.
    static void startLongGo(Driver& window) {
        Study study = window.bench().study();
        study.setText("example.events", "4000").setText("example.particles", "1").setText("run.memory", "400 MiB");
        window.bench().document().replace(study.setText("grid.bins", "256").setText("grid.phi_bins", "512"));
        window.settle();
        window.click("go");
    }

private slots:
    void opensOnTheExampleAndFitsASmallScreen() {
        const Driver window({.study = Study().setText("example.particles", "50")});
        QCOMPARE(window.textOf("inputName"), "example:silicon");
        QVERIFY(sceneOf(window).hits.rowCount() > 0);
        QCOMPARE(window.enabledButtons(), 2);
        QVERIFY(window.minimumSizeHint().width() <= 1366 && window.minimumSizeHint().height() <= 700);
    }

    void anInvalidValueDisablesBothButtonsAndSaysWhy_data() {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("bad");
        QTest::addColumn<QString>("reason");
        QTest::addColumn<QString>("good");
        QTest::newRow("out of range") << "grid.bins" << "0" << "out of range" << "8";
        QTest::newRow("no number") << "grid.bins" << "many" << "cannot be 'many'" << "8";
        QTest::newRow("nothing") << "grid.phi_bins" << "" << "whole number" << "8";
        QTest::newRow("markup") << "grid.z_min" << "<b>1</b>" << "cannot be '<b>1</b>'" << "";
    }
    void anInvalidValueDisablesBothButtonsAndSaysWhy() {
        QFETCH(QString, key);
        QFETCH(QString, bad);
        QFETCH(QString, reason);
        QFETCH(QString, good);
        Driver window;
        window.type(key, bad);
        window.settle();
        QCOMPARE(window.enabledButtons(), 0);
        VERIFY_CONTAINS(window.problemOf(key), reason.toStdString());
        QCOMPARE(window.find<QLabel>("problem:" + key).textFormat(), Qt::PlainText);
        for (const char* button : {"preview", "go"})
            QVERIFY(window.find<QWidget>(button).toolTip().contains(reason.toHtmlEscaped()));
        VERIFY_CONTAINS(window.textOf("badge"), "Out of date");
        QVERIFY(sceneOf(window).hits.rowCount() > 0);
        QTest::keyClick(&window, Qt::Key_Return, Qt::ControlModifier);
        QVERIFY(!window.bench().runner().isRunning());

        window.type(key, good);
        window.settle();
        QCOMPARE(window.enabledButtons(), 2);
        QCOMPARE(window.problemOf(key), "");
        QCOMPARE(window.textOf("badge"), "");
    }

    void changingTabValidatesAgain() {
        Driver window;
        window.goAndWait();
        QCOMPARE(window.currentPage(), nullptr);
        window.bench().document().setText("grid.bins", "0");
        window.showPage(jobs::grid);
        QCOMPARE(window.enabledButtons(), 0);
        VERIFY_CONTAINS(window.problemOf("grid.bins"), "out of range");
    }

    void anEarlierStageBlocksThePageAndLeadsToItsField() {
        Driver window;
        window.bench().document().setText("run.streams", "0");
        window.settle();
        QCOMPARE(window.enabledButtons(), 0);
        VERIFY_CONTAINS(window.textOf("blocked"), "Blocked by the Device panel: Workers");
        window.click("showField");
        QVERIFY(window.find<QWidget>("run.streams").hasFocus());
        VERIFY_CONTAINS(window.problemOf("run.streams"), "out of range");
        window.type("run.streams", "1");
        window.settle();
        QCOMPARE(window.enabledButtons(), 2);
    }

    void theLastOfABurstOfEditsIsShown() {
        Driver window;
        const QSignalSpy pictures(window.currentPage(), &ui::Page::presented);
        for (int bins = 2; bins <= 60; ++bins)
            window.type("grid.bins", QString::number(bins));
        window.settle();
        QCOMPARE(sceneOf(window).plan->bins, 60u);
        QVERIFY(!window.currentPage()->isStale());
        QVERIFY2(pictures.size() < 10, "the edits in between were not skipped");
    }

    void picturesFlowDuringADrag() {
        Driver window;
        auto* slider = window.find<QWidget>("grid.phi_bins").findChild<QSlider*>();
        const QSignalSpy pictures(window.currentPage(), &ui::Page::presented);
        // There is a newer edit at every turn of the event loop, so no picture is ever the newest.
        for (int turn = 0; pictures.size() < 3; ++turn) {
            slider->setValue(300 + 50 * (turn % 7));
            QCoreApplication::processEvents();
        }
        window.settle();
        QCOMPARE(sceneOf(window).plan->phi.count, window.bench().study()[settings::gridPhiBins]);
    }

    void withoutLiveThePictureGoesStaleUntilPreview() {
        Driver window;
        window.click("live");
        window.type("grid.bins", "5");
        window.click("logColour");
        window.settle();
        QCOMPARE(sceneOf(window).plan->bins, 32u);
        QVERIFY(sceneOf(window).map.colourBar->logarithmic);
        VERIFY_CONTAINS(window.textOf("badge"), "press Preview");
        QTest::keyClick(&window, Qt::Key_F5);
        window.settle();
        QCOMPARE(sceneOf(window).plan->bins, 5u);
        QCOMPARE(window.textOf("badge"), "");
    }

    void aPictureFadesWhileItsSuccessorTakesLong() {
        std::atomic<bool> begun = false;
        std::atomic<bool> mayEnd = false;
        Driver window;
        const QScopeGuard release([&] { mayEnd = true; });
        window.bench().previewer().preview({jobs::grid, window.bench().input(), nullptr},
                                           [&](Pipeline&, const ui::PreviewInput&) -> ui::Delivery {
                                               for (begun = true; !mayEnd;)
                                                   QThread::msleep(1);
                                               return [] {};
                                           });
        waitUntil([&] { return begun.load(); });
        window.type("grid.bins", "9");
        waitUntil([&] { return window.textOf("badge").starts_with("Out of date. Binning the hits…"); });
        mayEnd = true;
        window.settle();
        QCOMPARE(window.textOf("badge"), "");
    }

    void goKeepsAResultThatCanBeBrowsedAndSaved() {
        Driver window;
        window.goAndWait();
        std::size_t hits = 0;
        for (const EventEntry& event : window.bench().source().data()->events)
            hits += event.hitCount;
        QVERIFY(window.find<QWidget>("result").isVisible());
        QCOMPARE(window.find<ui::TableView>("table:hits").table().rowCount(), hits);

        const Folder folder;
        for (const char* refusal : {"", "not saved"}) {
            window.bench().runner().save(folder.path() / "out");
            waitUntil([&] { return !window.bench().runner().isSaving(); });
            QCOMPARE(window.textOf("jobFailure").empty(), *refusal == 0);
            VERIFY_CONTAINS(window.textOf("jobFailure"), refusal);
        }
        QCOMPARE(std::ranges::count(readFile(folder.path() / "out/hits.csv"), '\n'), hits + 1);
    }

    void previewsWorkDuringAGoAndCancelIsClean() {
        Driver window;
        startLongGo(window);
        QVERIFY(!window.find<QWidget>("go").isEnabled());
        window.type("grid.bins", "3");
        window.settle();
        QCOMPARE(sceneOf(window).plan->bins, 3u);
        waitUntil([&] { return window.textOf("job").ends_with(" left") || !window.bench().runner().isRunning(); });
        VERIFY_CONTAINS(window.textOf("job"), "of 4,000 events");

        window.click("cancel");
        waitUntil([&] { return !window.bench().runner().isRunning(); });
        QVERIFY(!window.bench().runner().result());
        QCOMPARE(window.textOf("jobFailure"), "");
        QCOMPARE(window.enabledButtons(), 2);
        QVERIFY(!window.find<QWidget>("cancel").isVisible());
    }

    void closingInMidJobLeavesNothingBehind() {
        std::weak_ptr<const Dataset> data;
        {
            Driver window;
            startLongGo(window);
            window.type("grid.bins", "100");
            data = window.bench().source().data();
            QVERIFY(window.bench().runner().isRunning() && window.bench().previewer().isBusy());
            window.close();
            VERIFY_CONTAINS(window.question(), "Go is still running");
            window.answer("Cancel");
            QVERIFY(window.isVisible() && window.bench().runner().isRunning());
            window.close();
            window.answer("Close");
            window.answer("Discard");
            QVERIFY(!window.isVisible());
        }
        QCoreApplication::processEvents();
        QVERIFY(data.expired());
    }

    void closingAsksWhileATableIsExported() {
        Driver window;
        window.find<ui::TableView>().view()->actions().front()->trigger();
        QVERIFY(!window.close());
        VERIFY_CONTAINS(window.question(), "A table is still being exported");
        window.answer("Cancel");
        waitUntil([&] { return !ui::isExportingTable(window); });
        QVERIFY(window.close());
    }

    void theStatusBarTimesOnlyTheStagesOfThePageOnShow() {
        Driver window;
        window.showPage(jobs::booklet);
        window.settle();
        VERIFY_CONTAINS(window.textOf("report"), "booklet");
        window.showPage(jobs::grid);
        window.settle();
        VERIFY_CONTAINS(window.textOf("report"), "grid");
        QVERIFY(window.textOf("report").find("booklet") == std::string::npos);
    }

    void theStepperAndItsKeysChangeTheEvent() {
        Driver window;
        const std::vector<EventEntry>& events = window.bench().source().data()->events;
        QVERIFY(!window.find<QAction>("Previous event").isEnabled());
        QTest::keyClick(&window, Qt::Key_Right, Qt::AltModifier);
        window.settle();
        QCOMPARE(sceneOf(window).hits["event"].integer(0), events[1].number);
        window.choose("event", QString::number(events[2].number));
        window.settle();
        QCOMPARE(sceneOf(window).hits["event"].integer(0), events[2].number);
        QVERIFY(!window.find<QAction>("Next event").isEnabled());
    }

    void droppedFilesOpenAndBadOnesAreExplained() {
        const Folder folder;
        Driver window;
        window.drop(folder.write("bad.csv", "x,y,z\n1,2,<i>3\n"));
        window.settle();
        VERIFY_CONTAINS(window.textOf("readFailure"), "bad.csv:2");
        QCOMPARE(window.enabledButtons(), 2); // for the example, which stays open

        window.drop(folder.write("<b>good.csv", "x,y,z\n1,2,3\n4,5,6\n7,8,nan\n"));
        window.settle();
        QCOMPARE(window.textOf("readFailure"), "");
        QVERIFY(!window.textOf("dataWarnings").empty());
        QCOMPARE(sceneOf(window).hits.rowCount(), 2u);

        window.drop(folder.write("empty.csv", "x,y,z\n"));
        window.settle();
        QCOMPARE(sceneOf(window).hits.rowCount(), 0u);
    }

    void aStudyReplacesTheSettingsUnlessItIsBad() {
        const Folder folder;
        Driver window;
        folder.write("hits.csv", "x,y,z\n1,2,3\n");
        window.drop(folder.write("a.toml", "format = 1\ninput.paths = ['hits.csv']\ngrid.bins = 7\n"));
        window.settle();
        QCOMPARE(sceneOf(window).plan->bins, 7u);
        QCOMPARE(sceneOf(window).hits.rowCount(), 1u);
        window.drop(folder.write("b.toml", "format = 1\ngrid.bin = 9\n"));
        window.settle();
        VERIFY_CONTAINS(window.textOf("studyFailure"), "grid.bins");
        QCOMPARE(window.bench().study()[settings::gridBins], 7);
    }

    void verifyMarksTheDevicesPictureAndTheReferenceCanBeChosen() {
        SKIP_WITHOUT_DEVICE();
        Driver window;
        VERIFY_CONTAINS(window.textOf("report"), "on the device");
        QCOMPARE(window.textOf("verdict"), "");
        window.click("verify");
        waitUntil([&] { return window.textOf("verdict") != "verifying…"; });
        QCOMPARE(window.textOf("verdict"), "✓ verified");
        const ui::GridScene onDevice = sceneOf(window);

        window.choose("device", "Reference (plain C++)");
        window.settle();
        VERIFY_CONTAINS(window.textOf("report"), "in plain C++");
        QCOMPARE(window.textOf("verdict"), "");
        QVERIFY(!window.find<QWidget>("verify").isEnabled());
        COMPARE_TABLES(sceneOf(window).hits, onDevice.hits);
    }

    void aDeviceThatFailsIsExplained() {
        Driver window({.study = smallExample(), .device = "99"});
        VERIFY_CONTAINS(window.textOf("deviceAdvice"), "no device '99'");
        VERIFY_CONTAINS(window.textOf("report"), "in plain C++");

        // With the page out of sight, nothing tries again.
        window.goAndWait();
        ui::Previewer::Request request;
        request.input = window.bench().input();
        window.bench().previewer().preview(request, [](Pipeline&, const ui::PreviewInput&) -> ui::Delivery {
            throw DeviceError(DeviceFault::Driver, "The device was lost.");
        });
        window.settle();
        QCOMPARE(window.textOf("previewFailure"), "The preview failed. The device was lost.");
        window.showPage(jobs::grid);
        window.settle();
        QCOMPARE(window.textOf("previewFailure"), "");
    }
};

SEEDBED_TEST_IN(WindowTest, QApplication)

} // namespace seedbed::test

#include "window_test.moc"
