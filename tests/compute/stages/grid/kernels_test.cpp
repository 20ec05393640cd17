#include "compute/stages/grid/picture.h"
#include "tests/compute/stages/grid/fixtures.h"

using namespace seedbed;

class GridKernelsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { SKIP_WITHOUT_DEVICE(); }

    void unevenLayers() {
        QCOMPARE(test::disagreement(test::randomEvents({{257, 0, 1}, {0, 0, 0}, {33, 255, 0}}), test::gridOf(5, 7)),
                 "");
    }

    void crowdedCells() { QCOMPARE(test::disagreement(test::randomEvents({{300, 257}}), test::gridOf(1, 1)), ""); }

    void neighbouringEventsInOneCellStayApart() {
        Dataset data = test::randomEvents({{2}, {3}, {1}});
        // Each number differs from the last in only one of its two words.
        const std::array<std::uint64_t, 3> numbers{1, 2, 2 + (1ULL << 32)};
        test::editEvents(data, [&](Event& event) { event.number = numbers.at(event.number - (1ULL << 40)); });
        QCOMPARE(test::disagreement(data, test::gridOf(1, 1)), "");
    }

    void droppedHits() {
        Study study = test::gridOf(4, 4).set(settings::gridOutside, Outside::Drop);
        study.set(settings::gridZMin, -50).set(settings::gridRMax, 60);
        QCOMPARE(test::disagreement(test::randomEvents({{70, 40}}), study), "");
    }

    void picturesEqualTheReferences() {
        const Dataset data = test::randomEvents({{150, 100}});
        const auto drawAll = [&](auto& backend) {
            const auto grid = buildGrid(backend, uploadHits(backend, data, {0, 1}),
                                        uploadPlan(backend, planGrid(test::gridOf(20, 6), data)));
            const Viewport zoomed{-60, 150, -2, 90, 13, 11};
            return std::vector{draw(backend, grid, HitView{Projection::RZ, zoomed, 2, 0, 31}),
                               draw(backend, grid, HitView{Projection::XY, zoomed}),
                               draw(backend, grid, HitView{Projection::XY, {-100, 100, -100, 100, 5, 5}}),
                               draw(backend, grid, MapView{0, {-150, 60, -4, 2, 9, 17}, {4, true}}),
                               draw(backend, grid, MapView{1, {0, 130, -4, 4, 9, 7}, {4, false}}),
                               draw(backend, grid, ThumbnailView{7, 5, {3, false}})};
        };
        Host host;
        const std::vector<Picture> expected = drawAll(host);
        for (const Picture& picture : expected)
            QVERIFY(std::ranges::min(picture.pixels) != std::ranges::max(picture.pixels));
        for (const Device* device : {test::deviceAsGpu(), test::deviceAsCpu()}) {
            Stream stream(*device);
            QVERIFY(drawAll(stream) == expected);
        }
    }
};

SEEDBED_TEST(GridKernelsTest)
#include "kernels_test.moc"
