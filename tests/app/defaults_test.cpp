#include "compute/base/core/files.h"
#include "compute/base/core/text.h"
#include "compute/input/archives/extras.h"
#include "tests/app/program.h"
#include "tests/compute/stages/truth/toy_event.h"

using namespace seedbed;
using namespace seedbed::test;

class DefaultsTest : public QObject {
    Q_OBJECT

    static std::vector<std::string> booklet(std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"booklet", "--device", "reference", "--json"});
        return arguments;
    }
    static std::vector<std::string> smallTpc(std::vector<std::string> arguments) {
        arguments.insert(arguments.end(),
                         {"example:tpc", "--set", "example.events=1", "--set", "example.particles=60"});
        return booklet(arguments);
    }

private slots:
    void appliesThePresetThatFits() {
        Program fitting(smallTpc({})), named(smallTpc({"--preset", "tpc"})), other(smallTpc({"--preset", "trackml"}));
        QCOMPARE(fitting.json()["preset"].toString(), "tpc");
        QCOMPARE(fitting.json()["field"].toDouble(), 0.5);
        QVERIFY(fitting.json()["efficiency"].toDouble() > 0.9);
        QCOMPARE(fitting.json()["seeds"], named.json()["seeds"]);
        QCOMPARE(fitting.errors(), "");
        QCOMPARE(other.json()["seeds"].toInt(-1), 0);
    }

    void keepsAValueThatEqualsTheDefault() {
        Program given(smallTpc({"--set", "booklet.row_gap=2"})), fitting(smallTpc({}));
        QVERIFY(given.json()["seeds"].toInt() > 1.5 * fitting.json()["seeds"].toInt());
    }

    void savesWhatItChose() {
        const Folder data, results;
        writeEvent(data, ToyEvent{.field = 3.8}.files());
        const std::filesystem::path out = results.path() / "first";
        QCOMPARE(Program(booklet({data.path(), "--preset", "odd", "--out", out})).json()["field"].toDouble(), 3.8);
        VERIFY_CONTAINS(readFile(out / "study.toml"), "field = 3.8\n");
        VERIFY_CONTAINS(Program({"export", "--to", "acts", data.path()}).output(), "3.8");
    }

    void aPresetOfCutsKeepsTheDetector() {
        SKIP_WITHOUT_DATA("trackml-small");
        const Folder results;
        const std::filesystem::path out = results.path() / "itk";
        QCOMPARE(Program(booklet({publicData("trackml-small"), "--preset", "itk", "--out", out})).status(), 0);
        for (const char* line : {"shape = \"solenoid\"\n", "material = 0.043", "confirm = true\n"})
            VERIFY_CONTAINS(readFile(out / "study.toml"), line);
    }

    void aMapGivesTheShapeAndTheField() {
        const Folder folder;
        const std::string hits = folder.write("hits.csv", "x,y,z,layer_id\n30,0,0,0\n60,0,1,1\n90,0,2,2\n");
        const auto withMap = [&](const std::string& name, const std::string& bz) {
            if (!bz.empty())
                folder.write(name, "r,z,br,bz\n0,0,0," + bz + "\n0,99,0,1\n99,0,0,1\n99,99,0,1\n");
            return Program({"tracks", hits, "--device", "reference", "--json", "--preset", "trackml", "--set",
                            "field.map=" + (folder.path() / name).string()});
        };
        Program inTesla = withMap("tesla.csv", "3.8");
        QCOMPARE(inTesla.json()["field"].toDouble(), 3.8);
        QVERIFY(inTesla.errors().find("field.") == std::string::npos);
        VERIFY_CONTAINS(withMap("gauss.csv", "38000").errors(), "Bz = 38000 at the origin, and is scaled to 2 T");
        QCOMPARE(withMap("absent.csv", "").status(), 2);
    }

    void saysWhatAStudyOverrides() {
        const Folder folder;
        writeEvent(folder, ToyEvent().files());
        const std::string study = folder.write("tune.toml", "[booklet]\nimpact_max = 3\nfield = 2\nmin_pt = 0.4\n");
        Program program(booklet({study, folder.path(), "--preset", "odd"}));
        QCOMPARE(program.status(), 0);
        VERIFY_CONTAINS(program.errors(), "settings of the preset odd: booklet.field, booklet.impact_max. ");
    }

    /// One event's steep tracks show the field badly.
    void takesEachVeloEventAlone() {
        SKIP_WITHOUT_DATA("velo-100");
        for (const auto& file : std::filesystem::directory_iterator(publicData("velo-100"))) {
            const Summary summary = bookletOf(file.path()).summary;
            QCOMPARE(summary.origin.field, 0.0);
            QCOMPARE(QString::fromStdString(joined(summary.warnings)), "");
        }
    }

    void findsTheTracksOfATrackmlEvent() {
        SKIP_WITHOUT_DATA("trackml-truth");
        Program program({"tracks", publicData("trackml-truth"), "--json"});
        QVERIFY2(program.json()["trackml_score"].toDouble() > 0.985, program.output().c_str());
        QVERIFY2(program.json()["track_efficiency"].toDouble() > 0.997, program.output().c_str());
    }

    void givesSensibleRatesOnEverySet_data() {
        QTest::addColumn<double>("field");
        QTest::addColumn<double>("efficiency");
        QTest::newRow("trackml-truth") << 2.0 << 0.96;
        QTest::newRow("trackml-small") << 2.0 << 0.9;
        QTest::newRow("trackml-fast") << 2.0 << 0.9;
        QTest::newRow("trackml-barrel") << 2.0 << 0.9;
        QTest::newRow("acts-ttbar") << 2.0 << 0.99;
        QTest::newRow("colliderml") << 3.0 << 0.99;
        QTest::newRow("edm4hep") << -1.7 << 0.9;
        QTest::newRow("velo") << 0.0 << 0.6;
        QTest::newRow("velo-100") << 0.0 << 0.6;
    }

    void givesSensibleRatesOnEverySet() {
        QFETCH(double, efficiency);
        const std::string name = QTest::currentDataTag();
        SKIP_WITHOUT_DATA(name);
        if ((name == "colliderml" || name == "edm4hep") && findExtraProgram("seedbed-read-root").empty())
            QSKIP("the readers are not installed; run ./dev extras");
        Program program({"booklet", publicData(name), "--json"});
        QVERIFY2(program.status() == 0, program.errors().c_str());
        QTEST(program.json()["field"].toDouble(-1), "field");
        QVERIFY2(program.json()["efficiency"].toDouble() > efficiency, program.output().c_str());
    }
};

SEEDBED_TEST(DefaultsTest)
#include "defaults_test.moc"
