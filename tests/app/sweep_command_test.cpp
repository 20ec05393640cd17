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

    void refusesWhatCannotRun() {
        for (const auto& [varied, words] : {std::pair("booklet.minpt=1,2", "Did you mean booklet.min_pt?"),
                                            {"booklet.min_pt", "has no values"},
                                            {"grid.bins=0,-1", "No point of the sweep could run"}}) {
            test::Program sweep(onSmallExample("sweep", {"--vary", varied}));
            QCOMPARE(sweep.status(), 2);
            VERIFY_CONTAINS(sweep.errors(), words);
        }
    }
};

SEEDBED_TEST(SweepCommandTest)
#include "sweep_command_test.moc"
