#include "tests/app/program.h"

#include <QDir>
#include <QJsonArray>

using namespace seedbed;
using test::Program;

class CommandsTest : public QObject {
    Q_OBJECT

    test::Folder m_folder;
    std::string m_hits = m_folder.write("event000000007-hits.csv", "hit_id,x,y,z,volume_id,layer_id,particle_id\n"
                                                                   "1,30,1,8,8,2,900719925490876417\n"
                                                                   "2,60,-1,0.5,8,4,900719925490876416\n"
                                                                   "3,30,-1,-8,8,2,0\n");

    std::string at(const char* name) const { return m_folder.path() / name; }

private slots:
    void gridWritesItsTablesAndSummary() {
        Program grid({"grid", m_hits, "--set", "grid.bins=2", "--set", "grid.phi_bins=2", "--verify", "--json", "--out",
                      at("out")});
        QCOMPARE(grid.status(), 0);
        QCOMPARE(readFile(at("out/hits.csv")), "event,layer,cell,hit_id,x,y,z,volume_id,layer_id,particle_id\n"
                                               "7,0,0,3,30,-1,-8,8,2,0\n"
                                               "7,0,3,1,30,1,8,8,2,900719925490876417\n"
                                               "7,1,2,2,60,-1,0.5,8,4,900719925490876416\n");
        QCOMPARE(readFile(at("out/summary.json")), grid.output());
        const QJsonObject summary = grid.json();
        QCOMPARE(summary["verified"], true);
        QCOMPARE(summary["hits"], 3);
        QCOMPARE(summary["inputs"][0]["checksum"].toString().toStdString(), checksum(readFile(m_hits)));
        for (const char* field : {"format", "version", "device", "peak_device_bytes", "events", "layers", "below",
                                  "above", "warnings", "strategy"})
            QVERIFY2(summary.contains(field), field);
        QCOMPARE(summary["timings_ms"].toObject().keys(),
                 (QStringList{"booklet", "compile", "explain", "fold", "grid", "misalign", "read", "select", "total",
                              "tracks", "upload", "write"}));
    }

    void aResultsStudyReproducesIt() {
        test::wantDevice();
        QCOMPARE(Program({"grid", m_hits, "--set", "grid.z_max=5", "--out", at("first")}).status(), 0);
        QCOMPARE(Program({"grid", at("first/study.toml"), "--device", "reference", "--out", at("second/")}).status(),
                 0);
        for (const char* file : {"hits.csv", "cells.csv", "layers.csv", "events.csv", "study.toml"})
            QCOMPARE(readFile(at("second/") + file), readFile(at("first/") + file));
    }

    void settingsComeFromThePresetThenTheStudyThenSet() {
        const std::string preset = m_folder.write("p.toml", "grid.bins = 3\ngrid.phi_bins = 3\ngrid.axis = \"z\"\n");
        const std::string study = m_folder.write("s.toml", "grid.bins = 4\ngrid.phi_bins = 4\n");
        QCOMPARE(
            Program({"grid", "--set", "grid.bins=5", study, m_hits, "--preset", preset, "--out", at("order")}).status(),
            0);
        VERIFY_CONTAINS(readFile(at("order/study.toml")), "bins = 5\nphi_bins = 4\naxis = \"z\"\n");
    }

    void forceReplacesAResultAndNothingElse() {
        QCOMPARE(Program({"grid", m_hits, "--out", at("kept")}).status(), 0);
        m_folder.write("kept/notes.txt", "mine");
        QCOMPARE(Program({"grid", m_hits, "--out", at("kept")}).status(), 2);
        QCOMPARE(Program({"grid", at("kept/hits.csv"), "--out", at("kept"), "--force"}).status(), 2);
        QCOMPARE(Program({"grid", m_hits, "--out", at("kept"), "--force", "--tables", "cells,layers"}).status(), 0);
        QCOMPARE(QDir(at("kept").c_str()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 (QStringList{".seedbed-files", "cells.csv", "layers.csv", "notes.txt", "study.toml", "summary.json"}));
    }

    void aUsersOwnSummaryMakesNoResultFolder() {
        m_folder.write("own/run/event000000001-hits.csv", readFile(m_hits));
        m_folder.write("own/run/summary.json", "{}");
        QCOMPARE(Program({"info", at("own"), "--json"}).json()["events"], 1);
        std::filesystem::remove(at("own/run/event000000001-hits.csv"));
        const std::string mine = m_folder.write("own/run/particles.csv", "mine");
        VERIFY_CONTAINS(Program({"grid", m_hits, "--out", at("own/run"), "--force"}).errors(),
                        "summary.json: no result");
        std::filesystem::remove(at("own/run/summary.json"));
        QCOMPARE(Program({"grid", m_hits, "--out", at("own/run"), "--force"}).status(), 0);
        QCOMPARE(readFile(mine), "mine");
    }

    void aStudyKeepsTheNameOfALinkedInput() {
        std::filesystem::create_symlink(m_hits, at("event000000009-hits.csv"));
        QCOMPARE(Program({"grid", at("event000000009-hits.csv"), "--out", at("linked")}).status(), 0);
        VERIFY_CONTAINS(Program({"info", at("linked/study.toml")}).output(), "numbered 9 to 9");
    }

    void theBeamIsInMillimetresWhateverTheFilesUnit() {
        const std::string hits = m_folder.write("cm/points.csv", "x,y,z\n3,0,0\n");
        QCOMPARE(Program({"grid", hits, "--set", "input.unit=cm", "--set", "input.beam=10,0", "--set",
                          "input.columns.layer=round(r)", "--out", at("cm/out")})
                     .status(),
                 0);
        VERIFY_CONTAINS(readFile(at("cm/out/layers.csv")), "\n0,0,2,");
    }

    void exportAndCompareReadResultFolders() {
        for (const char* cut : {"0.5", "0.9"})
            QCOMPARE(Program({"booklet", "example:silicon", "--set", "example.particles=40", "--set",
                              std::string("booklet.min_pt=") + cut, "--out", at(cut)})
                         .status(),
                     0);
        VERIFY_CONTAINS(Program({"compare", at("0.5"), at("0.9")}).output(), "booklet.min_pt");
        VERIFY_CONTAINS(Program({"export", at("0.9/study.toml"), "--to", "traccc"}).output(), "--seedfinder-");
    }

    void badInputIsNamedWithStatusTwo() {
        const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
            {{"grid", at("absent.csv")}, "absent.csv"},
            {{"grid", m_folder.write("bad/columns.csv", "x,y\n1,2\n")}, "input.columns.z"},
            {{"grid", m_folder.write("bad/number.csv", "x,y,z\n1,2,3\n1,2..0,3\n")}, "number.csv:3"},
            {{"grid", m_hits, "--set", "grid.bins=1000000", "--set", "grid.phi_bins=999999"},
             "grid.bins: The grid is too large"},
            {{"grid", m_hits, "--set", "grid.bins=4096", "--set", "run.memory=1 MiB"}, "raise run.memory"},
            {{"grid", m_hits, "--set", "grid.z_min=3", "--set", "grid.z_max=3"}, "grid.z_max: 3 mm is not above"},
            {{"grid", m_hits, "--set", "booklet.minpt=1"}, "Did you mean booklet.min_pt?"},
            {{"grid", m_hits, "--set", "grid.bins"}, "KEY=VALUE"},
            {{"grid", m_hits, "--events", "7:8"}, "within 0:1"},
            {{"grid", m_hits, "--tables", "hit"}, "layers, hits, cells"},
            {{"grid", m_hits, "--tables", "hits"}, "Add --out DIR"},
            {{"grid", m_hits, "--device", "99"}, "seedbed devices"},
            {{"grid", m_hits, "--colour"}, "--colour"},
            {{"grid"}, "no input"},
            {{"gird", m_hits}, "'gird' is no command"}};
        for (const auto& [arguments, expected] : cases) {
            Program program(arguments);
            VERIFY_CONTAINS(program.errors(), expected);
            QCOMPARE(program.status(), 2);
            QCOMPARE(program.output(), "");
        }
    }

    void simulatedFilesAreUnderstood() {
        QCOMPARE(Program({"simulate", "example:silicon", "--set", "example.events=2", "--set", "example.particles=50",
                          "--out", at("sim")})
                     .status(),
                 0);
        const QJsonObject info = Program({"info", at("sim"), "--json"}).json();
        QCOMPARE(info["events"], 2);
        QCOMPARE(info["truth"], true);
        QCOMPARE(info["input_format"], "TrackML");
        Program fewer({"simulate", "example:silicon", "--set", "example.events=1", "--out", at("sim"), "--force"});
        QCOMPARE(fewer.status(), 2);
        VERIFY_CONTAINS(fewer.errors(), "event000000001-hits.csv: would stay");
        QCOMPARE(Program({"grid", at("sim"), "--events", "1:", "--json"}).json()["events"], 1);
    }

    void bookletFoldAndDetectorReportTheirFields() {
        const std::map<std::string, QStringList> fields{
            {"booklet",
             {"pairs", "triplets", "seeds", "targets", "found", "efficiency", "acceptance", "unknown_seeds",
              "fake_rate", "duplicate_rate"}},
            {"fold", {"groups"}},
            {"detector", {"modules", "hits_off_module"}}};
        for (const auto& [command, names] : fields) {
            const QJsonObject summary =
                Program({command, "example:silicon", "--set", "example.particles=40", "--verify", "--json"}).json();
            QCOMPARE(summary["verified"], true);
            for (const QString& name : names)
                QVERIFY2(summary[name].isDouble(), qPrintable(name));
        }
    }

    void aGeometryAloneHasModulesButNoHits() {
        const std::string geometry = m_folder.write(
            "alone/detectors.csv", "volume_id,layer_id,module_id,cx,cy,cz,rot_xu,rot_xv,rot_xw,rot_yu,rot_yv,rot_yw,"
                                   "rot_zu,rot_zv,rot_zw,module_minhu,module_maxhu,module_hv\n"
                                   "1,1,1,0,0,50,1,0,0,0,1,0,0,0,1,10,10,20\n");
        const QJsonObject summary =
            Program({"detector", geometry, "--set", "misalign.offset=1,0,0", "--verify", "--json"}).json();
        QCOMPARE(summary["moved_modules"], 1);
        QCOMPARE(summary["verified"], true);
        QCOMPARE(Program({"fold", geometry, "--set", "fold.table=modules"}).status(), 0);
        for (const char* command : {"grid", "booklet", "fold"})
            QCOMPARE(Program({command, geometry}).status(), 2);
        QCOMPARE(Program({"detector", m_hits}).status(), 2);
    }

    void theTraceHoldsCallsTransfersAndKernels() {
        SKIP_WITHOUT_DEVICE();
        QCOMPARE(Program({"grid", m_hits, "--trace", at("trace.json")}).status(), 0);
        QSet<QString> categories;
        for (const auto& event : QJsonDocument::fromJson(readFile(at("trace.json")).c_str())["traceEvents"].toArray())
            categories << event.toObject()["cat"].toString();
        QVERIFY(categories.contains(QSet<QString>{"open", "compile", "transfer", "kernel"}));
    }

    void withoutOpenClTheReferenceRunsAndSaysWhatToInstall() {
        const test::Folder empty;
        Program grid({"grid", m_hits, "--json"}, {{"OCL_ICD_VENDORS", empty.path()}});
        QCOMPARE(grid.json()["device"], "reference");
        VERIFY_CONTAINS(grid.errors(), "pocl-opencl-icd");
        VERIFY_CONTAINS(Program({"devices"}, {{"OCL_ICD_VENDORS", empty.path()}}).output(), "pocl-opencl-icd");
    }
};

SEEDBED_TEST(CommandsTest)
#include "commands_test.moc"
