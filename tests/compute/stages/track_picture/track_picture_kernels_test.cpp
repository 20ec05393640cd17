#include "compute/base/table/device_table.h"
#include "compute/base/table/host.h"
#include "compute/stages/track_picture/track_picture.h"
#include "tests/support/test.h"

#include <cmath>
#include <numbers>

using namespace seedbed;

namespace {

constexpr Stroke blueStroke{0xff0000ff, 1, 1};
constexpr Stroke redStroke{0xffff0000, 1, 1};
constexpr Viewport smallPort{-1, 9, -1, 8, 10, 9};

/// Track 0 leaves the beam along x and turns left, on a circle of 7 mm about (0, 7). Track 1 goes straight up the
/// diagonal, and far out of any picture. The last hit is on neither.
struct TwoTracks {
    Table hits{{"x", std::vector<float>{4.2F, 7, 2, 1e6, 7.5}},
               {"y", std::vector<float>{1.4F, 7, 2, 1e6, 0.5}},
               {"z", std::vector<float>{2, 5, 0, 0, 0}}};
    std::vector<FoundTrack> tracks{
        {.start = {4.2F, 1.4F, 2, 0.8F, 0.6F, 0.44F, 1, 1.0F / 7}, .hitCount = 2},
        {.start = {2, 2, 0, std::sqrt(0.5F), std::sqrt(0.5F)}, .firstHit = 2, .hitCount = 2}};
    std::vector<std::uint32_t> rows{0, 1, 2, 3};
    std::vector<std::uint32_t> owners{0, 0, 1, 1, NO_TRACK};

    template <class Backend>
    Picture draw(Backend& backend, const TrackView& view) const {
        const FoundTracks<Backend> found{backend.upload(tracks), backend.upload(rows), backend.upload(owners)};
        return drawTracks(backend, upload(backend, hits), found, view);
    }
};

TrackView viewOf(const Camera& camera, std::vector<std::uint32_t> strokeOfTrack) {
    return {.camera = camera, .strokes = {blueStroke, redStroke}, .strokeOfTrack = std::move(strokeOfTrack)};
}

Picture onHost(const TrackView& view) {
    Host host;
    return TwoTracks().draw(host, view);
}

Colour pixelAt(const Picture& picture, const Viewport& port, double across, double up) {
    const auto column = static_cast<std::size_t>((across - port.left) / (port.right - port.left) * port.width);
    const auto row = static_cast<std::size_t>((port.top - up) / (port.top - port.bottom) * port.height);
    return picture.pixels.at(row * port.width + column);
}

} // namespace

class TrackPictureKernelsTest : public QObject {
    Q_OBJECT
private slots:
    void aTrackFollowsItsCircleFromThePerigee() {
        const Viewport port{-1, 9, -1, 8, 100, 90};
        const Picture picture = onHost(viewOf(Camera::of(Projection::XY, port), {0, NO_STROKE}));
        double length = 0;
        for (std::size_t pixel = 0; pixel < picture.pixels.size(); ++pixel) {
            const std::size_t row = pixel / port.width;
            const double x = -1 + 0.1 * (static_cast<double>(pixel % port.width) + 0.5);
            const double y = 8 - 0.1 * (static_cast<double>(row) + 0.5);
            QVERIFY(picture.pixels[pixel] == 0 || std::abs(std::hypot(x, y - 7) - 7) < 0.12);
            length += 0.1 * (picture.pixels[pixel] >> 24) / 255;
        }
        QVERIFY(std::abs(length - 7 * std::numbers::pi / 2) < 0.2);
    }

    void laterStrokesLieOnTop() {
        const Viewport port{-0.5, 9.5, -0.5, 8.5, 10, 9};
        TrackView view = viewOf(Camera::of(Projection::XY, port), {0, 1});
        QCOMPARE(pixelAt(onHost(view), port, 4, 4), redStroke.colour);
        view.strokes.front().width = 30;
        QCOMPARE(pixelAt(onHost(view), port, 4, 4), redStroke.colour);
        QCOMPARE(pixelAt(onHost(view), port, 2, 6), blueStroke.colour);
    }

    void aTurnedCameraSeesZAcross() {
        const Camera camera = Camera::turned(-std::numbers::pi_v<float> / 2, 0, smallPort);
        const auto [across, up] = camera.seen({7, 3, 5});
        QVERIFY(std::abs(across - 5) < 1e-5 && std::abs(up - 3) < 1e-5);
        const Picture picture = onHost(viewOf(camera, {0, NO_STROKE}));
        QVERIFY(pixelAt(picture, smallPort, 4.8, 6.5) != 0);
        QCOMPARE(pixelAt(picture, smallPort, 7, 6.5), 0U);
    }

    void hitsAreDotsOnlyIfAskedFor() {
        TrackView view = viewOf(Camera::of(Projection::XY, smallPort), {NO_STROKE, NO_STROKE});
        QCOMPARE(std::ranges::count(onHost(view).pixels, 0U), 90);
        view.strokeOfHits = 1;
        QCOMPARE(pixelAt(onHost(view), smallPort, 7.5, 0.5), redStroke.colour);
    }

    void aClickFindsTheNearestDrawnCurve() {
        const auto near = [](const std::vector<std::uint32_t>& strokes, float x, float y) {
            const TwoTracks two;
            const TrackView view = viewOf(Camera::of(Projection::XY, smallPort), strokes);
            return trackNear(two.hits, two.tracks, two.rows, view, {x, y}, 0.5).value_or(NO_TRACK);
        };
        QCOMPARE(near({0, 1}, 6.1F, 3.5), 0U);
        QCOMPARE(near({0, 1}, 4, 4.2F), 1U);
        QCOMPARE(near({0, NO_STROKE}, 4, 4.2F), NO_TRACK);
        QCOMPARE(near({0, 1}, 1, 6), NO_TRACK);
    }

    void devicesDrawAsTheReferenceDoes() {
        SKIP_WITHOUT_DEVICE();
        Stream stream(*test::device());
        for (const Camera& camera : {Camera::of(Projection::XY, smallPort), Camera::of(Projection::RZ, smallPort),
                                     Camera::turned(-0.7F, 0.4F, {-3, 9, -2, 8, 23, 19})}) {
            const TrackView view{camera, {0.25, -0.5}, {{0xff808080, 0.3F, 2}, {0xff2040c0, 0.6F, 1.3F}}, {1, 1}, 0};
            QVERIFY(TwoTracks().draw(stream, view) == onHost(view));
            QVERIFY(TwoTracks().draw(stream, viewOf(camera, {NO_STROKE, 1})) == onHost(viewOf(camera, {NO_STROKE, 1})));
        }
    }
};

SEEDBED_TEST(TrackPictureKernelsTest)
#include "track_picture_kernels_test.moc"
