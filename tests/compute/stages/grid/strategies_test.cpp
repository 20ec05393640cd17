#include "compute/base/settings/input_settings.h"
#include "compute/input/loading/load.h"
#include "compute/stages/grid/problems.h"
#include "compute/stages/grid/strategy.h"
#include "tests/compute/stages/grid/fixtures.h"

using namespace seedbed;

class StrategiesTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { SKIP_WITHOUT_DEVICE(); }

    void agreeOnRandomBatches() {
        for (unsigned seed = 0; seed < 40; ++seed) {
            std::mt19937 random(seed);
            std::vector<std::vector<std::uint32_t>> sizes(1 + random() % 3,
                                                          std::vector<std::uint32_t>(1 + random() % 5));
            for (auto& event : sizes)
                std::ranges::generate(event, [&] { return random() % (1U << random() % 14); });
            Study study = test::gridOf(1 + random() % 80, 1 + random() % 80);
            study.set(settings::gridAxis, static_cast<AxisChoice>(random() % 3));
            study.set(settings::gridOutside, static_cast<Outside>(random() % 2));
            if (random() % 2 == 0)
                study.set(settings::gridZMax, 1.0 * (random() % 300) - 150).set(settings::gridRMin, random() % 150);
            Dataset data = test::randomEvents(sizes, seed);
            data.beam = {0.25F * (seed % 3), -1.0F * (seed % 2)};
            const std::string found = test::disagreement(data, study);
            QVERIFY2(found.empty(), ("seed " + std::to_string(seed) + ", " + found).c_str());
        }
    }

    void agreeAtEverySizeClassesEdge() {
        const DeviceInfo& device = test::device()->info();
        const GridLoad most = capacityOf(Strategy::Local, device);
        // More layers than compute units, or they would all share one launch.
        std::vector<std::uint32_t> sizes(device.computeUnits + 1, 3);
        for (const WorkTile size : tuningFor(device).grid.sizeClasses)
            for (const std::uint64_t count : {hitCapacity(size) - 1, hitCapacity(size), hitCapacity(size) + 1})
                sizes.push_back(std::min(count, most.largestLayer));
        const Dataset data = test::randomEvents({sizes});
        QCOMPARE(test::disagreement(data, test::gridOf(16, 64)), "");
        QCOMPARE(test::disagreement(data, test::gridOf(1, 2)), "");
        QCOMPARE(test::disagreement(data, test::gridOf(most.cellsPerLayer, 1), std::span(test::ways).first(1)), "");
    }

    void keepEveryHitOfACrowdedCell() {
        QCOMPARE(test::disagreement(test::randomEvents({{1025}}), test::gridOf(1, 1)), "");
        QCOMPARE(
            test::disagreement(test::randomEvents({{70'000}}), test::gridOf(1, 1), std::span(test::ways).subspan(1)),
            "");
    }

    void takeALayerOfMillionsInOneCell() {
        const Dataset data = test::randomEvents({{(1 << 21) + 1}});
        QCOMPARE(test::disagreement(data, test::gridOf(1, 1), std::span(test::ways).subspan(2)), "");
    }

    void agreeOnRealEvents() {
        SKIP_WITHOUT_DATA("trackml");
        const auto data = loadDataset(Study().set(settings::inputPaths, {test::publicData("trackml")}));
        QCOMPARE(test::disagreement(*data, Study()), "");
    }

    void followLocalMemory() {
        const DeviceInfo gpu{.kind = DeviceKind::Gpu, .localBytes = 48 << 10, .hasPtx = true};
        QCOMPARE(chooseStrategy({64 * 256, 7543}, gpu), Strategy::Local);
        QCOMPARE(chooseStrategy({32 * 128, 20'000}, gpu), Strategy::Mixed);
        QCOMPARE(chooseStrategy({64 * 256, 20'000}, gpu), Strategy::Global);
        QCOMPARE(chooseStrategy({256 * 1024, 7543}, gpu), Strategy::Global);
    }

    void forcingOneThatDoesNotFitIsAProblem() {
        const DeviceInfo gpu{.kind = DeviceKind::Gpu, .localBytes = 48 << 10, .maxAllocationBytes = 1 << 30};
        const Dataset data = test::randomEvents({{20'000}});
        const auto problems = [&](Study study, Strategy strategy) {
            return findGridProblems(study.set(settings::gridStrategy, strategy), &data, gpu, 1 << 30);
        };
        QCOMPARE(problems(Study(), Strategy::Local).at(0).key, "grid.strategy");
        VERIFY_CONTAINS(problems(Study(), Strategy::Local).at(0).message, "20,000");
        QVERIFY(problems(Study(), Strategy::Mixed).empty());
        VERIFY_CONTAINS(problems(test::gridOf(256, 256), Strategy::Mixed).at(0).message, "65,536");
        QVERIFY(problems(test::gridOf(256, 256), Strategy::Global).empty());
    }
};

SEEDBED_TEST(StrategiesTest)
#include "strategies_test.moc"
