#include "compute/base/core/files.h"
#include "compute/base/settings/study_file.h"
#include "compute/input/archives/extras.h"
#include "tests/app/sharding.h"

#include <QJsonArray>

namespace seedbed::test {

class FitCommandsTest : public QObject {
    Q_OBJECT

    static Program onSmallExample(const std::string& command, std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {command, "example:silicon", "--device", "reference", "--set",
                                             "example.events=1", "--set", "example.particles=100"});
        return Program(arguments);
    }

    static QString actsPython() { return sourcePath("build-acts/bin/python").c_str(); }
    static Program actsScript(const char* name, std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"-B", sourcePath("tests/acts") / name});
        return Program(arguments, {}, actsPython());
    }

    /// One event serves all the tests. False if ACTS is not installed.
    bool simulateWithActs() {
        if (!m_matchedByActs && QFile::exists(actsPython()))
            m_matchedByActs =
                actsScript("match_truth.py", {"--out", m_acts.path() / "events", "--events", "1", "--vertices", "150"})
                    .json();
        return m_matchedByActs.has_value();
    }

    Folder m_acts;
    std::optional<QJsonObject> m_matchedByActs;

private slots:
    void measurePrintsAStudyThatTracksTakes() {
        const Folder folder;
        const std::string study =
            folder.write("measured.toml", onSmallExample("measure", {"--set", "booklet.field=1"}).output());
        QVERIFY(onSmallExample("tracks", {study, "--json"}).json()["tracks"].toInt() > 90);

        const QJsonObject found = onSmallExample("measure", {"--from", "tracks", "--json"}).json();
        QCOMPARE(found["from"].toString(), "tracks");
        QCOMPARE(found["settings"]["tracks.beam_spot"].toArray().size(), 2);
        QVERIFY(found["layers"][0]["material"].toDouble() > 0);
        QCOMPARE(onSmallExample("measure", {"--from", "nowhere"}).status(), 2);
    }

    void summariesAndComparisonsHaveTheResolutions() {
        const Folder folder;
        const std::string usual = folder.path() / "usual", weak = folder.path() / "weak";
        VERIFY_CONTAINS(onSmallExample("tracks", {"--out", usual}).output(), "\nresolution      d0 0.0");
        const QJsonObject summary =
            onSmallExample("tracks", {"--set", "example.field=0.5", "--out", weak, "--json"}).json();
        const QJsonValue change = Program({"compare", usual, weak, "--json"}).json().value("figures")["pt_resolution"];
        QCOMPARE(change["current"], summary["pt_resolution"]);
        QVERIFY(change["current"].toDouble() > 2 * change["reference"].toDouble(1));
    }

    void designPrintsAStudyThatTracksTakes() {
        const Folder folder;
        const std::string events = folder.path() / "events";
        QCOMPARE(Program({"simulate", "example:silicon", "--set", "example.events=1", "--set", "example.particles=100",
                          "--out", events})
                     .status(),
                 0);
        const std::string study = folder.write("design.toml", Program({"design", events}).output());
        Program tracks({"tracks", study, "--device", "reference", "--set", "example.events=1", "--json"});
        QVERIFY(tracks.json()["tracks"].toInt() > 80);
    }

    void simulatedFilesGiveTheExamplesTracks() {
        const Folder folder;
        const std::string events = folder.path() / "events", out = folder.path() / "out";
        const std::string design = folder.write("design.toml", R"(input.paths = ["example:silicon"]
            [example]
            events = 1
            particles = 100
            field = 1
            eta = [-1, 1]
            layers = [{ r = 20, half_z = 900, material = 0.05 },
                      { r = 100, half_z = 900, material = 0.001, resolution = [0.2, 0.005] },
                      { r = 250, half_z = 900, material = 0.001, resolution = [0.2, 0.005] },
                      { r = 400, half_z = 900, material = 0.001, resolution = [0.2, 0.005] },
                      { r = 550, half_z = 900, material = 0.001, resolution = [0.2, 0.005] }])");
        QCOMPARE(Program({"simulate", design, "--out", events}).status(), 0);
        QVERIFY(Program({"tracks", design, "--device", "reference", "--out", out + "1", "--json"})
                    .json()["tracks"]
                    .toInt() > 50);
        QCOMPARE(Program({"tracks", events, "--device", "reference", "--out", out + "2", "--json"}).json()["preset"],
                 "simulated");
        QVERIFY(readFile(out + "2/tracks.csv") == readFile(out + "1/tracks.csv"));
        QCOMPARE(Program({"grid", events, "--preset", "tpc", "--device", "reference", "--out", out + "3"}).status(), 0);
        const auto detectorIn = [](const std::string& result) {
            Study study;
            applyStudyFile(study, result + "/study.toml");
            return std::pair(study.value("tracks.layers"), study.value("booklet.field"));
        };
        QVERIFY(detectorIn(out + "3") == detectorIn(out + "2"));

        const auto presetOf = [](const Words& inputs) {
            return Program(Words{"grid", "--device", "reference", "--json"} + inputs).json()["preset"].toString();
        };
        const std::string hits = events + "/event000000000-hits.csv";
        QCOMPARE(presetOf({events + "/./event000000000-hits.csv", events + "/detectors.csv"}), "simulated");
        QCOMPARE(presetOf({folder.write("events/event000000007-hits.csv", readFile(hits))}), "trackml");
        folder.write("events/simulated.toml", "input.where = 'layer < 3'");
        VERIFY_CONTAINS(Program({"grid", hits, "--device", "reference"}).errors(), "does not describe the detector");
        folder.write("events/simulated.toml", "tracks.mas = 1");
        VERIFY_CONTAINS(Program({"grid", events, "--device", "reference"}).errors(), "simulated.toml:1");
    }

    void aSavedExampleStillFollowsItsDesign() {
        const Folder folder;
        const std::string saved = folder.path() / "saved", design = "example.layers.3.r=210";
        QCOMPARE(onSmallExample("tracks", {"--set", "tracks.max_chi2=25", "--out", saved}).status(), 0);
        Program fresh = onSmallExample("tracks", {"--set", "tracks.max_chi2=25", "--set", design, "--set",
                                                  "example.field=4", "--out", saved + "1"});
        Program reopened({"tracks", saved + "/study.toml", "--device", "reference", "--set", design, "--set",
                          "example.field=4", "--out", saved + "2"});
        QVERIFY(fresh.status() == 0 && reopened.status() == 0);
        QCOMPARE(readFile(saved + "2/study.toml"), readFile(saved + "1/study.toml"));
        QVERIFY(readFile(saved + "2/tracks.csv") == readFile(saved + "1/tracks.csv"));
    }

    void tracksAreAsGoodAsThoseOfActs() {
        if (!simulateWithActs())
            QSKIP("ACTS is not installed; run tests/acts/install");
        const std::string events = m_acts.path() / "events", result = m_acts.path() / "result";
        QCOMPARE(Program({"tracks", events + "/csv", "--out", result}).status(), 0);
        const QJsonObject figures = actsScript("compare_tracks.py", {events + "/csv", result}).json();
        const auto ours = [&](const char* key) { return figures["seedbed"][key].toDouble(); };
        const auto theirs = [&](const char* key) { return figures["acts"][key].toDouble(); };
        QVERIFY(theirs("efficiency") > 0.9 && ours("efficiency") > theirs("efficiency") - 0.005);
        QVERIFY(ours("fake_rate") < theirs("fake_rate") + 0.005);
        QVERIFY(ours("resolution_qop") < 1.1 * theirs("resolution_qop"));
        QVERIFY(ours("resolution_d0") < 1.1 * theirs("resolution_d0"));
    }

    void actsResultsAreCountedAsItsMatcherCountsThem_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("hits");
        QTest::addColumn<QString>("results");
        QTest::newRow("seeds") << "seeds" << "csv" << "csv";
        QTest::newRow("proto tracks") << "seeds" << "csv" << "csv/*prototracks.csv";
        QTest::newRow("shared hits") << "ckf" << "csv" << "csv/*tracks_ckf.csv";
        QTest::newRow("resolved") << "ambi" << "csv" << "csv";
        QTest::newRow("Parquet") << "ambi" << "parquet" << "parquet";
    }
    void actsResultsAreCountedAsItsMatcherCountsThem() {
        QFETCH(const QString, name);
        QFETCH(const QString, hits);
        QFETCH(const QString, results);
        if (!simulateWithActs())
            QSKIP("ACTS is not installed; run tests/acts/install");
        if (hits == "parquet" && findExtraProgram("seedbed-read-parquet").empty())
            QSKIP("the readers are not installed; run ./dev extras");
        const bool ofSeeds = name == "seeds";
        const std::filesystem::path events = m_acts.path() / "events";
        Program run({ofSeeds ? "booklet" : "tracks", events / hits.toStdString(), "--json", "--set", "truth.min_pt=0",
                     "--set", "truth.max_eta=inf", "--set",
                     (ofSeeds ? "input.seeds=" : "input.tracks=") + (events / results.toStdString()).string()});
        QVERIFY2(run.status() == 0, run.errors().c_str());
        const QJsonObject theirs = (*m_matchedByActs)[name].toObject();
        const auto ours = [&](const char* rate, const char* count) {
            return run.json().value("rate_counts")[QString(ofSeeds ? "" : "track_") + rate][count].toInt(-1);
        };
        QCOMPARE(ours("efficiency", "whole"), theirs["nTotalParticles"].toInt());
        QCOMPARE(ours("efficiency", "part"), theirs["nTotalMatchedParticles"].toInt());
        QCOMPARE(ours("fake_rate", "whole"), theirs["nTotalTracks"].toInt());
        QCOMPARE(ours("fake_rate", "part"), theirs["nTotalFakeTracks"].toInt());
        QCOMPARE(ours("duplicate_rate", "part"), theirs["nTotalDuplicateTracks"].toInt());
    }
};

SEEDBED_TEST(FitCommandsTest)

} // namespace seedbed::test

#include "fit_commands_test.moc"
