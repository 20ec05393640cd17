#include "compute/base/core/files.h"
#include "tests/app/program.h"

#include <QJsonArray>

using namespace seedbed;

class TuneCommandTest : public QObject {
    Q_OBJECT

    static std::vector<std::string> tuning(std::vector<std::string> more, const char* device = "reference") {
        more.insert(more.begin(), {"tune", "example:silicon", "--set", "example.events=2", "--set",
                                   "example.particles=100", "--device", device});
        return more;
    }

private slots:
    void theWinningStudyGivesTheWinnersFigures() {
        const test::Folder folder;
        test::Program tune(
            tuning({"--goal", "lean", "--events", "0:1", "--trials", "40", "--json", "--out", folder.path().string()}));
        QCOMPARE(tune.status(), 0);
        const QJsonObject summary = tune.json();
        const QJsonObject alone = test::Program({"booklet", folder.path() / "best.toml", "--events", "0:1", "--device",
                                                 "reference", "--json"})
                                      .json();
        QCOMPARE(summary["objective"].toInt(-1), alone["seeds"].toInt(-2));
        QVERIFY(alone["seeds"].toInt() < summary["start"]["seeds"].toInt());
        QVERIFY(alone["found"].toInt() >= summary["start"]["found"].toInt());
        QCOMPARE(summary["held_out"]["on"], "particles");
        QCOMPARE(std::ranges::count(readFile(folder.path() / "trials.csv"), '\n'), 41);
    }

    void aFinishedTuneIsExtended() {
        const test::Folder folder;
        const std::string out = folder.path();
        QCOMPARE(test::Program(tuning({"--goal", "lean", "--trials", "12", "--out", out})).status(), 0);
        const std::string first = readFile(folder.path() / "trials.csv");
        test::Program other(tuning({"--goal", "efficient", "--out", out, "--continue"}));
        VERIFY_CONTAINS(other.errors(), "cannot be continued");
        QCOMPARE(readFile(folder.path() / "trials.csv"), first);
        test::Program longer(
            tuning({"--goal", "lean", "--trials", "20", "--out", out, "--continue", "--json"}, "auto"));
        QCOMPARE(longer.status(), 0);
        QCOMPARE(longer.json()["trials"], 20);
        QCOMPARE(longer.json()["held_out"].toObject()["on"], "events");
    }

    void anUnmeetableGoalGivesTheNearestTrial() {
        test::Program tune(tuning(
            {"--minimize", "seeds", "--require", "efficiency > 1", "--vary", "booklet.min_pt=2,0.9,5", "--json"}));
        QCOMPARE(tune.status(), 0);
        VERIFY_CONTAINS(tune.errors(), "No trial met the requirements");
        QCOMPARE(tune.json()["met"], false);
        QCOMPARE(tune.json()["trials"], 3);
        QCOMPARE(tune.json()["best"].toObject()["booklet.min_pt"], 0.9);
    }

    void anEdgeThatHoldsTheWinnerIsNamed() {
        test::Program tune(
            tuning({"--of", "tracks", "--goal", "trackml", "--vary", "tracks.max_chi2=0.5:2", "--trials", "6"}));
        VERIFY_CONTAINS(tune.errors(), "an edge of the range of tracks.max_chi2");
    }

    void badGoalsAreRefused() {
        const std::vector<std::pair<std::vector<std::string>, const char*>> cases{
            {{"--maximize", "eficiency"}, "efficiency"},
            {{"--maximize", "track_efficiency"}, "Unknown"},
            {{"--maximize", "start_seeds"}, "the same for all"},
            {{"--maximize", "seeds", "--goal", "lean"}, "more than one goal"},
            {{"--goal", "lean", "--vary", "truth.min_pt=1:2"}, "Sweep it instead"}};
        for (const auto& [arguments, words] : cases) {
            test::Program tune(tuning(arguments));
            QCOMPARE(tune.status(), 2);
            VERIFY_CONTAINS(tune.errors(), words);
        }
    }
};

SEEDBED_TEST(TuneCommandTest)
#include "tune_command_test.moc"
