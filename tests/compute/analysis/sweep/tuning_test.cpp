#include "compute/analysis/tune/record.h"
#include "compute/base/core/files.h"
#include "compute/base/core/mapped.h"
#include "compute/engine/results/result_folder.h"
#include "compute/input/loading/load.h"
#include "tests/support/test.h"

using namespace seedbed;

class TuningTest : public QObject {
    Q_OBJECT

    Study m_study = Study()
                        .setText("input.paths", "example:silicon")
                        .setText("example.events", "1")
                        .setText("example.particles", "60");
    std::shared_ptr<const Dataset> m_data = loadDataset(m_study);

    /// Without confirmation, its weight of z0 does nothing.
    TuneRequest leanTune(std::size_t trials) const {
        return {.sample = {.study = m_study, .data = m_data, .events = {0, 1}},
                .goal = goalFrom(products::seeds, "lean", "", "", {}),
                .varied = {{"booklet.min_pt", ""}, {"booklet.impact_max", ""}, {"booklet.confirm_z0_weight", ""}},
                .trials = trials};
    }

    static std::vector<Point> pointsOf(const Tune& tune) { return mapped(tune.history.trials, &TuneTrial::point); }

private slots:
    void anInterruptedTuneGoesOnAsTheUnbrokenOne() {
        const Tune unbroken = runTune(leanTune(24), test::device());
        for (const std::size_t stopAfter : {5, 23}) { // before and after the held-out particles join
            std::stop_source stop;
            const Tune stopped = runTune(leanTune(24), nullptr, {stop.get_token()}, [&](const Tune& soFar) {
                if (soFar.history.trials.size() == stopAfter)
                    stop.request_stop();
            });
            QVERIFY(!stopped.complete && stopped.history.trials.size() == stopAfter);
            const test::Folder folder;
            saveTune(stopped, folder.path() / "tune", Overwrite::No);
            const TuneHistory history = loadTuneHistory(folder.path() / "tune", products::seeds);
            const Tune continued = runTune(leanTune(24), nullptr, {}, {}, &history);
            QVERIFY(pointsOf(continued) == pointsOf(unbroken));
            QCOMPARE(continued.winner, unbroken.winner);
            QCOMPARE(continued.check.value().trial, unbroken.check.value().trial);
        }
    }

    void theLastTrialSetsIdleSettingsBack() {
        const Tune tune = runTune(leanTune(24), nullptr);
        const TuneTrial& start = tune.history.start;
        QCOMPARE(tune.winner, 23U);
        QVERIFY(tune.best().isTidied && tune.best().point[2] == start.point[2]);
        QVERIFY(tune.best().standing.objective < start.standing.objective);
        for (const TuneTrial& trial : tune.history.trials)
            QVERIFY(!tune.judge->prefers(trial.standing, tune.best().standing));

        const Tune longer = runTune(leanTune(30), nullptr, {}, {}, &tune.history);
        QVERIFY(longer.history.trials[23].point == tune.best().point);
        QVERIFY(longer.best().standing.objective <= tune.best().standing.objective);
    }

    void ofEqualObjectivesTheOneWithMoreRoomWins() {
        TuneRequest request = leanTune(3);
        request.goal = {"hits", true, {"seeds < 1000"}};
        request.varied = {{"booklet.min_pt", "0.5,0.7,1"}};
        QCOMPARE(std::get<double>(runTune(request, nullptr).best().point[0]), 1.0);
    }

    void nothingIsSetBackToAValueOutsideItsRange() {
        TuneRequest request = leanTune(12);
        request.varied.back().second = "2:5";
        QVERIFY(std::get<double>(runTune(request, nullptr).best().point[2]) >= 2);
    }

    void aDamagedHistoryIsRefused() {
        const test::Folder folder;
        saveTune(runTune(leanTune(2), nullptr), folder.path() / "tune", Overwrite::No);
        const std::filesystem::path file = folder.path() / "tune" / tuneRecordName;
        const std::string whole = readFile(file);
        for (const std::string& bytes : {std::string(), whole.substr(0, whole.size() / 2), whole + "\n"}) {
            writeFile(file, bytes);
            QVERIFY_THROWS_EXCEPTION(InputError, loadTuneHistory(file.parent_path(), products::seeds));
        }
    }
};

SEEDBED_TEST(TuningTest)
#include "tuning_test.moc"
