#include "tests/app/sharding.h"

#include <QRegularExpression>

namespace seedbed::test {

/// Each refusal is also checked to have left every file as it was.
class LostDataTest : public QObject {
    Q_OBJECT

    std::optional<Folder> m_folder;
    const Words m_simulate{"simulate", "example:silicon", "--set", "example.particles=2", "--set", "example.events=2"};
    const Words m_fold{"fold", "--device", "reference", "--set", "fold.by=layer"};
    const Words m_grid{"grid", "--device", "reference"};

    std::string at(const char* name) const { return m_folder->path() / name; }

    std::map<std::string, std::string> everything() const {
        std::map<std::string, std::string> files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(m_folder->path()))
            files[entry.path()] = entry.is_regular_file() ? readFile(entry) : "";
        return files;
    }

    void verifyHarmless(const std::vector<std::pair<Words, std::string>>& cases) const {
        const auto before = everything();
        for (const auto& [arguments, message] : cases) {
            Program program(arguments);
            VERIFY_CONTAINS(program.errors(), message);
            QCOMPARE(program.status(), 2);
            QCOMPARE(program.output(), "");
            QVERIFY2(everything() == before, message.c_str());
        }
    }

private slots:
    void init() {
        m_folder.emplace();
        for (const char* name : {"x/event1-hits.csv", "x/event2-hits.csv"})
            m_folder->write(name, "hit_id,x,y,z,volume_id,layer_id\n1,30,1,8,8,2\n2,60,-1,0.5,8,4\n");
        m_folder->write("x/event1-cells.csv", "hit_id,ch0,ch1,value\n1,2,3,0.5\n");
        m_folder->write("study.toml", "# mine\ngrid.bins = 2\n");
    }

    void noFileReplacesAnInputOrAnotherKind() {
        const std::string x = at("x"), hits = at("x/event1-hits.csv"), study = at("study.toml");
        const std::string moves = m_folder->write("moves.csv", ""), archive = m_folder->write("a.zip", "PK");
        std::filesystem::create_symlink(hits, at("soft.json"));
        std::filesystem::create_hard_link(hits, at("hard.json"));
        for (const Words& writing : {m_grid + Words{"--trace"}, m_fold + Words{"--uhi"}})
            verifyHarmless(
                {{writing + Words{hits, x}, "part of the input"},
                 {writing + Words{hits, hits}, "would replace this input"},
                 {writing + Words{hits, at("x/event2-hits.csv")}, "part of the input"}, // as from x/*-hits.csv
                 {writing + Words{hits, "example:silicon", "--force"}, "would be lost"},
                 {writing + Words{at("x/event1-cells.csv"), hits}, "part of the input"},
                 {writing + Words{at("soft.json"), x}, "part of the input"},
                 {writing + Words{at("hard.json"), x}, "would be lost"},
                 {writing + Words{study, study, x}, "would replace this input"},
                 {writing + Words{study, "--preset", study, x}, "would replace this input"},
                 {writing + Words{moves, x, "--set", "misalign.file=" + moves}, "would replace this input"},
                 {writing + Words{archive, archive + "/train"}, "would replace this input"},
                 {writing + Words{x, x}, "this is a folder"},
                 {writing + Words{at("absent/a.json"), x}, "its folder does not exist"}});
    }

    void everyCommandIsGuarded() {
        const Words trace{at("x"), "--trace", at("study.toml")};
        verifyHarmless({{trace, "would be lost"},
                        {Words{"explain"} + trace, "would be lost"},
                        {Words{"sweep", "--vary", "grid.bins=1,2"} + trace, "would be lost"},
                        {Words{"report", "--out", at("a.pdf")} + trace, "would be lost"},
                        {{"merge", at("x"), "--out", at("merged"), "--uhi", at("study.toml")}, "would be lost"}});
        const std::string thesis = m_folder->write("thesis.pdf", "%PDF-1.5\n");
        verifyHarmless({{{"report", at("x"), "--out", thesis}, "it is no report of Seedbed's"}});
    }

    void aFileReplacesAnEarlierOneOfItsKind() {
        const std::string trace = m_folder->write("trace.json", ""), histograms = at("fold.json");
        std::filesystem::create_symlink(trace, at("link.json"));
        for (const std::string& name : {trace, at("link.json"), std::string("/dev/null"), at("x/timing.json")})
            QCOMPARE(Program(m_fold + Words{at("x"), "--trace", name, "--uhi", histograms}).status(), 0);
        QVERIFY(std::filesystem::is_symlink(at("link.json")));
        verifyHarmless({{m_fold + Words{at("x"), "--trace", histograms}, "it is no trace"},
                        {m_fold + Words{at("x"), "--uhi", trace}, "it is no file of Seedbed's histograms"}});
    }

    void aLogBehindTheStandardOutputIsAddedTo() {
        const std::string log = m_folder->write("log", "yesterday\n");
        QProcess program;
        program.setStandardOutputFile(log.c_str(), QIODevice::Append);
        program.start(Program::builtFile(), {"fold", at("x").c_str(), "--device", "reference", "--set", "fold.by=layer",
                                             "--uhi", "/dev/stdout"});
        program.waitForFinished(-1);
        QCOMPARE(program.exitCode(), 0);
        QVERIFY(readFile(log).starts_with("yesterday\n"));
        VERIFY_CONTAINS(readFile(log), "uhi_schema");
    }

    void twoOptionsDoNotShareAFile() {
        const Words fold = m_fold + Words{at("x"), "--out", at("x/r")};
        verifyHarmless({{fold + Words{"--trace", at("a.json"), "--uhi", at("a.json")}, "both --trace and --uhi"},
                        {fold + Words{"--uhi", at("x/r/summary.json")}, "both --uhi and --out"},
                        {fold + Words{"--trace", at("x/r")}, "both --trace and --out"}});
        QCOMPARE(Program(fold + Words{"--uhi", at("x/r/fold.json")}).status(), 0);
        verifyHarmless({{m_fold + Words{at("x"), "--uhi", at("x/r/summary.json")}, "part of a result"}});
    }

    void aNewFileDoesNotJoinTheInput() {
        m_folder->write("x/notes/readme.md", "");
        verifyHarmless({{m_grid + Words{at("x"), "--trace", at("x/notes/trace.json")}, "part of the input"},
                        {m_grid + Words{at("x/event1-hits.csv"), "--trace", at("x/event1-truth.csv")}, "part of the"}});
    }

    void aResultDoesNotSpoilAFolderOfData() {
        const std::string x = at("x"), points = m_folder->write("top/a/b/points.csv", fiveUnequalEvents());
        std::filesystem::create_directory_symlink(x, at("link"));
        QCOMPARE(Program(m_grid + Words{x, "--shard", "0/1", "--out", at("shard")}).status(), 0);
        const Words into = m_grid + Words{"--force", "--out"};
        verifyHarmless({{into + Words{x, x}, "this is the input"},
                        {into + Words{at("link"), x}, "this is the input"},
                        {into + Words{x, "example:silicon"}, "this holds data, such as event"},
                        {into + Words{at("top/a/b"), points}, "this holds the input"},
                        {into + Words{at("top/a"), at("top")}, "this holds data, such as points.csv"},
                        {{"sweep", x, "--vary", "grid.bins=1,2", "--force", "--out", x}, "this is the input"},
                        {{"merge", at("shard"), "--force", "--out", x}, "this is the input"}});
        for (int run = 0; run < 2; ++run)
            QCOMPARE(Program(into + Words{at("x/result"), x}).status(), 0);
        QCOMPARE(Program({"info", x, "--json"}).json()["events"], 2);
    }

    void aSubmissionKeepsWhatItDidNotWrite() {
        m_folder->write("own/slurm/shard.sh", "mine");
        m_folder->write("taken/cells.csv", "mine");
        const Words submit{"submit", "grid", at("x"), "--shards", "2", "--dry-run", "--force", "--out"};
        verifyHarmless({{submit + Words{at("x")}, "this is the input"},
                        {submit + Words{at("own")}, "no submission wrote this"},
                        {submit + Words{at("taken")}, "cells.csv: no result wrote this file"}});
    }

    void simulateReplacesOnlyItsOwnFiles() {
        const Words into = m_simulate + Words{"--force", "--out"};
        for (const char* seed : {"example.seed=1", "example.seed=2"})
            QCOMPARE(Program(into + Words{at("sim"), "--set", seed}).status(), 0);
        m_folder->write("real/event000000000-hits.csv", "real");
        m_folder->write("sim/event000000001-truth.csv", "mended by hand");
        verifyHarmless(
            {{into + Words{at("real")}, "no record that simulate wrote it"},
             {into + Words{at("sim")}, "event000000001-truth.csv: this file would be lost, and it has changed"},
             {into + Words{at("x")}, "simulated events would be mixed with it"}});
    }

    void aResultsStudyKeepsItsComments() {
        QCOMPARE(Program(m_grid + Words{at("x"), "--out", at("r")}).status(), 0);
        m_folder->write("r/study.toml", "# For the paper\n\n" + readFile(at("r/study.toml")));
        const Words again = m_grid + Words{at("r/study.toml"), "--set", "grid.bins=7", "--out", at("r"), "--force"};
        QCOMPARE(Program(again + Words{"--shard", "0/1"}).status(), 0);
        QCOMPARE(Program({"merge", at("r"), "--out", at("merged")}).status(), 0); // the seal covers the comments
        QCOMPARE(Program(again).status(), 0);
        QVERIFY(readFile(at("r/study.toml")).starts_with("# For the paper\n"));
        VERIFY_CONTAINS(readFile(at("r/study.toml")), "\nbins = 7\n");
    }

    /// The code that takes paths from the user has no way to write but Destination, StagedResult and saveExample.
    void noWriterGoesRoundTheGuard() {
        const QRegularExpression writer(R"(\b(writeFile|writeCsv|writeExample|copyTo|fopen|OpenFile::create)\(|)"
                                        R"(ofstream|QSaveFile|QImageWriter|setFileName|QFile::(copy|rename)|)"
                                        R"((fs|filesystem)::(copy|rename|remove)|QFile [^;]*;[^;]*(WriteOnly|Append))");
        QStringList found;
        for (const char* folder : {"app", "ui", "library"})
            for (const auto& entry : std::filesystem::recursive_directory_iterator(sourcePath(folder)))
                if (entry.is_regular_file() && writer.match(QString::fromStdString(readFile(entry))).hasMatch())
                    found << entry.path().filename().c_str();
        QCOMPARE(found, QStringList{"recovery.cpp"}); // which writes in the program's own folder
    }
};

SEEDBED_TEST(LostDataTest)

} // namespace seedbed::test

#include "lost_data_test.moc"
