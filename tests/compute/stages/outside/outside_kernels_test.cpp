#include "compute/stages/track_picture/track_picture.h"
#include "tests/compute/stages/outside/outside_input.h"

using namespace seedbed;
using namespace seedbed::test;

class OutsideKernelsTest : public QObject {
    Q_OBJECT

private slots:
    void takesSharedHitsAndShortTracks() {
        SKIP_WITHOUT_DEVICE();
        TrackInput input = exampleInput("silicon", 4, 2).with({"grid.bins=2", "grid.phi_bins=8"});
        const Table own = pipelineOn(nullptr, input)->table(tables::trackHits);
        std::string text = "event,track,hit_id\n";
        for (std::size_t row = 0; row < own.rowCount(); ++row) {
            const std::uint64_t track = own["track"].integer(row);
            for (const std::uint64_t id : {track, track + 100, row < 3 ? 200 + row / 2 : track + 300})
                text += fmt::format("{},{},{}\n", own["event"].toText(row), id, own["hit_id"].toText(row));
        }
        const Folder folder;
        input.study.set(settings::inputTracks, {folder.write("tracks.csv", text)});
        const auto actual = pipelineOn(device(), input), expected = pipelineOn(nullptr, input);
        QCOMPARE(expected->table(tables::trackHits).rowCount(), 3 * own.rowCount());
        COMPARE_TABLES(actual->table(tables::trackHits), expected->table(tables::trackHits));
        COMPARE_TABLES(actual->table(tables::tracks), expected->table(tables::tracks));
        QCOMPARE(actual->counts({stages::fitting}), (Counts{{"unfitted_tracks", 0}}));

        // Only the last track is drawn, whose hits earlier ones have too.
        TrackView view{.strokes = {{.colour = 0xffffffff, .opacity = 1, .width = 1}},
                       .strokeOfTrack =
                           std::vector<std::uint32_t>(expected->table(tables::tracks).rowCount(), NO_STROKE)};
        view.camera.viewport = {.left = -1100, .right = 1100, .bottom = -1100, .top = 1100, .width = 16, .height = 16};
        view.strokeOfTrack.back() = 0;
        const Picture picture = drawTracks(*expected, view);
        QVERIFY(std::ranges::any_of(picture.pixels, [](Colour pixel) { return pixel != 0; }));
        QVERIFY(drawTracks(*actual, view).pixels == picture.pixels);
    }
};

SEEDBED_TEST(OutsideKernelsTest)
#include "outside_kernels_test.moc"
