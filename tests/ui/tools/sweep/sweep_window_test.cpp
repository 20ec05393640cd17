#include "compute/base/core/files.h"
#include "compute/engine/run/run.h"
#include "compute/stages/seeding/seeding_stage.h"
#include "tests/ui/window_driver.h"
#include "ui/kit/views/plot.h"
#include "ui/kit/views/table_view.h"
#include "ui/tools/sweep/sweep_scene.h"
#include "ui/tools/sweep/sweep_window.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

using namespace seedbed;

class SweepWindowTest : public QObject {
    Q_OBJECT

    struct Sweeping : test::Driver {
        ui::SweepWindow& window = openFromMenu();

        ui::SweepWindow& openFromMenu() {
            for (QAction* action : findChildren<QAction*>())
                if (action->text() == "&Sweep and tune…")
                    action->trigger();
            return find<ui::SweepWindow>();
        }

        template <class T>
        T& part(const char* name, int index = 0) const {
            return *window.findChildren<T*>(name).at(index);
        }
        void vary(int row, const QString& key, const QString& values) const {
            part<QComboBox>("key", row).setCurrentText(key);
            part<QLineEdit>("values", row).selectAll();
            part<QLineEdit>("values", row).insert(values);
        }
        std::string label(const char* name, int index = 0) const {
            return part<QLabel>(name, index).text().toStdString();
        }
        bool canStart() const { return part<QPushButton>("start").isEnabled(); }
        const Sweep& pressAndWait(const char* button) const {
            part<QPushButton>(button).click();
            test::waitUntil([this] { return !window.sweeper().isBusy(); });
            QApplication::processEvents();
            return *window.sweeper().sweep();
        }
    };

private slots:
    void aTuneAdoptsItsWinnerAndGoesOn() {
        Sweeping user;
        user.part<QComboBox>("goal").setCurrentIndex(user.part<QComboBox>("goal").findData("lean"));
        user.part<QSpinBox>("trials").setValue(8);
        QCOMPARE(user.pressAndWait("start").points.size(), 8U);
        const std::shared_ptr<const Tune> first = user.window.sweeper().tune();
        QVERIFY(user.bench().study() == first->studyAt(*first->winner));
        VERIFY_CONTAINS(user.label("status"), "Held out");
        const Sweep& longer = user.pressAndWait("continue");
        QCOMPARE(longer.points.size(), 16U);
        QCOMPARE(user.part<ui::Plot>("Seeds").content().x.title, "Trial");
        QVERIFY(longer.request->plan.points[7] == first->history.trials[7].point);

        user.part<QLineEdit>("objective").insert("x");
        QVERIFY(!user.canStart());
        VERIFY_CONTAINS(user.label("verdict"), "xseeds");
    }

    void thePlotsAreNamedByWhatIsJudged() {
        Sweeping user;
        user.part<QComboBox>("of").setCurrentText("tracks");
        QCOMPARE(user.part<ui::Plot>("Fake seeds").asShown().title, "Fake tracks");
        user.part<QComboBox>("of").setCurrentText("seeds");
        user.part<QComboBox>("goal").setCurrentText("The fewest seeds, at no less efficiency");
        user.part<QSpinBox>("trials").setValue(2);
        const double start = user.pressAndWait("start").base.swept.score->efficiency().value();
        const ui::PlotContent& front = user.part<ui::Plot>("Trade-offs").content();
        QCOMPARE(front.y.title + ", " + front.x.title, "Seeds, Seed efficiency [%]");
        QCOMPARE(front.series.back().data.at(0).x.low, 100 * start);
        QCOMPARE(front.bands.at(0).x.low, 100 * start);
    }

    void closingAsksAboutAnUnsavedSweep() {
        const test::Folder folder;
        Sweeping user;
        user.vary(0, "booklet.min_pt", "0.8,1");
        user.pressAndWait("start");
        QVERIFY(!user.close());
        VERIFY_CONTAINS(user.question(), "The last sweep is not saved");
        user.answer("Cancel");
        user.part<QPushButton>("save").click();
        user.choosePath(folder.path() / "kept");
        test::waitUntil([&] { return !user.window.sweeper().isUnsaved(); });
        QVERIFY(user.close());
    }

    void anotherSweepAsksAboutAnUnsavedOne() {
        const test::Folder folder;
        Sweeping user;
        user.vary(0, "booklet.min_pt", "0.8,1");
        user.vary(1, "booklet.impact_max", "1,2");
        const Sweep* first = &user.pressAndWait("start");
        for (const char* button : {"start", "fastest"}) {
            user.pressAndWait(button);
            VERIFY_CONTAINS(user.question(), "Save it first?");
            user.answer("Cancel");
            QVERIFY(!user.window.sweeper().isBusy() && user.window.sweeper().sweep().get() == first);
        }
        user.vary(0, "booklet.min_pt", "0.9");
        const auto saveIn = [&](const std::filesystem::path& path) {
            user.pressAndWait("start");
            user.answer("Save…");
            user.choosePath(path);
            test::waitUntil([&] { return !user.window.sweeper().isBusy(); });
        };
        saveIn(folder.write("taken", "a file"));
        QCOMPARE(user.window.sweeper().sweep()->points.size(), 4U);
        saveIn(folder.path() / "kept");
        QCOMPARE(std::ranges::count(readFile(folder.path() / "kept/sweep.csv"), '\n'), 1 + 4);
        QCOMPARE(user.window.sweeper().sweep()->points.size(), 2U);
    }

    void aClickOnTheMapAdoptsAPoint() {
        test::wantDevice();
        Sweeping user;
        const Study start = user.bench().study();
        user.vary(0, "booklet.min_pt", "0.4:0.8:3");
        user.vary(1, "booklet.impact_max", "1,2");
        QCOMPARE(user.label("verdict"), "6 points on 2 events.");
        const Sweep& sweep = user.pressAndWait("start");
        QVERIFY(sweep.complete && sweep.base.heldOut.score);
        const auto& map = user.part<ui::Plot>("Seeds");
        QCOMPARE(map.content().images.size(), 1U);
        Sweeping::click(map, {0.77, 1.1});
        const Study adopted = Study(start).setText("booklet.min_pt", "0.8").setText("booklet.impact_max", "1");
        QVERIFY(user.bench().study() == adopted);
        const Result alone = run({jobs::booklet, adopted, user.bench().source().data(), {0, 2}}, nullptr);
        const Table& gains = user.part<ui::TableView>("gains").table();
        QCOMPARE(gains["adopted"].toText(gains.rowCount() - 2), std::to_string(alone.summary.metrics["seeds"].count()));

        user.bench().document().setText("grid.bins", "8");
        QCOMPARE(user.label("stale"), "Changed since this sweep: z or r bins");
        user.part<QPushButton>("back").click();
        QVERIFY(user.bench().study() == Study(start).setText("grid.bins", "8"));
        QCOMPARE(user.bench().study().isGiven("booklet.impact_max"), start.isGiven("booklet.impact_max"));
    }

    void theFormSaysWhatIsWrong() {
        const Sweeping user;
        QVERIFY(user.canStart());
        user.vary(0, "booklet.minpt", "1,2");
        VERIFY_CONTAINS(user.label("note"), "Did you mean booklet.min_pt?");
        QVERIFY(!user.canStart());
        user.vary(0, "booklet.impact_max", "1,2");
        VERIFY_CONTAINS(user.label("verdict"), "varied twice");
        user.vary(0, "booklet.min_pt", "-1,1");
        VERIFY_CONTAINS(user.label("note"), "-1 is out of range");
        user.part<QSpinBox>("heldOut").setValue(2);
        VERIFY_CONTAINS(user.label("verdict"), "only 3 events");
        user.part<QSpinBox>("heldOut").setValue(0);
        user.part<QAbstractButton>("remove", 1).click();
        QCOMPARE(user.pressAndWait("start").scoredCount(), 1U);
        VERIFY_CONTAINS(user.label("status"), "1 did not run, such as Least pT = -1");
        QVERIFY(user.part<ui::Plot>("Seed efficiency").content().images.empty());
    }

    void cancelKeepsThePointsSoFar() {
        const Sweeping user;
        user.vary(0, "Least pT", "0.3:1:700");
        connect(&user.window.sweeper().worker(), &ui::Worker::progressed, &user.window, [&](std::size_t done) {
            if (done >= 2)
                user.part<QPushButton>("cancel").click();
        });
        const Sweep& sweep = user.pressAndWait("start");
        QVERIFY(!sweep.complete && sweep.scoredCount() >= 2);
        QCOMPARE(user.part<ui::TableView>("points").table().rowCount(), sweep.scoredCount());
        const auto& columns = user.part<ui::TableView>("points").table().columns();
        QCOMPARE(columns[0].name + ", " + columns[1].name + ", " + columns[2].name, "efficiency, fake rate, Least pT");
        VERIFY_CONTAINS(user.label("status"), "Stopped after");
    }

    void oneButtonAdoptsTheFastestGrid() {
        Sweeping user;
        user.bench().document().setText("grid.bins", "4096");
        user.settle();
        QCOMPARE(user.pressAndWait("fastest").points.size(), 42U);
        VERIFY_CONTAINS(user.label("status"), "Adopted");
        QVERIFY(std::get<std::int64_t>(user.bench().study().value("grid.bins")) <= 256);
    }

    void scalesSuitTheirValues() {
        const auto scaleOf = [](const char* key, const char* text) {
            return ui::KeyScale(planCombinations(std::array{parseAxis(key, text)}), 0);
        };
        QVERIFY(scaleOf("grid.bins", "8:256:6:log").axis().logarithmic);
        QVERIFY(!scaleOf("grid.bins", "8:256:6").axis().logarithmic);
        QCOMPARE(scaleOf("booklet.r_max", "100,inf").axis().names, QStringList({"100", "inf"}));
        QCOMPARE(scaleOf("misalign.shift", "[1,0,0]:[1,2,0]:3").axis().title, "Module shift, v [mm]");
        const ui::KeyScale uneven = scaleOf("booklet.min_pt", "4,1,2");
        QCOMPARE(uneven.axis().range, (Interval{0.5, 5}));
        QCOMPARE(uneven.cellAt(2.9), 1U);
        QCOMPARE(uneven.cellAt(3.1), 2U);
    }
};

SEEDBED_TEST_IN(SweepWindowTest, QApplication)
#include "sweep_window_test.moc"
