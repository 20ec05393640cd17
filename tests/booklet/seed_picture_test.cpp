#include "compute/booklet/seed_picture.h"
#include "tests/support/test.h"

using namespace seedbed;

namespace {

constexpr Colour seedBlue = 0xff0000ff;
constexpr Colour seedRed = 0xffff0000;

/// A true seed along y = 2.5 that starts far outside, a fake one along x = 3.5, and one that misses a corner.
std::string sketch(const std::vector<std::uint32_t>& seeds) {
    const Table points{{"x", std::vector<float>{-1e6, 1.5, 3.9F, 3.5, 3.5, 3.5, -2, 1, 1}},
                       {"y", std::vector<float>{2.5, 2.5, 2.5, 0.1F, 1.5, 50, 3, 6, 1e30F}},
                       {"z", std::vector<float>(9)}};
    const SeedView view{
        .projection = Projection::XY, .viewport = {0, 5, 0, 4, 5, 4}, .colours = {0, seedRed, seedBlue}};
    std::string text;
    for (const Colour pixel : drawSeeds(points, Column::flags({1, 0, 1}), seeds, view).pixels) {
        text += ".TF*"[((pixel & 0xff) != 0) + 2 * ((pixel & 0xff0000) != 0)];
        text += text.size() % 6 == 5 ? " " : "";
    }
    return text;
}

} // namespace

class SeedPictureTest : public QObject {
    Q_OBJECT
private slots:
    void clipsLinesAndMixesKinds() { QCOMPARE(sketch({0, 1, 2}), "...F. TTT*. ...F. ...F. "); }
    void drawsOnlyTheChosenSeeds() { QCOMPARE(sketch({0}), "..... TTTT. ..... ..... "); }
};

SEEDBED_TEST(SeedPictureTest)
#include "seed_picture_test.moc"
