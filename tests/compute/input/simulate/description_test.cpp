#include "compute/base/settings/scenario_file.h"
#include "compute/base/settings/study_file.h"
#include "compute/input/simulate/layer_cells.h"
#include "tests/compute/input/simulate/simulating.h"

#include <fmt/core.h>

using namespace seedbed;
using namespace seedbed::test;

class DescriptionTest : public QObject {
    Q_OBJECT
private slots:
    void theExamplesAreSoundAndSurviveBeingWritten() {
        for (const auto& [name, layers] : {std::pair{"example:silicon", 48U}, {"example:tpc", 159U}}) {
            QVERIFY(findDescriptionFaults(exampleWith({}, name)).empty());
            const Description description = descriptionOf(exampleWith({}, name));
            QCOMPARE(description.layers.size(), layers);
            QVERIFY(descriptionOf(withDescription(exampleWith({}), description)) == description);
        }
    }

    void rowsWithoutIdsGetThemInOrder() {
        const std::vector<ExampleLayer> layers =
            descriptionOf(
                exampleWith({{"example.layers", "{ r = 20, half_z = 90, material = 0.1 },"
                                                "{ r = 40, half_z = 90, material = 0, resolution = [1, 2] },"
                                                "{ z = -99, r_min = 0, r_max = 50, material = 0, resolution = [1, 2] },"
                                                "{ r = 30, half_z = 90, material = 0, resolution = [1, 2] }"}}))
                .layers;
        QVERIFY(layers[0].isPassive() && layers[2].isDisc());
        std::string ids;
        for (const ExampleLayer& layer : layers)
            ids += fmt::format("{}/{} ", layer.volumeId, layer.layerId);
        QCOMPARE(ids, "100/1 2/1 1/1 2/2 ");
    }

    void oneValueOfOneLayerIsASetting() {
        const Study study = exampleWith({{"example.layers.1.r", "25"},
                                         {"example.layers.1-4.material", "0.03"},
                                         {"example.layers.2.material", "0.05"}});
        const std::vector<ExampleLayer> layers = descriptionOf(study).layers;
        QCOMPARE(layers[0].position, 25.0);
        QCOMPARE(layers[1].material, 0.05);
        QCOMPARE(layers[3].material, 0.03);
        QCOMPARE(layers[4].material, 0.02);
        QCOMPARE(describedValue(study, "example.layers.2.r"), Value(72.0));
        QCOMPARE(describedValue(study, "example.layers.1-2.material"), Value());
        QCOMPARE(describedValue(study, "example.field"), Value(2.0));
        QCOMPARE(keyOfLayerValue(0, layerCells().front()), "example.layers.1.r");
        const Study folded = withLayers(study, layers);
        QVERIFY(folded.family(settings::exampleLayerValues).empty() && descriptionOf(folded).layers == layers);

        // TOML would refuse a table example.layers beside the list.
        const Study both = Study(folded).setText("example.layers.3.r", "120");
        const std::vector<Scenario> scenarios{{"near", Study(study).setText("example.layers.1.r", "20")}};
        const Folder folder;
        const auto file = folder.write("study.toml", studyFileText(both, scenarios, folder.path()) +
                                                         "[scenario.typed]\nexample.layers.1.r = 22\n");
        Study read;
        applyStudyFile(read, file);
        QVERIFY(read == both);
        QVERIFY(readScenarios(file, read).front().study == scenarios.front().study);
        QCOMPARE(descriptionOf(readScenarios(file, read).back().study).layers[0].position, 22.0);
    }

    void aFaultIsAtItsField_data() {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* key, const QString& text, const char* place, const char* message) {
            QTest::newRow(message) << key << text << place << message;
        };
        add("example.layers.2.r", "32.05", "example.layers 1 r 0", "Row 2: It overlaps row 1, the barrel at r = 32 mm");
        add("example.layers.18.z", "400", "example.layers 17 z 0", "Move or shorten one of them");
        add("example.layers.3.r", "-5", "example.layers 2 r -", "Row 3: r cannot be -5. Give a number from 1 to");
        add("example.layers.1.efficiency", "98", "example.layers 0 efficiency -", "from 0 to 1.");
        add("example.layers.11.r_min", "500", "example.layers 10 r_max -", "The disc has no width");
        add("example.layers.49.r", "5", "example.layers.49.r -  -", "There is no row 49. Name one from 1 to 48");
        add("example.layers.11.r", "5", "example.layers.11.r -  -", "Row 11, the disc at z = -1500 mm, has no r");
        add("example.layers.1.materal", "5", "example.layers.1.materal -  -", "Did you mean material?");
        add("example.layers.0.r", "5", "example.layers.0.r -  -", "Count the rows from 1");
        add("example.pt", "5, 1", "example.pt -  -", "Give the lower end first");
        add("example.layers", "[]", "example.layers -  -", "There is no layer");
        add("example.layers", "{ r = 9, half_z = 9, material = 1 }", "example.layers -  -", "All layers are passive");
        add("example.layers", "{ r = 9, material = 1 }", "example.layers 0 half_z -", "It has no half_z");
        add("example.layers", "{ material = 1 }", "example.layers 0  -", "neither a barrel nor a disc");
        const QString row = "{ r = %1, half_z = 9, material = 0, %2 }";
        add("example.layers", row.arg("9", "resolution = 1"), "example.layers 0 resolution -", "[around, along]");
        add("example.layers", row.arg("nan", "resolution = [1, 1]"), "example.layers 0 r -", "r cannot be nan");
        add("example.layers", row.arg("9", "efficiency = 1"), "example.layers 0 efficiency -", "so it is passive");
        add("example.layers", row.arg("9", "resolutoin = [1, 1]"), "example.layers 0 resolutoin -", "resolution?");
        const QString ids = "resolution = [1, 1], volume_id = 1, layer_id = 1";
        add("example.layers", row.arg("9", ids) + "," + row.arg("19", ids), "example.layers 1 layer_id 0",
            "ids of row 1");
    }
    void aFaultIsAtItsField() {
        QFETCH(const QString, key);
        QFETCH(const QString, text);
        QFETCH(const QString, place);
        QFETCH(const QString, message);
        const Study study = exampleWith({}).setText(key.toStdString(), text.toStdString());
        const std::vector<DescriptionFault> faults = findDescriptionFaults(study);
        QCOMPARE(faults.size(), 1U);
        const auto& [problem, row, cell, otherRow] = faults.front();
        const auto spell = [](std::optional<std::size_t> number) { return number ? std::to_string(*number) : "-"; };
        QCOMPARE(fmt::format("{} {} {} {}", problem.key, spell(row), cell, spell(otherRow)), place.toStdString());
        VERIFY_CONTAINS(problem.message, message.toStdString());
        VERIFY_CONTAINS(errorOf([&] { loadDataset(study); }), toText(problem));
    }

    void aMillionLayersAreRefusedByTheirNumber() {
        const Study study = exampleWith({}).set(settings::exampleLayers, SettingRows(1'000'000));
        QCOMPARE(findInputProblems(study),
                 (std::vector<Problem>{
                     {"example.layers", "There are 1,000,000 layers, and the limit is 1,000. Give fewer."}}));
        QVERIFY(descriptionOf(study).layers.empty());
        QCOMPARE(findInputProblems(exampleWith({}).set(settings::exampleLayers, SettingRows(1000))).back().message,
                 "The description has 990 more faults.");
    }
};

SEEDBED_TEST(DescriptionTest)
#include "description_test.moc"
