#include "compute/base/table/device_table.h"
#include "compute/base/table/host.h"
#include "compute/stages/seeding/seed_picture.h"
#include "tests/support/test.h"

using namespace seedbed;

namespace {

constexpr Colour seedBlue = 0xff0000ff;
constexpr Colour seedRed = 0xffff0000;

/// A true seed along y = 2.5 that starts far outside, a fake one along x = 3.5, one that misses a corner, and one
/// that turns in a corner.
template <class Backend>
Picture drawFourSeeds(Backend& backend, const std::vector<std::uint32_t>& drawn) {
    const Table hits{{"x", std::vector<float>{-1e6, 1.5, 3.9F, 3.5, 3.5, 3.5, -2, 1, 1, 0.5, 0.5, 4.1F}},
                     {"y", std::vector<float>{2.5, 2.5, 2.5, 0.1F, 1.5, 50, 3, 6, 1e30F, 0.5, 3.5, 3.5}},
                     {"z", std::vector<float>(12)}};
    const std::vector<shared::Seed> seeds{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {9, 10, 11}};
    const SeedView view{.projection = Projection::XY,
                        .viewport = {0, 5, 0, 4, 5, 4},
                        .colours = {0, seedRed, seedBlue},
                        .drawn = drawn};
    const std::vector<std::uint32_t> kinds{shared::TrueMatch, shared::FakeMatch, shared::TrueMatch, shared::TrueMatch};
    return drawSeeds(backend, upload(backend, hits), backend.upload(seeds), backend.upload(kinds), view);
}

std::string sketch(const std::vector<std::uint32_t>& drawn) {
    Host host;
    std::string text;
    for (const Colour pixel : drawFourSeeds(host, drawn).pixels) {
        text += ".TF*"[((pixel & 0xff) != 0) + 2 * ((pixel & 0xff0000) != 0)];
        text += text.size() % 6 == 5 ? " " : "";
    }
    return text;
}

} // namespace

class SeedPictureKernelsTest : public QObject {
    Q_OBJECT
private slots:
    void clipsLinesAndMixesKinds() { QCOMPARE(sketch({0, 1, 2}), "...F. TTT*. ...F. ...F. "); }
    void drawsOnlyTheChosenSeeds() { QCOMPARE(sketch({0}), "..... TTTT. ..... ..... "); }
    void goesThroughTheMiddleHitToTheTop() { QCOMPARE(sketch({3}), "TTTTT T.... T.... T.... "); }

    void devicesDrawAsTheReferenceDoes() {
        SKIP_WITHOUT_DEVICE();
        Host host;
        for (const Device* device : {test::deviceAsGpu(), test::deviceAsCpu()}) {
            Stream stream(*device);
            for (const std::vector<std::uint32_t>& drawn : {std::vector<std::uint32_t>{0, 1, 2, 1, 1}, {1}, {}})
                QVERIFY(drawFourSeeds(stream, drawn) == drawFourSeeds(host, drawn));
        }
    }
};

SEEDBED_TEST(SeedPictureKernelsTest)
#include "seed_picture_kernels_test.moc"
