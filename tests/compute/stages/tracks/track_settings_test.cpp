#include "compute/base/settings/value_text.h"
#include "compute/stages/seeding/settings.h"
#include "compute/stages/tracks/settings.h"
#include "compute/stages/tracks/solenoid.h"
#include "tests/compute/stages/tracks/tracking.h"

using namespace seedbed;
using namespace seedbed::test;

namespace {

/// The default solenoid in kG, for z from 0.
std::string solenoidMap(int rTo, int zTo) {
    std::string text = "z,r,Br,Bz\n";
    for (int r = rTo; r >= 0; r -= 50) {
        for (int z = 0; z <= zTo; z += 50) {
            const CylindricalField field = solenoidField(1200, 3000, r, z);
            text += fmt::format("{},{},{},{}\n", z, r, 20 * field.radial, 20 * field.axial);
        }
    }
    return text;
}

} // namespace

class TrackSettingsTest : public QObject {
    Q_OBJECT
    TrackInput m_example = exampleInput("silicon", 200);

private slots:
    void aTableSurvivesAStudyFile() {
        const Folder folder;
        const Study study =
            edited({}, {R"(tracks.passes={min_pt = "x0.5", beam_spot = [0.1, 5]}, {}, {method = "links"})"});
        QCOMPARE(study[settings::trackPasses].size(), 3);
        Study read;
        applyStudyFile(read, folder.write("study.toml", studyFileText(study, folder.path())));
        QVERIFY(read[settings::trackPasses] == study[settings::trackPasses]);
        QVERIFY(parseValue("tracks.passes", toText(study.value("tracks.passes"))) == study.value("tracks.passes"));
    }

    void aPassSetsOrScalesItsSettings() {
        const std::vector<Pass> passes = planPasses(edited(
            {}, {"booklet.min_pt=2", "tracks.min_layers=5",
                 R"(tracks.passes=[{min_pt = "x0.25", max_chi2 = 9, min_layers = 7}, {min_pt = 3, min_layers = 4}])"}));
        QCOMPARE(passes[0].study[settings::minPt], 0.5);
        QCOMPARE(passes[1].study[settings::minPt], 3);
        QCOMPARE(passes[0].rules.maxChi2, 9);
        QCOMPARE(passes[1].rules.maxChi2, 30);
        QCOMPARE(passes[0].rules.minLayers, 7);
        QCOMPARE(passes[1].rules.minLayers, 5);
    }

    void everyPresetCanBePlanned() {
        for (const Preset& preset : builtInPresets()) {
            Study study;
            applyPreset(study, preset.name);
            QCOMPARE(refusalOf({study, m_example.data}), "");
        }
    }

    void laterRowsOfLayersWin() {
        const TrackInput input = m_example.with(
            {"tracks.layers=[{material = 0.5}, {volume_id = 2, layer_id = [1, 3], material = 0.25, phi = [3, 4]}]",
             "tracks.passive=[{r = 50, material = 0.1}, {z = -650, r_max = 90, material = 0.2}]"});
        const TrackerModel model = modelTracker(input.study, *input.data);
        const Layout& layout = input.data->layout;
        for (std::size_t i = 0; i < layout.size(); ++i) {
            const bool isPicked = layout[i].volumeId == 2 && layout[i].layerId % 2 == 1;
            QCOMPARE(model.layers[i].material, isPicked ? 0.25F : 0.5F);
            QCOMPARE(model.layers[i].phiHalfWidth, isPicked ? 0.5F : INFINITY);
        }
        QCOMPARE(model.barrelCount, 11);
        QCOMPARE(model.layers[model.order[1]].material, 0.1F);
        QCOMPARE(model.layers.back().to, 90);
    }

    void refusesWhatCannotWork_data() {
        QTest::addColumn<QString>("edit");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* edit, const char* message) { QTest::newRow(edit) << edit << message; };
        row("tracks.passes=[]", "tracks.passes: There is no pass");
        row("tracks.passes=[{}, {min_pT = 1}]", "Row 2: It can have no cell 'min_pT'. Did you mean min_pt?");
        row("tracks.passes=[{field = 1}]", "no cell 'field'");
        row("tracks.passes=[{min_pt = 'fast'}]", "Row 1: booklet.min_pt cannot be");
        row("tracks.passes=[{seeds_per_middle = 'x2'}]", "Row 1: booklet.seeds_per_middle cannot be");
        row("tracks.passes=[{min_pt = 'x-1'}]", "Row 1: booklet.min_pt: -0.5 is out of range");
        row("tracks.passes=[{}, {delta_r_min = 500}]", "Row 2: booklet.delta_r_min: 500 is above");
        row("tracks.passes=[{min_layers = 99}]", "so it finds no track of 99");
        row("tracks.min_layers=99", "tracks.min_layers: The input has hits in");
        row("tracks.layers=[{resolution = 0.1}]", "tracks.layers: Row 1: resolution cannot be 0.1. Give two numbers");
        row("tracks.layers=[{material = nan}]", "material cannot be nan");
        row("tracks.layers=[{volume_id = -1}]", "volume_id cannot be -1");
        row("tracks.layers=[{active = [5, 1]}]", "active is empty");
        row("tracks.passive=[{r = 1, z = 2, material = 1}]", "neither a tube nor a disc");
        row("tracks.passive=[{r = 1, r_max = 2, material = 1}]", "no cell 'r_max'");
        row("field.shape=map", "field.map: field.shape asks for a map");
    }
    void refusesWhatCannotWork() {
        QFETCH(const QString, edit);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(refusalOf(m_example.with({edit.toStdString()})), message.toStdString());
    }

    void aMapIsMirroredAndScaledToTheCentralField() {
        const Folder folder;
        const DetectorExtent extent{.r = 1000, .zFrom = -3000, .zTo = 3000};
        const Study study =
            edited({}, {"booklet.field=-3", "field.map=" + folder.write("b.csv", solenoidMap(1000, 3000)).string()});
        const FieldMap fromFile = planField(edited(study, {"field.shape=map"}), extent);
        const FieldMap computed = planField(edited(study, {"field.shape=solenoid"}), extent);
        QCOMPARE(fieldAt(fromFile.view(), 0, 0, 0).axial, -3);
        for (const float z : {-2777.0F, 123.0F, 2777.0F}) {
            const shared::FieldValue read = fieldAt(fromFile.view(), 300, -430, z);
            QVERIFY(std::abs(read.axial - fieldAt(computed.view(), 300, -430, z).axial) < 2e-3);
            QVERIFY(std::abs(read.radialPerR / fieldAt(computed.view(), 300, -430, z).radialPerR - 1) < 1e-2);
            QVERIFY(read.radialPerR * z < 0);
        }
    }

    void warnsOfASettingThatChangesNoTrack() {
        const auto cautionsOf = [&](const Edits& edits) {
            std::string text;
            for (const Problem& problem :
                 findTrackProblems(m_example.with(edits).study, m_example.data.get(), std::nullopt))
                text += problem.severity == Severity::Caution ? toText(problem) : "blocked";
            return text;
        };
        const std::string all = "tracks.layers=[{material = 0.01}, {volume_id = 1, resolution = [1, 1]}]";
        VERIFY_CONTAINS(cautionsOf({all, "tracks.material=0.2"}), "tracks.material: This changes no track");
        QCOMPARE(cautionsOf({all, "tracks.resolution=1,1"}), "");
        VERIFY_CONTAINS(cautionsOf({"booklet.seeds_per_middle=10"}),
                        "every row of tracks.passes has its own seeds_per_middle");
        QCOMPARE(cautionsOf({"booklet.seeds_per_middle=10", "tracks.passes={seeds_per_middle = 1}, {}"}), "");
        QCOMPARE(cautionsOf({"booklet.min_pt=0.7", "tracks.min_layers=4"}), "");
        VERIFY_CONTAINS(cautionsOf({"field.map=b.csv", "field.shape=solenoid"}), "field.shape is not map");
        VERIFY_CONTAINS(cautionsOf({"field.radius=2000"}), "field.shape is uniform");
    }

    void refusesABadMap_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const std::string& text, const char* message) {
            QTest::newRow(message) << QString::fromStdString(text) << message;
        };
        const std::string header = "r,z,br,bz\n";
        row(solenoidMap(500, 3000),
            "The map covers r up to 500 mm and z from -3000 to 3000, but the hits reach r = 10");
        row(solenoidMap(1100, 2000), "z from -2000 to 2000, but");
        row("r,z,bz\n0,0,2\n", "A map of the field needs r, z, br and bz");
        row(header + "0,0,0,2\n0,9,0,\n", "b.csv:3: bz is not a finite number");
        row(header + "0,0,0,2\n0,9,0,2\n", "has 1 value of r");
        row(header + "1,0,0,2\n1,9,0,2\n2,0,0,2\n2,9,0,2\n", "starts at r = 1");
        row(header + "0,0,0,2\n0,9,0,2\n2,0,0,2\n", "has 3 rows for 2 values of r and 2 of z");
        row(header + "0,0,0,2\n0,9,0,2\n2,0,0,2\n0,0,0,2\n", "b.csv:5: repeats the r and z of line 2");
        row(header + "0,0,0,2\n0,1,0,2\n0,9,0,2\n2,0,0,2\n2,1,0,2\n2,9,0,2\n", "b.csv:3: z = 1 is off the grid");
        row(header + "0,0,0,0\n0,4000,0,2\n2000,0,0,2\n2000,4000,0,2\n", "no Bz at the origin");
    }
    void refusesABadMap() {
        QFETCH(const QString, text);
        QFETCH(const QString, message);
        const Folder folder;
        const std::string file = folder.write("b.csv", text.toStdString()).string();
        VERIFY_CONTAINS(refusalOf(m_example.with({"field.shape=map", "field.map=" + file})), message.toStdString());
    }
};

SEEDBED_TEST(TrackSettingsTest)
#include "track_settings_test.moc"
