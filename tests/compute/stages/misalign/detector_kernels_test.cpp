#include "compute/stages/misalign/record_hits.h"
#include "tests/compute/stages/misalign/fixtures.h"

using namespace seedbed;
using namespace seedbed::test;

class DetectorKernelsTest : public QObject {
    Q_OBJECT
private slots:
    void init() { SKIP_WITHOUT_DEVICE(); }

    void findsModulesAndMovesHitsAsTheReferenceDoes() {
        const Dataset example = loadPath("example:silicon", {{"example.events", "2"}, {"example.particles", "8"}});
        // Wide ids, a module and a layer that the geometry lacks, and an empty event.
        const Dataset odd = loadFiles({{"detectors.csv", threeModules},
                                       {"1-hits.csv", "x,y,z\n"},
                                       {"2-hits.csv", "hit_id,x,y,z,volume_id,layer_id,module_id\n900719925490876416,-"
                                                      "0,100,7,1,1,5\n1,0,0,0,1,1,4294967301\n2,9,70,480,3,1,1\n"}});
        Host host;
        Stream stream(*device());
        for (const Dataset& data : {example, withoutModuleIds(example), odd}) {
            QCOMPARE(modulesOn(stream, data), modulesOn(host, data));
            for (const Study& study :
                 {studyWith({{"misalign.shift", "[0.1, 0.2, 0]"},
                             {"misalign.tilt", "[0, 0, 0.01]"},
                             {"input.smear", "[0.1, 0.2]"}}),
                  studyWith({{"misalign.offset", "[0, 0, 1]"}}), studyWith({{"input.smear", "[0, 0.2]"}})})
                COMPARE_TABLES(movedOn(stream, data, study), movedOn(host, data, study));
        }
        const Study turned = studyWith({{"misalign.turn", "[0, 0, 0.001]"}});
        for (const Dataset& data : {loadText("x,y,z\n100,0,0\n"), loadText("x,y,z\n")})
            COMPARE_TABLES(movedOn(stream, data, turned), movedOn(host, data, turned));
    }

    void losesTheHitsThatTheReferenceDoes() {
        const Dataset example = loadPath("example:silicon", {{"example.events", "2"}, {"example.particles", "8"}});
        Dataset bare = example;
        bare.geometry = nullptr;
        const Table hits = example.event(1)->hits;
        const auto offAt = [&](std::size_t row) {
            const auto id = [&](const char* name) { return hits[name].toText(row); };
            return "{volume_id = " + id("volume_id") + ", layer_id = " + id("layer_id") +
                   ", module_id = " + id("module_id") + ", efficiency = 0}, ";
        };
        const std::string rows =
            offAt(hits.rowCount() / 2) + offAt(hits.rowCount() - 1) + "{layer_id = 2, efficiency = 0.5}";
        Host host;
        Stream stream(*device());
        for (const Dataset& data : {example, withoutModuleIds(example), bare}) {
            for (const Study& study : {studyWith({{"input.sensors", rows}}),
                                       studyWith({{"input.efficiency", "0.7"}, {"input.efficiency_seed", "3"}})}) {
                const auto flagsOn = [&](auto& backend) {
                    return backend.download(flagRecordedHits(backend, uploadHits(backend, data, {0, 2}),
                                                             uploadDetector(backend, data), planSensors(study, data)));
                };
                const std::vector<std::uint32_t> expected = flagsOn(host);
                QVERIFY(std::ranges::count(expected, 0U) > 2);
                QCOMPARE(flagsOn(stream), expected);
            }
        }
    }

    void aHitsModuleIdCountsBeforeItsPosition() {
        // The second hit lies on the first module, but names the second.
        const Dataset data =
            loadFiles({{"detectors.csv", threeModules},
                       {"hits.csv", "x,y,z,volume_id,layer_id,module_id\n100,0,0,1,1,1\n100,0,9,1,1,5\n"}});
        const std::vector<std::uint32_t> expected{0, 1};
        Host host;
        Stream stream(*device());
        QCOMPARE(modulesOn(host, data), expected);
        QCOMPARE(modulesOn(stream, data), expected);
    }

    void readingBackShowsADamagedArray() {
        const Dataset data = hitsOnThreeModules();
        Stream stream(*device());
        const Detector<Stream> detector = uploadDetector(stream, data);
        const Misaligned<Stream> misaligned =
            uploadMisalignment(stream, planMisalignment(studyWith({{"misalign.shift", "[1, 1, 1]"}}), data));
        QVERIFY(!findReadBackDifference(stream, data, detector, misaligned));
        stream.fill(detector.masks, 1);
        VERIFY_CONTAINS(findReadBackDifference(stream, data, detector, misaligned).value_or(""), "masks");
    }
};

SEEDBED_TEST(DetectorKernelsTest)
#include "detector_kernels_test.moc"
