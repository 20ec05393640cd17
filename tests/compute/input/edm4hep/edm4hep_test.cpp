#include "compute/input/archives/extras.h"
#include "compute/input/edm4hep/edm4hep_cell_id.h"
#include "tests/compute/input/loading/loading.h"

#include <QProcess>

using namespace seedbed;
using namespace seedbed::test;

namespace {

/// Each hit's particles: "-" for noise, and "?" where the data says nothing.
std::string makersOf(const Event& event) {
    const Truth& truth = *event.truth;
    std::string text;
    for (std::size_t hit = 0; hit < truth.labelled.size(); ++hit) {
        text += hit == 0 ? "" : " ";
        if (truth.ownerStarts[hit] == truth.ownerStarts[hit + 1])
            text += truth.labelled[hit] != 0 ? "-" : "?";
        for (std::uint32_t i = truth.ownerStarts[hit]; i < truth.ownerStarts[hit + 1]; ++i)
            text += (i == truth.ownerStarts[hit] ? "" : "+") + truth.particles["particle_id"].toText(truth.owners[i]);
    }
    return text;
}

/// Such as "1/2z 3/0r".
std::string layerNamesOf(const Dataset& data) {
    std::string text;
    for (const Layer& layer : data.layout)
        text += (text.empty() ? "" : " ") + std::to_string(layer.volumeId) + '/' + std::to_string(layer.layerId) +
                (layer.axis == Axis::Z ? 'z' : 'r');
    return text;
}

/// Such as "0:3 1:0".
std::string hitsByEventOf(const Dataset& data) {
    std::string text;
    for (const EventEntry& event : data.events)
        text += (text.empty() ? "" : " ") + std::to_string(event.number) + ':' + std::to_string(event.hitCount);
    return text;
}

} // namespace

class Edm4hepTest : public QObject {
    Q_OBJECT

    Dataset load(const std::string& name, Edits edits = {}) const { return loadPath(m_folder.path() / name, edits); }

    Folder m_folder;

private slots:
    void initTestCase() {
        const std::filesystem::path programs = extrasFolder() / "bin";
        if (findExtraProgram("seedbed-read-root").empty() || !std::filesystem::exists(programs / "python"))
            QSKIP("the readers are not installed; run ./dev extras");
        QProcess python;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PATH", QString::fromStdString(programs.string() + ":/usr/bin:/bin"));
        python.setProcessEnvironment(environment);
        python.setWorkingDirectory(m_folder.path().c_str());
        python.start((programs / "python").c_str(),
                     {sourcePath("tests/compute/input/edm4hep/write_edm4hep.py").c_str()});
        QVERIFY2(python.waitForFinished(-1) && python.exitCode() == 0, python.readAllStandardError());
    }

    void joinsCollectionsWithLayersAndTruth_data() {
        QTest::addColumn<QByteArray>("name");
        for (const char* name : {"digitised-tree.root", "digitised-map.root", "digitised-ntuple.root"})
            QTest::newRow(name) << QByteArray(name);
    }

    void joinsCollectionsWithLayersAndTruth() {
        QFETCH(QByteArray, name);
        const Dataset data = load(name.toStdString());
        QCOMPARE(data.format, "EDM4hep");
        QCOMPARE(warningsOf(data), "");
        QCOMPARE(hitsByEventOf(data), "5:5 6:0 8:5");
        QCOMPARE(layerNamesOf(data), "1/0z 1/1z 1/2z 1002/0r 2002/0r");
        const auto event = data.event(2);
        QCOMPARE(spelled(event->hits["x"]), "30.5 60.5 90.5 40 50");
        QCOMPARE(spelled(event->hits["module_id"]), "20 21 22 5 6");
        QCOMPARE(event->hits["collection"].toText(0), "VertexBarrelDigis");
        QCOMPARE(event->hits["cell_id"].integer(0), 0x8000'0000'0002'8001U);
        QCOMPARE(spelled(event->hits["var_r"]), "0.25 0.25 0.25 _ _"); // u is 60° from the radius
        QCOMPARE(spelled(event->hits["var_z"]), "9 9 9 _ _");
        QCOMPARE(makersOf(*event), "1 1+2 - 2 -");
        const Table& particles = event->truth->particles;
        QCOMPARE(spelled(particles["particle_id"]), "1 2 3");
        QCOMPARE(spelled(particles["pt"]), "5 10 1");
        QCOMPARE(spelled(particles["charge"]), "-1 1 1");
        QCOMPARE(spelled(particles["vr"]), "0 5 0");
    }

    void readsSimulatedHitsWhereNoneWereDigitised() {
        const Dataset data = load("simulated.root");
        QVERIFY(data.exactPositions);
        QCOMPARE(spelled(data.event(0)->hits["z"]), "1 2 3 50 200 -200");
        QCOMPARE(makersOf(*data.event(0)), "1 1 2 - 2 -");
    }

    void followsEicAssociationsWithoutMetadata() {
        const Dataset data = load("eic.root");
        QVERIFY(!data.exactPositions);
        QCOMPARE(layerNamesOf(data), "31/1z 31/2z");
        QCOMPARE(spelled(data.event(0)->hits["x"]), "36.5 48.5");
        QCOMPARE(spelled(data.event(0)->hits["var_z"]), "4 4");
        QCOMPARE(makersOf(*data.event(0)), "1 2");
    }

    void readsClassesWithoutTheirDictionaries() {
        const Dataset data = load("classes.root");
        QCOMPARE(hitsByEventOf(data), "0:2 1:2 2:2");
        QCOMPARE(spelled(data.event(2)->hits["var_r"]), "3 5");
        QCOMPARE(spelled(data.event(2)->hits["var_z"]), "2 4");
        VERIFY_CONTAINS(errorOf([&] { load("no-tracker.root"); }), "EDM4hep file with no collection of tracker hits");
    }

    void takesNoHitTwice() {
        const Dataset unlinked = load("unlinked.root");
        QCOMPARE(spelled(unlinked.event(0)->hits["x"]), "30.5 60.5 90.5 40 50");
        QCOMPARE(makersOf(*unlinked.event(0)), "? ? ? 2 -");
        const Dataset copied = load("copied.root");
        QCOMPARE(makersOf(*copied.event(0)), "1 1+2 - 2 -");
        VERIFY_CONTAINS(warningsOf(copied), "left out 3 hits of Copies that VertexBarrelDigis has too");
        const Dataset both = load("copied.root", {{"input.collections", R"(["VertexBarrel", "VertexBarrelDigis"])"}});
        QCOMPARE(spelled(both.event(0)->hits["x"]), "30.5 60.5 90 90.5");
    }

    void takesTheCollectionsAndColumnsThatAreNamed() {
        const Dataset data = load(
            "copied.root", {{"input.collections", R"(["VertexBarrel"])"}, {"input.columns.layer", "floor(x / 50)"}});
        QCOMPARE(spelled(data.event(0)->hits["x"]), "30 60 90 90");
        QCOMPARE(spelled(data.event(0)->hits["layer_id"]), "0 1 1 1");
        VERIFY_CONTAINS(errorOf([&] { load("simulated.root", {{"input.collections", R"(["ECalBarrel"])"}}); }),
                        "no collection of tracker hits named 'ECalBarrel', only VertexBarrel, VertexEndcap");
        VERIFY_CONTAINS(errorOf([&] { load("simulated.root", {{"input.columns.particle", "cell_id"}}); }),
                        "Remove input.columns.particle");
    }

    void findsLayersWithoutCellIds() {
        QCOMPARE(layerNamesOf(load("apart.root")), "0/36z 0/72z 1/100400r 1/200400r");
        QCOMPARE(layerNamesOf(load("together.root")), "0/36z 0/72z 0/100400r 0/200400r");
    }

    void jobsFollowOneAnother() {
        const Dataset jobs = load("jobs");
        QCOMPARE(hitsByEventOf(jobs), "0:3 1:0 2:3 3:2");
        QCOMPARE(layerNamesOf(jobs), "0/36z 0/72z 1/120z");
        QCOMPARE(hitsByEventOf(load("numbered")), "0:6 1:6 2:6 3:6");
    }

    void refusesWhatDoesNotFit() {
        VERIFY_CONTAINS(errorOf([&] { load("bad-link.root"); }), "links do not fit VertexBarrel in entry 0");
        VERIFY_CONTAINS(errorOf([&] { load("bad-encoding.root"); }), "which is no list of bit fields");
        VERIFY_CONTAINS(errorOf([&] { load("own-records.root"); }), "there is no column x");
    }

    void decodesBitFields() {
        const edm4hep::CellIdFields fields = edm4hep::parseCellIdEncoding("System:8, layer:4,x:32:-16,y:-16").value();
        constexpr std::uint64_t cellId = 0xfffe'0003'0000'0a1f;
        QCOMPARE(fields.at("system").of(cellId), 31);
        QCOMPARE(fields.at("layer").of(cellId), 10);
        QCOMPARE(fields.at("x").of(cellId), 3);
        QCOMPARE(fields.at("y").of(cellId), -2);
        for (const char* text : {"layer", "layer:0", "layer:four", "a:60,b:5", "a:-1:4", "a:1:2:3"})
            QVERIFY2(!edm4hep::parseCellIdEncoding(text), text);
    }

    void readsPlainNtuplesAsTrees() {
        for (const std::string layout : {"flat", "lists"}) {
            const Dataset tree = load(layout + "-tree.root"), ntuple = load(layout + "-ntuple.root");
            QCOMPARE(hitsByEventOf(ntuple), hitsByEventOf(tree));
            const auto expected = tree.event(0), actual = ntuple.event(0);
            for (const auto& [name, column] : expected->hits.columns())
                if (!name.starts_with('n')) // a tree's counters
                    COMPARE_TABLES((Table{{name, actual->hits[name]}}), (Table{{name, column}}));
        }
    }

    /// The RNTuple has the format of ROOT 6.32.
    void readsTheExampleAsTreeAndNtuple() {
        SKIP_WITHOUT_DATA("edm4hep");
        const Dataset tree = loadPath(publicData("edm4hep") / "EDM4hep_example_TTree.root");
        const Dataset ntuple = loadPath(publicData("edm4hep") / "EDM4hep_example_RNTuple.root");
        QCOMPARE(hitsByEventOf(ntuple), "0:2 1:2 2:2");
        QCOMPARE(spelled(tree.event(2)->hits["x"]), "48 54");
        QCOMPARE(tree.event(2)->hits["var_z"].number(0), 47);
        QCOMPARE(makersOf(*ntuple.event(2)), "0 ?");
        COMPARE_TABLES(ntuple.event(2)->hits, tree.event(2)->hits);
        COMPARE_TABLES(ntuple.event(2)->truth->particles, tree.event(2)->truth->particles);
    }

    /// The values are those that uproot gives.
    void readsEpicEvents() {
        SKIP_WITHOUT_DATA("edm4hep");
        const Dataset data = loadPath(publicData("edm4hep") / "reco_2024-09_craterlake_2evt.edm4eic.root");
        QCOMPARE(warningsOf(data), "");
        QCOMPARE(hitsByEventOf(data), "0:24 1:31");
        VERIFY_CONTAINS(layerNamesOf(data), "31/1z 31/2z 31/4z 59/1z 60/1z 61/1z 64/0z 77/1r 78/1r 79/2r 79/3r 79/4r");
        const auto event = data.event(0);
        QCOMPARE(makersOf(*event), "14 19 14 14 14 14 14 14 19 15 19 15 19 15 19 15 15 15 14 15 - - - -");
        QVERIFY(std::abs(event->hits["z"].number(0) - 25.60) < 0.01);
        const Table& particles = event->truth->particles;
        QCOMPARE(spelled(particles["particle_id"]), "10 14 15 19");
        QVERIFY(std::abs(particles["pt"].number(1) - 0.72428) < 1e-5);
    }
};

SEEDBED_TEST(Edm4hepTest)
#include "edm4hep_test.moc"
