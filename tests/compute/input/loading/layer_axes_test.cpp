#include "tests/compute/input/loading/loading.h"

#include <fmt/core.h>

#include <cmath>

using namespace seedbed;
using namespace seedbed::test;

class LayerAxesTest : public QObject {
    Q_OBJECT

    struct LayerOfHits {
        int hits;
        std::array<double, 2> r;
        std::array<double, 2> z;
    };

    /// Each layer's axis, and then any warnings.
    static std::string axesOf(const std::vector<LayerOfHits>& layers) {
        std::string text = "x,y,z,layer\n";
        for (std::size_t layer = 0; layer < layers.size(); ++layer) {
            const auto& [hits, r, z] = layers[layer];
            for (int i = 0; i < hits; ++i) {
                const double share = i / std::max(1.0, hits - 1.0), radius = std::lerp(r[0], r[1], share);
                text += fmt::format("{:.3f},{:.3f},{:.3f},{}\n", radius * std::cos(i), radius * std::sin(i),
                                    std::lerp(z[0], z[1], share), layer);
            }
        }
        const Dataset data = loadText(text);
        std::string axes;
        for (const Layer& layer : data.layout)
            axes += nameOf(layer.axis);
        return axes + warningsOf(data);
    }

private slots:
    void aWireChambersLayersAreBarrels() {
        for (const int hits : {4, 12, 300}) {
            for (const double wobble : {0.0, 0.3, 6.0}) {
                QCOMPARE(axesOf({{hits, {170, 170 + wobble}, {150, 150}},
                                 {hits, {260, 260 + wobble}, {200, 200}},
                                 {hits, {370, 370 + wobble}, {300, 300}}}),
                         "zzz");
            }
        }
        QCOMPARE(axesOf({{12, {170, 190}, {0, 0}}, {12, {200, 220}, {0, 0}}}), "zz");
        QCOMPARE(axesOf({{12, {170, 170}, {0, 0}}}), "z");
    }

    void planesThatABeamCrossesAreDiscs() {
        QCOMPARE(axesOf({{12, {0, 1}, {0, 0}}, {12, {0, 1}, {20, 20}}}), "rr");
        QCOMPARE(axesOf({{12, {50, 51}, {0, 0}}, {12, {50, 51}, {20, 20}}}), "rr");
        QCOMPARE(axesOf({{12, {290, 315}, {1000, 1004}}, {12, {290, 315}, {1200, 1204}}}), "rr");
    }

    void twoHitsFarApartShowTheAxis() {
        QCOMPARE(axesOf({{2, {70, 72}, {-100, 50}}, {2, {815, 872}, {2150, 2154}}}), "zr");
    }

    void aLoneHitIsOfTheKindThatItLiesBeside() {
        const LayerOfHits barrel{20, {32, 33}, {-450, 450}}, disc{20, {750, 1000}, {1500, 1500}};
        QCOMPARE(axesOf({barrel, {1, {72, 72}, {100, 100}}, disc, {1, {945, 945}, {2550, 2550}}}), "zzrr");
        VERIFY_CONTAINS(axesOf({{1, {72, 72}, {100, 100}}}), "The axis of 1 layer is a guess");
    }

    void oneTrackFarForwardIsGuessedToCrossDiscs() {
        QVERIFY(axesOf({{2, {370, 371}, {1215, 1218}}, {1, {457, 457}, {1504, 1504}}}).starts_with("rrThe axis of 2"));
        QVERIFY(axesOf({{1, {260, 260}, {227, 227}}, {1, {360, 360}, {310, 310}}}).starts_with("zzThe axis of 2"));
    }

    void aThinEventHasItsDetectorsAxes() {
        const Dataset example = loadPath("example:silicon", {{"example.events", "1"}, {"example.particles", "60"}});
        const Table hits = example.event(0)->hits;
        std::string text = "x,y,z,volume_id,layer_id\n";
        for (std::size_t row = 0; row < hits.rowCount(); ++row)
            text += fmt::format("{},{},{},{},{}\n", hits["x"].number(row), hits["y"].number(row), hits["z"].number(row),
                                hits["volume_id"].integer(row), hits["layer_id"].integer(row));
        const Dataset data = loadText(text);
        QVERIFY(std::ranges::min(data.layerHits) < 3);
        for (const Layer& layer : data.layout)
            QCOMPARE(layer.axis, std::ranges::find(example.layout, layer.key(), &Layer::key)->axis);
        QCOMPARE(warningsOf(data), "");
    }
};

SEEDBED_TEST(LayerAxesTest)
#include "layer_axes_test.moc"
