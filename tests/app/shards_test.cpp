#include "compute/base/settings/study_file.h"
#include "compute/engine/results/fold_sums.h"
#include "tests/app/sharding.h"
#include "tests/support/csv_text.h"

#include <list>

using namespace seedbed;
using test::Program;
using test::Words;
using test::operator+;

class ShardsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<test::Folder> m_folder;
    std::string m_hits;

    std::string at(const std::string& name) const { return m_folder->path() / name; }

    /// The reference starts sooner, but it cannot verify itself.
    static Words withDevice(const Words& command) {
        return command + Words{"--device", std::ranges::count(command, "--verify") > 0 ? "auto" : "reference"};
    }

    /// Runs them side by side, into NAME/0, NAME/1 and so on. Returns what any that failed printed.
    std::string runShards(const Words& command, int count, const std::string& name) const {
        std::list<Program> shards;
        for (int i = 0; i < count; ++i)
            shards.emplace_back(withDevice(command) + Words{"--shard", std::to_string(i) + "/" + std::to_string(count),
                                                            "--out", at(name + "/" + std::to_string(i))});
        std::string errors;
        for (Program& shard : shards)
            errors += shard.status() == 0 ? "" : "failed: " + shard.errors();
        return errors;
    }

    std::string refusalOf(const Words& folders) const {
        Words command{"merge", "--out", at("merged")};
        for (const std::string& folder : folders)
            command.push_back(at(folder));
        Program merge(command);
        return merge.status() == 2 && !std::filesystem::exists(at("merged")) ? merge.errors() : "it was not refused";
    }

    static QJsonObject figuresOf(Program& program) {
        QJsonObject summary = program.json();
        for (const char* field : {"timings_ms", "devices", "peak_device_bytes"})
            summary.remove(field);
        return summary;
    }

private slots:
    void init() {
        m_folder = std::make_unique<test::Folder>();
        m_hits = m_folder->write("hits.csv", test::fiveUnequalEvents());
    }

    void aShardListsOnlyItsOwnFilesAndAMergeAll() {
        for (int event = 1; event <= 40; ++event)
            m_folder->write("many/event" + std::to_string(event) + "-hits.csv", "x,y,z,layer\n30,0,1,0\n60,0,2,1\n");
        const Words command{"grid", at("many"), "--events", "4:10"};
        QCOMPARE(runShards(command, 3, "shards"), "");
        const std::string second = readFile(at("shards/1/summary.json"));
        QCOMPARE(QString::fromStdString(second).count("\"checksum\""), 2);
        VERIFY_CONTAINS(second, "event7-hits.csv");
        VERIFY_CONTAINS(second, "event8-hits.csv");
        QCOMPARE(readFile(at("shards/1/shard.cbor")).find("event5-hits.csv"), std::string::npos);
        Program merge({"merge", at("shards"), "--json", "--out", at("merged")});
        Program whole(command + Words{"--device", "reference", "--json"});
        QCOMPARE(figuresOf(merge), figuresOf(whole));
    }

    void shardsThatWereMovedStillLeadToTheirInput() {
        QCOMPARE(runShards({"grid", m_hits}, 2, "shards"), "");
        std::filesystem::create_directories(at("far/away"));
        std::filesystem::rename(at("shards"), at("far/away/shards"));
        QCOMPARE(Program({"merge", at("far/away/shards"), "--out", at("far/merged")}).status(), 0);
        VERIFY_CONTAINS(readFile(at("far/merged/study.toml")), R"(paths = ["../../hits.csv"])");

        // Shards that move together with their input keep to that copy of it.
        std::filesystem::copy(m_hits, at("far/away/hits.csv"));
        QCOMPARE(Program({"merge", at("far/away/shards"), "--out", at("far/again")}).status(), 0);
        VERIFY_CONTAINS(readFile(at("far/again/study.toml")), R"(paths = ["../away/hits.csv"])");
    }

    void sevenShardsMergeIntoOneRunsBytes_data() {
        QTest::addColumn<Words>("command");
        const Words example{"example:silicon", "--set", "example.events=9", "--set", "example.particles=40"};
        const Words moved{"--set", "misalign.shift=0.1,0.1,0"};
        QTest::newRow("grid, with empty shards") << Words{"grid", "HITS", "--set", "grid.z_max=100", "--verify"};
        QTest::newRow("grid along the other axis") << Words{"grid", "HITS", "--set", "grid.axis=r", "--events", "1:4"};
        QTest::newRow("booklet") << Words{"booklet", "--verify"} + example;
        QTest::newRow("tracks") << Words{"tracks"} + example;
        QTest::newRow("detector") << Words{"detector", "--tables", "modules,hits"} + example + moved;
        QTest::newRow("fold of sums that doubles would round") << Words{
            "fold",  "HITS",
            "--set", "fold.by=layer, bin(z, 3, -100, 100)",
            "--set", "fold.values=count(), sum(charge), std(charge), min(z), mean(sqrt(z)), quantile(event, 0.5)",
            "--set", "fold.running=true"};
        QTest::newRow("fold with automatic bins")
            << Words{"fold", "HITS", "--set", "fold.by=bin(z)", "--set", "fold.values=median(x) / core_width(y)"};
        QTest::newRow("fold of no rows") << Words{"fold", "HITS", "--set", "fold.where=z > 1e6"};
        QTest::newRow("fold of layers") << Words{"fold", "HITS", "--set", "fold.table=layers", "--set", "fold.by=axis"};
        QTest::newRow("fold of modules") << Words{"fold", "--set", "fold.table=modules", "--set", "fold.by=hits"} +
                                                example;
    }
    void sevenShardsMergeIntoOneRunsBytes() {
        QFETCH(Words, command);
        if (std::ranges::count(command, "--verify") > 0)
            SKIP_WITHOUT_DEVICE();
        std::ranges::replace(command, std::string("HITS"), m_hits);
        Program whole(withDevice(command) + Words{"--json", "--out", at("whole")});
        QCOMPARE(runShards(command, 7, "shards"), "");
        QCOMPARE(whole.status(), 0);
        std::filesystem::remove(m_hits); // the merge reads no input
        Program merge({"merge", at("shards"), "--json", "--out", at("merged")});
        QVERIFY2(merge.status() == 0, merge.errors().c_str());
        QVERIFY(!test::tablesIn(at("whole")).empty());
        QVERIFY(test::tablesIn(at("merged")) == test::tablesIn(at("whole")));
        QCOMPARE(readFile(at("merged/study.toml")), readFile(at("whole/study.toml")));
        QCOMPARE(figuresOf(merge), figuresOf(whole));
        if (command.front() != "fold")
            return;
        Study study;
        applyStudyFile(study, at("merged/study.toml"));
        QCOMPARE(toCsv(readFoldSums(study, at("merged")).table), readFile(at("whole/fold.csv")));
    }

    void aFoldsStoredSumsAreChecked() {
        Program fold({"fold", m_hits, "--set", "fold.by=layer", "--uhi", at("fold.json"), "--out", at("out")});
        QCOMPARE(fold.status(), 0);
        VERIFY_CONTAINS(readFile(at("fold.json")), "uhi_schema");
        Study study;
        const auto refusal = [&] { return test::errorOf([&] { readFoldSums(study, at("out")); }); };
        VERIFY_CONTAINS(refusal(), "the sums of another fold");
        study.setText("fold.by", "layer");
        const std::string whole = readFile(at("out/fold.cbor"));
        for (std::size_t byte = 0; byte < whole.size(); ++byte) {
            std::string damaged = whole;
            damaged[byte] ^= 2;
            writeFile(at("out/fold.cbor"), damaged);
            VERIFY_CONTAINS(refusal(), byte == whole.find("format") + 6 ? "has format 0" : "is damaged");
        }
    }

    void aHeaderWithALineBreakIsKeptOnce() {
        const Words grid{"grid", m_folder->write("odd.csv", "event,x,y,z,\"a\nb\"\n1,30,0,1,7\n2,30,0,2,8\n")};
        QCOMPARE(runShards(grid, 2, "two") + runShards(grid, 1, "one"), "");
        QCOMPARE(Program({"merge", at("two/1"), at("two/0"), "--out", at("merged")}).status(), 0);
        QCOMPARE(readFile(at("merged/hits.csv")), readFile(at("one/0/hits.csv")));
    }

    void whereAndHowAShardRanDoesNotMatter() {
        std::filesystem::create_directory(at("node"));
        const std::string copy = m_folder->write("node/hits.csv", test::fiveUnequalEvents());
        QCOMPARE(runShards({"grid", m_hits}, 2, "a") + runShards({"grid", copy, "--set", "run.memory=1 GiB"}, 2, "b"),
                 "");
        QCOMPARE(Program({"merge", at("a/0"), at("b/1"), "--out", at("merged")}).status(), 0);
    }

    void theOrderOfUnnumberedFilesMatters() {
        for (const char* folder : {"x", "y"})
            std::filesystem::create_directory(at(folder));
        const std::string x = m_folder->write("x/hits.csv", "x,y,z\n30,0,1\n");
        const std::string y = m_folder->write("y/hits.csv", "x,y,z\n30,0,2\n");
        QCOMPARE(runShards({"grid", x, y}, 2, "a") + runShards({"grid", y, x}, 2, "b"), "");
        VERIFY_CONTAINS(refusalOf({"a/0", "b/1"}), "they differ in the input files");
    }

    void missingAndRepeatedShardsAreNamed() {
        QCOMPARE(runShards({"grid", m_hits}, 5, "a"), "");
        VERIFY_CONTAINS(refusalOf({"a/1"}), "Shards 0,2-4 of 5 are missing");
        VERIFY_CONTAINS(refusalOf({"a/0", "a/1", "a/2", "a/4"}), "Shard 3 of 5 is missing");
        std::filesystem::copy(at("a/2"), at("copy"));
        VERIFY_CONTAINS(refusalOf({"a", "copy"}), "Shard 2 of 5 is repeated, in " + at("a/2") + " and " + at("copy"));
        VERIFY_CONTAINS(refusalOf({"a", "absent"}), at("absent") + ": there is no such folder");
        VERIFY_CONTAINS(Program({"merge", at("a"), "--force", "--out", at("a/3")}).errors(),
                        "would replace this shard");
    }

    void shardsOfDifferentStudiesAreNamed() {
        QCOMPARE(runShards({"grid", m_hits}, 3, "a"), "");
        const auto refusalWith = [&](const Words& command, const std::string& shard = "0/3") {
            Program(command + Words{"--device", "reference", "--shard", shard, "--force", "--out", at("b")}).status();
            return refusalOf({"b", "a/1", "a/2"});
        };
        const std::string bins = refusalWith({"grid", m_hits, "--set", "grid.bins=8"});
        VERIFY_CONTAINS(bins, at("b") + " is a shard of a different study");
        VERIFY_CONTAINS(bins, "grid.bins (8 against the default)");
        VERIFY_CONTAINS(refusalWith({"fold", m_hits}), "the command (fold against grid)");
        VERIFY_CONTAINS(refusalWith({"grid", m_hits, "--events", "0:4"}), "--events (0:4 against 0:5)");
        VERIFY_CONTAINS(refusalWith({"grid", m_hits}, "0/2"), "the number of shards (2 against 3)");
        VERIFY_CONTAINS(refusalWith({"grid", m_hits, "--tables", "cells"}), "--tables (cells against");
        m_folder->write("hits.csv", test::fiveUnequalEvents() + "5,31,0,0,0,1\n");
        VERIFY_CONTAINS(refusalWith({"grid", m_hits}), "they differ in the input files");
    }

    void unfinishedAndDamagedShardsAreNamed() {
        QCOMPARE(runShards({"grid", m_hits}, 2, "a"), "");
        const auto refusalAfter = [&](const std::string& file, const auto& damage) {
            const std::string whole = readFile(at(file));
            writeFile(at(file), damage(whole));
            std::string refusal = refusalOf({"a"});
            writeFile(at(file), whole);
            return refusal;
        };
        const auto flipped = [](std::string bytes) { return bytes[bytes.size() / 2] ^= 1, bytes; };
        const auto halved = [](const std::string& bytes) { return bytes.substr(0, bytes.size() / 2); };
        const auto replacing = [](const std::string& from, const std::string& to) {
            return [=](std::string text) { return text.replace(text.find(from), from.size(), to); };
        };
        for (const std::string file : {"a/1/hits.csv", "a/1/layers.csv", "a/1/shard.cbor"})
            VERIFY_CONTAINS(refusalAfter(file, flipped), at(file) + ": the shard is damaged");
        for (const std::string file : {"a/1/cells.csv", "a/1/shard.json"})
            VERIFY_CONTAINS(refusalAfter(file, halved), at(file) + ": the shard is damaged");
        VERIFY_CONTAINS(refusalAfter("a/0/study.toml", replacing("\nbins = 32", "\nbins = 33")),
                        "study.toml: the shard is damaged");
        VERIFY_CONTAINS(refusalAfter("a/1/shard.json", replacing("\"format\": 2", "\"format\": 3")), "has format 3");
        std::filesystem::remove(at("a/1/summary.json"));
        VERIFY_CONTAINS(refusalOf({"a"}), at("a/1") + ": this is no finished shard");
        QCOMPARE(Program({"grid", m_hits, "--device", "reference", "--force", "--out", at("a/0")}).status(), 0);
        VERIFY_CONTAINS(refusalOf({"a/0"}), "this result is not a shard");
    }

    void aBadShardIsRefused() {
        for (const char* shard : {"3/3", "0/0", "-1/3", "1", "1/", "a/b", "1/2/3", "0/1000001", ""})
            VERIFY_CONTAINS(Program({"grid", m_hits, "--shard", shard}).errors(), "Give I/N");
    }

    void aDryRunShowsTheScriptsAndWritesNothing() {
        const Words submit{"submit", "fold", m_hits, "--shards", "3", "--out", at("out")};
        Program shown(submit +
                          Words{"--dry-run", "--max-running", "2", "--sbatch", "--time=5", "--shard-sbatch=--gpus=1"},
                      {{"PATH", at("nothing")}});
        QVERIFY2(shown.status() == 0, shown.errors().c_str());
        for (const char* part : {"--time=5 --gpus=1 --job-name=seedbed-shard-",
                                 "--time=5 --dependency=afterany:ARRAY_ID --job-name=seedbed-merge-", "--array=0-2%2",
                                 "--shard \"$SLURM_ARRAY_TASK_ID/3\""})
            VERIFY_CONTAINS(shown.output(), part);
        QVERIFY(!std::filesystem::exists(at("out")));
        VERIFY_CONTAINS(Program(submit + Words{"--dry-run", "--sbatch=--array=1"}).errors(), "cannot be passed on");
        VERIFY_CONTAINS(Program(submit + Words{"--dry-run", "--set", "fold.by=nope"}).errors(), "fold.by");
        VERIFY_CONTAINS(Program(submit, {{"PATH", at("nothing")}}).errors(), "is not on the PATH");
    }
};

SEEDBED_TEST(ShardsTest)
#include "shards_test.moc"
