// The program with one more file linked in: tests/added_stage.
#include "tests/app/sharding.h"

#include <QJsonArray>

namespace seedbed::test {

class AddedStageTest : public QObject {
    Q_OBJECT

    const Folder m_folder;
    const Words m_input{"example:silicon",       "--set",    "example.events=4", "--set",
                        "example.particles=100", "--device", "reference"};
    int m_forward = 0; ///< beyond the default, as the program without the stage counts them
    int m_farForward = 0;

    std::string at(const std::string& name) const { return m_folder.path() / name; }

    static QJsonObject withStage(const Words& words) {
        Program program(words + Words{"--json"}, {}, Program::builtFile() + "-with-stage");
        return program.status() == 0 ? program.json() : (qWarning("%s", program.errors().c_str()), QJsonObject());
    }

    int countInFold(const std::string& folder) const {
        return QString::fromStdString(readFile(at(folder + "/fold.csv"))).trimmed().section(',', -1).toInt();
    }

    int seedsBeyond(const std::string& eta) const {
        Program(Words{"fold", "--set", "fold.table=seeds", "--set", "fold.where=abs(eta) > " + eta, "--out", at(eta)} +
                m_input)
            .status();
        return countInFold(eta);
    }

private slots:
    void initTestCase() {
        m_forward = seedsBeyond("1");
        m_farForward = seedsBeyond("2");
        QVERIFY(m_forward > m_farForward && m_farForward > 0);
    }

    void itIsInTheSummaryAndTheFolder() {
        const QJsonObject summary = withStage(Words{"booklet", "--out", at("one")} + m_input);
        QCOMPARE(summary["forward_seeds"], m_forward);
        QCOMPARE(summary["forward_share"], m_forward / summary["seeds"].toDouble());
        QVERIFY(summary["timings_ms"]["forward"].toDouble() > 0);
        QCOMPARE(std::ranges::count(readFile(at("one/forward.csv")), '\n'), 1 + m_forward);
        VERIFY_CONTAINS(readFile(at("one/study.toml")), "[forward]\nmin_eta = 1");
        VERIFY_CONTAINS(Program(Words{"booklet"} + m_input, {}, Program::builtFile() + "-with-stage").output(),
                        "forward seeds   " + std::to_string(m_forward));
    }

    void itsSettingIsChecked() {
        Program refused(Words{"booklet", "--set", "forward.min_eta=11"} + m_input, {},
                        Program::builtFile() + "-with-stage");
        QCOMPARE(refused.status(), 2);
        VERIFY_CONTAINS(refused.errors(), "forward.min_eta");
    }

    void foldTakesItsTable() {
        withStage(Words{"fold", "--set", "fold.table=forward", "--set", "forward.min_eta=2", "--out", at("fold")} +
                  m_input);
        QCOMPARE(countInFold("fold"), m_farForward);
    }

    void aSweepVariesItsSetting() {
        const QJsonArray points =
            withStage(Words{"sweep", "--vary", "forward.min_eta=1,2"} + m_input)["points"].toArray();
        QCOMPARE(points.at(0)["forward_seeds"], m_forward);
        QCOMPARE(points.at(1)["forward_seeds"], m_farForward);
    }

    void aComparisonHasItsMetricsWhereBothResultsDo() {
        withStage(Words{"booklet", "--out", at("near")} + m_input);
        withStage(Words{"booklet", "--set", "forward.min_eta=2", "--out", at("far")} + m_input);
        const QJsonObject figures = withStage({"compare", at("near"), at("far")})["figures"].toObject();
        QCOMPARE(figures["forward_seeds"]["change"], m_farForward - m_forward);
        QVERIFY(figures["forward_share"]["change"].toDouble() < 0);

        const std::string old = sourcePath("tests/compute/engine/results/format-1/booklet");
        const QJsonObject withOld = withStage({"compare", old, at("far")})["figures"].toObject();
        QVERIFY(withOld.contains("seeds") && !withOld.contains("forward_seeds"));
    }

    void itsShardsMerge() {
        for (const std::string shard : {"0", "1", "2"})
            withStage(Words{"booklet", "--shard", shard + "/3", "--out", at("shards/" + shard)} + m_input);
        const QJsonObject merged = withStage({"merge", at("shards"), "--out", at("merged")});
        const QJsonObject whole = withStage(Words{"booklet", "--out", at("whole")} + m_input);
        QCOMPARE(merged["forward_seeds"], m_forward);
        QCOMPARE(merged["forward_share"], whole["forward_share"]);
        QCOMPARE(tablesIn(at("merged")), tablesIn(at("whole")));
    }

    void itAddsToOldShardsNothingThatTheyLack() {
        const std::string old = sourcePath("tests/compute/engine/results/format-1/booklet-shard-");
        const QJsonObject merged = withStage({"merge", old + "0", old + "1", "--out", at("old")});
        QVERIFY(merged["seeds"].toInt() > 0 && !merged.contains("forward_seeds"));
    }
};

SEEDBED_TEST(AddedStageTest)

} // namespace seedbed::test

#include "added_stage_test.moc"
