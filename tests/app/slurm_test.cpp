#include "tests/app/sharding.h"

#include <QJsonArray>

using namespace seedbed;
using test::Program;
using test::Words;
using test::operator+;

/// Needs the private Slurm of tests/support/with-slurm, and never submits to any other.
class SlurmTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;
    std::string m_hits = m_folder.write("it's \"my\" $HOME `id` 100%j.csv", test::fiveUnequalEvents());
    Words m_study{"grid", m_hits, "--set", "grid.axis=r", "--set", "input.where=z > -900", "--device", "reference"};

    std::string at(const std::string& name) const { return m_folder.path() / name; }

    Program submit(const std::string& out, const Words& more,
                   const std::map<QString, std::string>& variables = {}) const {
        return Program(Words{"submit"} + m_study + Words{"--shards", "3", "--out", at(out)} + more, variables);
    }

    /// More than the private Slurm's MaxArraySize.
    Program submitFive(const std::string& out, const Words& more) const {
        return Program(Words{"submit"} + m_study + Words{"--shards", "5", "--out", at(out)} + more);
    }

    static QString outputOf(const QString& command) {
        QProcess process;
        process.startCommand(command);
        process.waitForFinished(-1);
        return process.readAllStandardOutput().trimmed();
    }

    bool isTheWholeResult(const std::string& out) const {
        return test::tablesIn(at(out)) == test::tablesIn(at("whole"));
    }

private slots:
    void initTestCase() {
        if (!qEnvironmentVariableIsSet("SEEDBED_TEST_SLURM"))
            QSKIP("run this under tests/support/with-slurm");
        QCOMPARE(Program(m_study + Words{"--out", at("whole")}).status(), 0);
    }

    void oddPathsReachSlurmAndOnlyMissingShardsRunAgain() {
        const std::string out = "a \"b\" c's $PATH 5%a; `true`";
        Program first = submit(out, {"--wait", "--json"});
        QVERIFY2(first.status() == 0, first.errors().c_str());
        QCOMPARE(first.json()["events"], 5);
        QVERIFY(isTheWholeResult(out));
        VERIFY_CONTAINS(readFile(at(out + "/slurm/shard-2.log")), "2 events");
        VERIFY_CONTAINS(readFile(at(out + "/slurm/study.toml")), "layout = [");
        const QJsonObject idle = submit(out, {"--json"}).json();
        QCOMPARE(idle["finished"], (QJsonArray{0, 1, 2}));
        QVERIFY(idle["array_job"].isNull() && idle["merge_job"].isNull());

        const auto keptTime = std::filesystem::last_write_time(at(out + "/shards/1/summary.json"));
        std::filesystem::remove_all(at(out + "/shards/0"));
        std::string damaged = readFile(at(out + "/shards/2/hits.csv"));
        damaged.front() = 'E';
        writeFile(at(out + "/shards/2/hits.csv"), damaged);
        std::filesystem::remove(at(out + "/hits.csv"));
        Program second = submit(out, {"--wait"});
        QVERIFY2(second.status() == 0, second.errors().c_str());
        VERIFY_CONTAINS(second.output(), "submitted       0,2, as job");
        QVERIFY(isTheWholeResult(out));
        QVERIFY(keptTime == std::filesystem::last_write_time(at(out + "/shards/1/summary.json")));
        VERIFY_CONTAINS(submit(out, {"--set", "grid.bins=4"}).errors(), "grid.bins (4 against the default)");
    }

    void queuedShardsAreNotDoubled() {
        const std::string out = "back\\slash %j";
        const QJsonObject first = submit(out, {"--json", "--shard-sbatch=--hold", "--sbatch=--comment=it's $X"}).json();
        const QString array = QString::number(first["array_job"].toInt());
        QCOMPARE(outputOf("squeue --noheader --format=%k --jobs=" + array), "it's $X");
        const QJsonObject second = submit(out, {"--json"}).json();
        QCOMPARE(second["queued"], (QJsonArray{0, 1, 2}));
        QVERIFY(second["array_job"].isNull());
        QCOMPARE(second["merge_job"], first["merge_job"]);
        VERIFY_CONTAINS(submit(out, {"--set", "grid.bins=4", "--force"}).errors(), "still queued");

        outputOf("scancel " + array + "_1");
        const QJsonObject third = submit(out, {"--json"}).json();
        QCOMPARE(third["queued"], (QJsonArray{0, 2}));
        QCOMPARE(third["submitted"], (QJsonArray{1}));
        QCOMPARE(outputOf("squeue --noheader --format=%j").count("seedbed-merge"), 1);
        outputOf("scontrol release " + array);
        Program last = submit(out, {"--wait"});
        QVERIFY2(last.status() == 0, last.errors().c_str());
        QVERIFY(isTheWholeResult(out));
        QVERIFY(std::filesystem::exists(at(out + "/slurm/shards.log")));
    }

    void theUsersEnvironmentHidesNoJob() {
        const std::map<QString, std::string> variables{{"SQUEUE_PARTITION", "other"},
                                                       {"SQUEUE_ACCOUNT", "other"},
                                                       {"SCANCEL_PARTITION", "other"},
                                                       {"SBATCH_ARRAY_INX", "0-1"},
                                                       {"SBATCH_WAIT", "1"}};
        const QJsonObject first = submit("hidden", {"--json", "--shard-sbatch=--hold"}, variables).json();
        const QString array = QString::number(first["array_job"].toInt());
        outputOf("scancel " + array + "_1");
        const QJsonObject second = submit("hidden", {"--json"}, variables).json();
        QCOMPARE(second["queued"], (QJsonArray{0, 2}));
        QCOMPARE(outputOf("squeue --noheader --array --format=%j").count("seedbed-merge"), 1);
        outputOf("scontrol release " + array);
        QCOMPARE(submit("hidden", {"--wait"}, variables).status(), 0);
        QVERIFY(isTheWholeResult("hidden"));
    }

    void moreShardsThanAnArrayHoldsGoInSeveral() {
        const QJsonArray arrays =
            submitFive("many", {"--json", "--shard-sbatch=--hold"}).json()["array_jobs"].toArray();
        QCOMPARE(arrays.size(), 2);
        outputOf(QString("scancel %1_0").arg(arrays[1].toInt()));
        const QJsonObject second = submitFive("many", {"--json"}).json();
        QCOMPARE(second["queued"], (QJsonArray{0, 1, 2, 4}));
        QCOMPARE(second["submitted"], (QJsonArray{3}));
        outputOf(QString("scontrol release %1,%2").arg(arrays[0].toInt()).arg(arrays[1].toInt()));
        Program last = submitFive("many", {"--wait"});
        QVERIFY2(last.status() == 0, last.errors().c_str());
        QVERIFY(isTheWholeResult("many"));
        VERIFY_CONTAINS(readFile(at("many/slurm/shard-3+1.log")), "1 event");
    }

    void aFailedShardEndsTheMerge() {
        QCOMPARE(submit("failing", {"--wait"}).status(), 0);
        for (const auto& entry : std::filesystem::directory_iterator(at("failing")))
            if (entry.is_regular_file())
                std::filesystem::remove(entry);
        std::filesystem::remove_all(at("failing/shards/1"));
        m_folder.write("failing/shards/1", "a file, where the shard wants its folder");
        Program failed = submit("failing", {"--wait", "--force"});
        QVERIFY2(failed.status() == 1, failed.errors().c_str());
        VERIFY_CONTAINS(failed.errors(), "Shard 1 of 3 is missing");
        QCOMPARE(outputOf("squeue --noheader"), "");
        QVERIFY(!std::filesystem::exists(at("failing/summary.json")));
    }

    void anEarlierStudysShardsNeverStandIn() {
        QCOMPARE(submit("reused", {"--wait"}).status(), 0);
        // Slurm starts no job whose log it cannot open.
        Program failed = submit(
            "reused", {"--set", "grid.bins=4", "--force", "--wait", "--shard-sbatch=--output=" + at("absent/log")});
        QCOMPARE(failed.status(), 1);
        VERIFY_CONTAINS(failed.errors(), "no finished shard");
    }

    void theResultMayLieInTheInputsFolder() {
        const test::Folder input;
        input.write("hits.csv", test::fiveUnequalEvents());
        Program inside({"submit", "fold", input.path(), "--device", "reference", "--shards", "2", "--wait", "--out",
                        input.path() / "result"});
        QVERIFY2(inside.status() == 0, inside.errors().c_str());
        VERIFY_CONTAINS(inside.output(), "5 events, 60 hits");
    }

    void slurmsRefusalIsPassedOn() {
        Program refused = submit("refused", {"--sbatch=--partition=none"});
        QCOMPARE(refused.status(), 1);
        VERIFY_CONTAINS(refused.errors(), "nvalid partition");
    }
};

SEEDBED_TEST(SlurmTest)
#include "slurm_test.moc"
