#include "compute/base/core/files.h"
#include "tests/app/program.h"

#include <QJsonArray>

using namespace seedbed;

class SweepCommandTest : public QObject {
    Q_OBJECT

    static std::vector<std::string> onSmallExample(const char* command, std::vector<std::string> more) {
        more.insert(more.begin(), {command, "example:silicon", "--set", "example.events=3", "--set",
                                   "example.particles=150", "--device", "reference"});
        return more;
    }

private slots:
    void aPointHasTheFiguresOfABookletRun() {
        const test::Folder folder;
        test::Program sweep(onSmallExample("sweep", {"--vary", "booklet.min_pt=0.7,-1", "--holdout", "2:3", "--json",
                                                     "--out", folder.path().string()}));
        QCOMPARE(sweep.status(), 0);
        VERIFY_CONTAINS(sweep.errors(), "booklet.min_pt = -1 did not run");
        const QJsonArray points = sweep.json()["points"].toArray();
        const auto alone = [](const char* events) {
            return test::Program(
                       onSmallExample("booklet", {"--set", "booklet.min_pt=0.7", "--events", events, "--json"}))
                .json();
        };
        const QJsonObject swept = alone("0:2");
        for (const char* name : {"hits", "pairs", "triplets", "seeds", "targets", "found", "efficiency", "fake_rate"})
            QCOMPARE(points[0][name].toDouble(-1), swept[name].toDouble(-2));
        QCOMPARE(points[0]["holdout_seeds"].toInt(-1), alone("2:3")["seeds"].toInt(-2));
        QVERIFY(points[1]["seeds"].isNull());
        QCOMPARE(readFile(folder.path() / "summary.json"), sweep.output());
    }

    void aPointOfTracksHasTheFiguresOfATracksRun() {
        test::Program sweep(onSmallExample("sweep", {"--of", "tracks", "--vary", "tracks.max_chi2=2,30", "--json"}));
        test::Program alone(onSmallExample("tracks", {"--set", "tracks.max_chi2=2", "--json"}));
        const QJsonArray points = sweep.json()["points"].toArray();
        for (const char* name : {"tracks", "track_efficiency", "track_fake_rate", "trackml_score"})
            QCOMPARE(points[0][name].toDouble(-1), alone.json()[name].toDouble(-2));
        QVERIFY(points[0]["track_efficiency"].toDouble() < points[1]["track_efficiency"].toDouble());
        QCOMPARE(points[0]["best"], false);
        QVERIFY(points[1]["track_efficiency_central"].toDouble() > 0.9);
    }

    void resultsOfTracksCompare() {
        const test::Folder folder;
        const std::string loose = folder.path() / "loose", tight = folder.path() / "tight";
        const QJsonObject before = test::Program(onSmallExample("tracks", {"--out", loose, "--json"})).json();
        const QJsonObject after =
            test::Program(onSmallExample("tracks", {"--set", "tracks.max_chi2=2", "--out", tight, "--json"})).json();
        const QJsonObject comparison = test::Program({"compare", loose, tight, "--json"}).json();
        const int lost = before["matched_targets"].toInt() - after["matched_targets"].toInt();
        QVERIFY(lost > 0);
        QCOMPARE(comparison["figures"]["matched_targets"]["change"], -lost);
        QCOMPARE(comparison["particles"]["lost"].toArray().size() - comparison["particles"]["gained"].toArray().size(),
                 lost);

        QJsonObject three = test::Program({"compare", loose, tight, loose, "--json"}).json();
        const QJsonValue further = three.take("further");
        QCOMPARE(three, comparison);
        QCOMPARE(further[0]["figures"]["matched_targets"]["change"], 0);
        VERIFY_CONTAINS(test::Program({"compare", loose, tight, loose}).output(), "(no change)");
        QCOMPARE(test::Program({"compare", loose}).status(), 2);
    }

    void refusesWhatCannotRun() {
        for (const auto& [varied, words] : {std::pair("booklet.minpt=1,2", "Did you mean booklet.min_pt?"),
                                            {"booklet.min_pt", "has no values"},
                                            {"tracks.max_chi2=5,9", "with --of tracks"},
                                            {"grid.bins=0,-1", "No point of the sweep could run"}}) {
            test::Program sweep(onSmallExample("sweep", {"--vary", varied}));
            QCOMPARE(sweep.status(), 2);
            VERIFY_CONTAINS(sweep.errors(), words);
        }
    }
};

SEEDBED_TEST(SweepCommandTest)
#include "sweep_command_test.moc"
