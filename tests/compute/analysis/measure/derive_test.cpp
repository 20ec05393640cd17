#include "compute/analysis/design/derive.h"
#include "compute/engine/run/suited_study.h"
#include "compute/input/simulate/description.h"
#include "compute/input/simulate/example.h"
#include "tests/compute/stages/tracks/tracking.h"

#include <map>

using namespace seedbed;
using namespace seedbed::test;

namespace {

TrackInput openedInput(const std::filesystem::path& path, const Edits& edits = {}) {
    const Study study = edited({}, edits).set(settings::inputPaths, {path.string()});
    const std::shared_ptr<const Dataset> data = loadDataset(study);
    return {suitedTo(study, traitsOf(*data)), data};
}

/// As the command line would have it: written to a file, and read again.
Study designAfter(const TrackInput& input) {
    const Folder folder;
    Study study;
    applyStudyFile(study, folder.write("design.toml", studyFileText(deriveDesign(*input.data, input.study))));
    return study;
}

std::map<LayerKey, double> hitsInEachLayer(const Dataset& data) {
    std::map<LayerKey, double> hits;
    for (std::size_t i = 0; i < data.layout.size(); ++i)
        hits[data.layout[i].key()] = static_cast<double>(data.layerHits[i]) / static_cast<double>(data.events.size());
    return hits;
}

} // namespace

class DeriveTest : public QObject {
    Q_OBJECT
private slots:
    void findsTheDescriptionThatMadeTheFiles() {
        const std::string pixels = "half_z = 900, material = 0.01, resolution = [0.02, 0.05]";
        const Study made =
            edited({}, {"input.paths=example:silicon", "example.events=2", "example.particles=2500", "example.field=-3",
                        "example.eta=-1, 2", "example.pt=0.5, 20", "example.spectrum=log", "example.beam_spot=0.1, 30",
                        "example.noise=0.2",
                        fmt::format("example.layers={{r = 40, {0}, overlap = 0.3}}, {{r = 80, {0}, efficiency = 0.8}}, "
                                    "{{r = 130, {0}, noise = 0.5}}, {{r = 190, {0}}}",
                                    pixels)});
        const Folder folder;
        writeExample(made, folder.path());
        const Description found = descriptionOf(
            designAfter(openedInput(folder.path(), {"tracks.passive={r = 25, material = 0.003}",
                                                    "tracks.layers={material = 0.01, resolution = [0.02, 0.05]}"})));
        const Description wanted = descriptionOf(made);
        QCOMPARE(found.field, -3.0);
        QCOMPARE(found.layers.size(), 5U);
        QVERIFY(found.layers[4].isPassive() && found.layers[4].position == 25 && found.layers[4].material == 0.003);
        for (std::size_t row = 0; row < wanted.layers.size(); ++row) {
            const ExampleLayer &one = found.layers[row], &other = wanted.layers[row];
            QVERIFY(one.key() == other.key() && one.resolution == other.resolution && one.material == other.material);
            QVERIFY(std::abs(one.position / other.position - 1) < 0.015 && std::abs(one.to - other.to) < 1);
            QVERIFY(std::abs(one.efficiency - other.efficiency) < 0.02);
            QVERIFY(std::abs(one.overlap - other.overlap) < 0.02);
            QVERIFY(std::abs(one.noise.value() - other.noise.value_or(0.2)) < 0.03);
        }
        const ParticleGun& gun = found.particles;
        QVERIFY(gun.count == 2500 && gun.spectrum == Spectrum::Log);
        QVERIFY(std::abs(gun.ptLow - 0.5) < 0.02 && std::abs(gun.ptHigh - 20) < 0.2);
        QVERIFY(std::abs(gun.etaLow + 1) < 0.06 && std::abs(gun.etaHigh - 2) < 0.06);
        QVERIFY(std::abs(gun.spotAcross - 0.1) < 0.035 && std::abs(gun.spotZ - 30) < 10); // of 100 collisions
    }

    void givesTheRealHitsInEachPixelLayer_data() {
        QTest::addColumn<QString>("name");
        QTest::newRow("every pixel hit labelled") << "trackml-truth";
        QTest::newRow("few labelled") << "trackml-fast";
        QTest::newRow("no truth") << "trackml";
    }
    void givesTheRealHitsInEachPixelLayer() {
        QFETCH(const QString, name);
        SKIP_WITHOUT_DATA(name.toStdString());
        const TrackInput real = openedInput(publicData(name.toStdString()));
        const auto simulated = hitsInEachLayer(*loadDataset(designAfter(real).setText("example.events", "2")));
        int compared = 0;
        for (const auto& [key, hits] : hitsInEachLayer(*real.data)) {
            if (key.volumeId > 9)
                continue;
            QVERIFY2(std::abs(simulated.at(key) / hits - 1) < 0.2,
                     fmt::format("volume {}, layer {}: {} for {}", key.volumeId, key.layerId, simulated.at(key), hits)
                         .c_str());
            ++compared;
        }
        QCOMPARE(compared, 18);
    }

    void refusesWhatIsNoBarrelsAndDiscs() {
        const auto refusalOf = [](const auto& place) {
            HandMadeHits hits;
            for (int i = 0; i < 60; ++i)
                place(hits, i);
            const TrackInput input = hits.load({"input.infer_layers=false"});
            return errorOf([&] { deriveDesign(*input.data, input.study); });
        };
        VERIFY_CONTAINS(
            refusalOf([](HandMadeHits& hits, int i) { hits.add(i % 4, 100 + 50 * (i % 4), i % 7, i - 30); }),
            "as in a telescope");
        VERIFY_CONTAINS(refusalOf([](HandMadeHits& hits, int i) {
                            hits.addOnHelix(i % 30, 50 + 10 * (i % 30), 1, i, i < 30 ? 0 : 1);
                        }),
                        "60 hits in 30 layers, too few");
        VERIFY_CONTAINS(
            refusalOf([](HandMadeHits& hits, int i) { hits.add(i % 2, 50 * std::cos(i), 50 * std::sin(i), 9 * i); }),
            "The input has 2 layers");
    }
};

SEEDBED_TEST(DeriveTest)
#include "derive_test.moc"
