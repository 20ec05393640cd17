#include "compute/analysis/measure/measure.h"
#include "compute/input/simulate/example.h"
#include "compute/input/simulate/layer_cells.h"
#include "tests/compute/stages/fit/fitting.h"
#include "tests/support/events.h"

using namespace seedbed;
using namespace seedbed::test;

namespace {

MeasuredDetector measureOnHost(const TrackInput& input, MeasureFrom from = MeasureFrom::Auto) {
    return measureDetector(*pipelineOn(nullptr, input), from);
}

/// The input's study, once it has read what `seedbed measure` prints.
Study studyAfter(const TrackInput& input, const MeasuredDetector& measured) {
    const Folder folder;
    Study study = input.study;
    applyStudyFile(study, folder.write("measured.toml", studyFileText(measured)));
    return study;
}

/// Empty if the layers are as the example is simulated: each within its errors, and their median within `tolerance`.
std::string faultOfLayers(const Table& layers, std::string_view example, double tolerance, double errors = 4) {
    const std::vector<ExampleLayer> simulated = Example(Study().setText("input.paths", example)).plan().sensitive;
    if (layers.rowCount() != simulated.size())
        return "some layers are missing";
    for (const std::string name : {"resolution_around", "resolution_along", "material"}) {
        const LayerCell& cell = *std::ranges::find(layerCells(), name, &LayerCell::name);
        std::vector<double> misses;
        for (std::size_t i = 0; i < simulated.size(); ++i) {
            const double value = layers[name].number(i), error = layers[name + "_error"].number(i);
            misses.push_back(std::abs(std::log(value / *cell.read(simulated[i]))));
            if (!(misses.back() < errors * error / value))
                return fmt::format("{} of layer {} is {} ± {}", name, i, value, error);
        }
        std::ranges::sort(misses);
        if (const double median = misses[misses.size() / 2]; median > tolerance)
            return fmt::format("{} is off by {}", name, median);
    }
    return "";
}

const Edits wrongLayers{"tracks.layers=[]", "tracks.resolution=[0.1, 1]", "tracks.material=0.05",
                        "tracks.beam_spot=[0.1, 100]"};

} // namespace

class MeasureTest : public QObject {
    Q_OBJECT
private slots:
    void measuresSiliconFromTheTruth() {
        const TrackInput input = exampleInput("silicon", 2000).with(wrongLayers).with({"booklet.field=-1.5"});
        const MeasuredDetector measured = measureOnHost(input);
        QVERIFY(measured.fromTruth && measured.tracks > 1950);
        QCOMPARE(faultOfLayers(measured.layers, "example:silicon", 0.12), "");
        const Study study = studyAfter(input, measured);
        QVERIFY(std::abs(study[settings::field] - 2) < 0.005);
        QVERIFY(study[settings::fieldShape] == FieldShape::Uniform);
        // There are forty vertices.
        QVERIFY(std::abs(study[settings::beamSpotSize][0] / 0.015 - 1) < 0.3);
        QVERIFY(std::abs(study[settings::beamSpotSize][1] / 50 - 1) < 0.3);
        QVERIFY(!measured.settings.contains("input.beam"));
        QCOMPARE(modelTracker(study, *input.data).layers[8].material,
                 static_cast<float>(measured.layers["material"].number(8)));
    }

    void measuresSiliconAndAMovedBeamFromFoundTracks() {
        TrackInput input = exampleInput("silicon", 2000).with(wrongLayers);
        Dataset data = *input.data;
        editEvents(data, [](Event& event) { event.truth = nullptr; });
        data.beam = {0.2F, -0.1F};
        input.data = std::make_shared<const Dataset>(std::move(data));
        const MeasuredDetector measured = measureOnHost(input);
        QVERIFY(!measured.fromTruth && !measured.settings.contains("booklet.field"));
        // Found tracks hold a few wrong hits, which the errors do not cover where a layer has few tracks.
        QCOMPARE(faultOfLayers(measured.layers, "example:silicon", 0.12, 6), "");
        const Study study = studyAfter(input, measured);
        QVERIFY(measured.settings.contains("input.beam"));
        QVERIFY(std::hypot(study[settings::inputBeam][0], study[settings::inputBeam][1]) < 0.015);
        QVERIFY(study[settings::beamSpotSize][0] < 0.04);
        QVERIFY(std::abs(study[settings::beamSpotSize][1] / 50 - 1) < 0.3);
        VERIFY_CONTAINS(errorOf([&] { measureOnHost(input, MeasureFrom::Truth); }), "has no truth");
    }

    void measuresTheTpc() {
        const TrackInput input =
            exampleInput("tpc", 100).with({"tracks.resolution=[0.2, 0.01]", "tracks.material=0.001"});
        const MeasuredDetector measured = measureOnHost(input);
        QCOMPARE(faultOfLayers(measured.layers, "example:tpc", 0.15), "");
        QVERIFY(std::abs(studyAfter(input, measured)[settings::field] - 0.5) < 0.003);
    }

    void findsTheSolenoidOfTrackMl() {
        SKIP_WITHOUT_DATA("trackml-small");
        Study study;
        applyPreset(study, "trackml");
        study = edited(study, {"input.paths=" + publicData("trackml-small").string(), "field.shape=uniform"});
        const TrackInput input{study, loadDataset(study)};
        study = studyAfter(input, measureOnHost(input));
        QVERIFY(study[settings::fieldShape] == FieldShape::Solenoid);
        // A longer and wider coil has nearly the same field, so that is compared with the preset's.
        const FieldMap actual = modelTracker(study, *input.data).field;
        const FieldMap expected = modelTracker(input.with({"field.shape=solenoid"}).study, *input.data).field;
        for (const float z : {0.0F, 1000.0F, 1500.0F})
            QVERIFY(std::abs(fieldAt(actual.view(), 0, 0, z).axial - fieldAt(expected.view(), 0, 0, z).axial) < 0.04);
    }

    void replacesItsOwnRowsAndKeepsOthers() {
        TrackInput input = exampleInput("silicon", 60).with({"tracks.layers=[{volume_id = 2, phi = [-3, 3]}]"});
        const MeasuredDetector first = measureOnHost(input);
        input.study = studyAfter(input, first);
        const SettingRows rows = studyAfter(input, measureOnHost(input))[settings::trackLayers];
        QCOMPARE(rows.size(), 1 + first.layers.rowCount());
        QVERIFY(rows.front().contains("phi"));
    }

    void refusesTooFewTracksAndCanBeCancelled() {
        VERIFY_CONTAINS(errorOf([] { measureOnHost(exampleInput("silicon", 5)); }), "the truth has 5");
        const TrackInput input = exampleInput("silicon", 60);
        const std::stop_source stop;
        const auto pipeline = Pipeline::create(nullptr);
        pipeline->select(input.data, {0, 1}, input.study, stop.get_token());
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, measureDetector(*pipeline));
    }
};

SEEDBED_TEST(MeasureTest)
#include "measure_test.moc"
