#include "compute/base/settings/value_text.h"
#include "compute/stages/grid/settings.h"
#include "tests/ui/window_driver.h"
#include "ui/kit/basics/plain_text.h"
#include "ui/kit/basics/theme.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/plot_marks.h"
#include "ui/kit/views/table_model.h"
#include "ui/studies/study_words.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QSlider>
#include <QThread>

#include <numeric>
#include <semaphore>

namespace seedbed::test {

/// The worker, the forms and the table model, each alone.
class WindowPartsTest : public QObject {
    Q_OBJECT

    static QStringList firstColumnOf(const ui::TableModel& model) {
        QStringList texts;
        for (int row = 0; row < model.rowCount(); ++row)
            texts.push_back(model.data(model.index(row, 0)).toString());
        return texts;
    }

private slots:
    void aWorkerFinishesAPatientTaskThenOnlyTheNewest() {
        std::binary_semaphore gate(0);
        QList<int> delivered;
        ui::Worker worker;
        for (int number = 0; number < 4; ++number) {
            const auto task = [&, number](const Progress&) -> ui::Delivery {
                if (number == 0)
                    gate.acquire();
                return [&, number, ranOn = QThread::currentThread()] {
                    QVERIFY(ranOn != thread() && QThread::currentThread() == thread());
                    delivered.push_back(number);
                };
            };
            worker.submit(task, std::chrono::hours(1));
        }
        gate.release();
        waitUntil([&] { return !worker.isBusy(); });
        QCOMPARE(delivered, (QList{0, 3}));
    }

    void aWorkerStopsATaskThatOutlastsItsPatience() {
        QList<int> delivered;
        ui::Worker worker;
        const auto endless = [&](const Progress& progress) -> ui::Delivery {
            while (!progress.stop.stop_requested())
                QThread::msleep(1);
            return [&] { delivered.push_back(0); };
        };
        worker.submit(endless, std::chrono::milliseconds(20));
        worker.submit([&](const Progress&) { return [&] { delivered.push_back(1); }; });
        waitUntil([&] { return !worker.isBusy(); });
        QCOMPARE(delivered, QList{1});
    }

    void everySettingHasAField() {
        const Driver window;
        for (const SettingInfo* info : allSettings())
            if (info->key != "input.paths")
                QVERIFY2(window.findChild<QWidget*>(QString::fromUtf8(info->key)), info->key.data());
    }

    void aFieldFollowsTheStudyButNeverDisturbsTyping() {
        ui::Document document({});
        const ui::Form form(document, {stages::grid});
        auto* box = form.findChild<QWidget*>("grid.z_min")->findChild<QLineEdit*>();
        QTest::keyClicks(box, "-1.50");
        QCOMPARE(box->text(), "-1.50");
        QCOMPARE(document.study().value("grid.z_min"), Value(-1.5));
        QTest::keyClicks(box, "x");
        document.setText("grid.bins", "4");
        QCOMPARE(box->text(), "-1.50x");
        document.replace(document.study());
        QCOMPARE(box->text(), "-1.5");
        QVERIFY(document.unreadable().empty());
    }

    void aLogSliderDoublesWithEachPage() {
        ui::Document document({});
        const ui::Form form(document, {stages::grid});
        QTest::keyClick(form.findChild<QWidget*>("grid.bins")->findChild<QSlider*>(), Qt::Key_PageUp);
        QCOMPARE(toText(document.study().value("grid.bins")), "64");
    }

    void aListAndAFamilyAreEdited() {
        Driver window;
        window.type("input.beam", ".5");
        QCOMPARE(toText(window.bench().study().value("input.beam")), "[0.5, 0]");
        window.type("define.*", "far = z == 1");
        QCOMPARE(toText(window.bench().study().value("define.far")), "z == 1");
        window.type("define.*", "near = z");
        QVERIFY(!window.bench().study().changes().contains("define.far"));
        window.type("define.*", "near");
        VERIFY_CONTAINS(window.problemOf("define.*"), "name = expression");
    }

    void aRareFieldIsFoldedAwayUntilItIsWanted() {
        Driver window;
        QVERIFY(!window.find<QWidget>("grid.strategy").isVisible());
        window.click("more");
        QVERIFY(window.find<QWidget>("grid.strategy").isVisible());
    }

    void thePresetMadeForTheDataIsOffered() {
        const Folder folder;
        Driver window;
        window.type("grid.bins", "3");
        QCOMPARE(window.find<QComboBox>("preset").currentIndex(), -1);
        window.drop(
            folder.write("event000000001-hits.csv", "hit_id,x,y,z,volume_id,layer_id,module_id\n1,1,2,3,8,2,1"));
        window.settle();
        window.click("presetOffer");
        QCOMPARE(window.find<QComboBox>("preset").currentText(), "TrackML");
        QVERIFY(toText(window.bench().study().value("grid.bins")) != "3");
        QVERIFY(!window.find<QWidget>("presetOffer").isVisible());
    }

    void aPresetStandsForEveryCut() {
        Driver window({.study = smallExample().setText("booklet.cot_theta_max", "8"), .device = "reference"});
        QCOMPARE(window.find<QComboBox>("preset").currentIndex(), -1);
        window.choose("preset", "Example silicon tracker");
        QVERIFY(window.bench().study() == window.bench().document().suited(smallExample()));
    }

    void theDefaultsAreNotNamedAfterAnotherDetector() {
        const Folder folder;
        Driver window({.study = Study().setText("input.paths", folder.write("a.csv", "x,y,z\n1,2,3\n").string()),
                       .device = "reference"});
        const QComboBox& list = window.find<QComboBox>("preset");
        QCOMPARE(list.currentIndex(), -1);
        QCOMPARE(list.placeholderText(), "Defaults");
        window.type("grid.bins", "3");
        QCOMPARE(list.placeholderText(), "Custom");
    }

    void aLabelKeepsItsInkOnAnyGround() {
        QWidget white;
        white.setBackgroundRole(QPalette::Base);
        QLabel* label = ui::plainLabel();
        ui::say(*label, "Careful", ui::Ink::Caution);
        label->setParent(&white);
        QCOMPARE(label->palette().color(label->foregroundRole()), ui::colourOf(ui::Ink::Caution));
    }

    void anInputIsNamedByTheLastPartOfItsPath() {
        const auto nameOf = [](const std::vector<std::string>& paths) {
            return ui::inputName(Study().setValue("input.paths", paths));
        };
        QCOMPARE(nameOf({"data/run7/"}), "run7");
        QCOMPARE(nameOf({"a.csv", "b.csv", "c.csv"}), "a.csv and 2 more");
        QCOMPARE(nameOf({"."}), std::filesystem::current_path().filename().string());
        Study design = Study().setText("input.paths", "example:silicon");
        QCOMPARE(ui::inputName(design.setText("example.layers", "{ r = 30 }")), "simulated detector");
    }

    void aPickShowsOverItsBar() {
        ui::PlotContent content{.series = {{.data = {{{0, 10}, 10}}}}};
        const auto middleColour = [&] {
            QImage image(10, 10, QImage::Format_RGB32);
            QPainter painter(&image);
            ui::paintMarks(painter, content, {image.rect(), {0, 10}, {0, 10}, std::identity(), ui::Inks::onPaper()});
            return image.pixel(5, 5);
        };
        const QRgb bare = middleColour();
        QCOMPARE(bare, ui::Inks::onPaper().onGround(ui::Ink::Primary, ui::barOpacity).rgb());
        content.bands = {{.x = {0, 10}, .ink = ui::Ink::Picked}};
        QVERIFY(qRed(middleColour()) > qRed(bare));
    }

    void aLegendOfTwoRowsHidesNoPoints() {
        const auto topBeneath = [](const std::vector<ui::ColourKey>& keys) {
            ui::Plot plot;
            plot.setContent({.x = {"x", Interval{0, 1}}, .y = {"y", Interval{0, 1}}, .keys = keys});
            plot.resize(240, 200);
            plot.show();
            QTest::qWait(20);
            return plot.pixelOf({0, 1}).y();
        };
        const int oneRow = topBeneath({{"first"}}) - topBeneath({});
        QVERIFY(topBeneath({{"first"}, {QString(80, 'x')}}) - topBeneath({}) >= 2 * oneRow);
    }

    void theModelSortsExactlyWithMissingValuesLast() {
        ui::TableModel model;
        const QAbstractItemModelTester tester(&model, QAbstractItemModelTester::FailureReportingMode::QtTest);
        const Table table{{"id", std::vector<std::uint64_t>{900719925490876417, 900719925490876416, 3, 4}},
                          {"pt", std::vector<float>{1, NAN, 2, 1}}};
        model.setTable(table);
        model.sort(0, Qt::AscendingOrder);
        QCOMPARE(firstColumnOf(model), (QStringList{"3", "4", "900719925490876416", "900719925490876417"}));
        model.sort(1, Qt::DescendingOrder);
        QCOMPARE(firstColumnOf(model), (QStringList{"3", "900719925490876417", "4", "900719925490876416"}));
        model.setTable(table.slice(1, 2));
        QCOMPARE(firstColumnOf(model), (QStringList{"3", "900719925490876416"}));
        model.setTable({});
        QCOMPARE(model.sortColumn(), -1);
    }

    void millionsOfRowsAreSortedOffTheGuiThread() {
        std::vector<std::uint32_t> rising(3'000'000);
        std::iota(rising.begin(), rising.end(), 0);
        ui::TableModel model;
        const QAbstractItemModelTester tester(&model, QAbstractItemModelTester::FailureReportingMode::QtTest);
        model.setTable({{"n", rising}});
        model.sort(0, Qt::DescendingOrder);
        QCOMPARE(model.tableRow(0), 0u);
        waitUntil([&] { return model.tableRow(0) != 0; });
        QCOMPARE(model.data(model.index(0, 0)).toString(), "2999999");
    }
};

SEEDBED_TEST_IN(WindowPartsTest, QApplication)

} // namespace seedbed::test

#include "parts_test.moc"
