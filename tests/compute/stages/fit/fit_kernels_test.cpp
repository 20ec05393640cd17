#include "tests/compute/stages/fit/fitting.h"
#include "tests/support/events.h"

using namespace seedbed;
using namespace seedbed::test;

class FitKernelsTest : public QObject {
    Q_OBJECT

    /// One pass and a coarse grid keep Oclgrind's work small.
    static TrackInput fewTracksToFit() {
        return exampleInput("silicon", 6, 2)
            .with({"grid.bins=2", "grid.phi_bins=8", "tracks.passes=[{min_pt = 0.15}]"});
    }

    static void compareBothTables(const TrackInput& input) {
        const auto actual = pipelineOn(device(), input), expected = pipelineOn(nullptr, input);
        COMPARE_TABLES(actual->table(tables::fittedTracks), expected->table(tables::fittedTracks));
        COMPARE_TABLES(actual->table(tables::trackHits), expected->table(tables::trackHits));
    }

private slots:
    void init() { SKIP_WITHOUT_DEVICE(); }

    void agreesWithTheReference_data() {
        QTest::addColumn<QStringList>("edits");
        QTest::newRow("uniform") << QStringList();
        QTest::newRow("solenoid") << QStringList{"field.shape=solenoid", "tracks.energy_loss=0.01",
                                                 "tracks.passive=[{r = 25, material = 0.01}]"};
        QTest::newRow("no field") << QStringList{"booklet.field=0", "tracks.assumed_pt=0.01", "booklet.impact_max=20"};
    }
    void agreesWithTheReference() {
        QFETCH(const QStringList, edits);
        TrackInput input = fewTracksToFit();
        for (const QString& edit : edits)
            input = input.with({edit.toStdString()});
        const std::vector<double> events = pipelineOn(nullptr, input)->table(tables::fittedTracks)["event"].numbers();
        QVERIFY(!events.empty() && events.front() == 0 && events.back() == 1);
        compareBothTables(input);
    }

    void takesWideIdsAndNoGeometry() {
        TrackInput input = fewTracksToFit();
        Dataset data = *input.data;
        data.geometry = nullptr;
        editEvents(data, [](Event& event) {
            std::vector<std::uint64_t> ids(event.hits.rowCount());
            std::iota(ids.begin(), ids.end(), std::uint64_t{1} << 40);
            event.hits.set("hit_id", ids);
        });
        input.data = std::make_shared<const Dataset>(std::move(data));
        QVERIFY(pipelineOn(nullptr, input)->table(tables::trackHits)["hit_id"].integer(0) >> 40 == 1);
        compareBothTables(input);
    }

    void takesNoTracks() {
        const TrackInput input = fewTracksToFit().with({"tracks.min_layers=100"});
        QCOMPARE(pipelineOn(nullptr, input)->table(tables::fittedTracks).rowCount(), 0U);
        compareBothTables(input);
    }

    void triesAgainAlike() {
        GivenTrack given{.model = {.field = {.grid = {.central = 2, .longestStep = INFINITY}}},
                         .guess = {.cotTheta = NAN}};
        for (std::uint32_t layer = 0; layer < 5; ++layer) {
            const float r = 40.0F * static_cast<float>(layer + 1);
            given.addLayer(false, r, 0.01F, 0.01F);
            given.addHit(layer, r, 0, r);
        }
        Stream stream(*device());
        const FittedTracks<Host> actual = given.fitOn(stream), expected = given.fit();
        QVERIFY(std::abs(actual.tracks.front().value.theta - std::atan(1.0)) < 1e-4);
        QVERIFY(haveSameBytes(actual.tracks, expected.tracks) && haveSameBytes(actual.residuals, expected.residuals));
    }

    void marksAFailureAlike() {
        Stream stream(*device());
        const FittedTracks<Host> actual = trackAlongTheBeam().fitOn(stream), expected = trackAlongTheBeam().fit();
        QCOMPARE(actual.failures, 1U);
        QVERIFY(haveSameBytes(actual.tracks, expected.tracks) && haveSameBytes(actual.residuals, expected.residuals));
    }
};

SEEDBED_TEST(FitKernelsTest)
#include "fit_kernels_test.moc"
