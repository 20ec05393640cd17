#include "compute/stages/tracks/claims.h"
#include "tests/compute/stages/tracks/tracking.h"
#include "tests/support/events.h"

#include <numeric>

using namespace seedbed;
using namespace seedbed::test;

namespace {

/// One loose pass and a coarse grid keep Oclgrind's work small.
TrackInput fewTracks(int particles, int events) {
    return exampleInput("silicon", particles, events)
        .with({"grid.bins=2", "grid.phi_bins=8",
               "tracks.passes=[{min_layers = 11}, {min_pt = 0.15, delta_r_min = 5, kink_weight = 3}]"});
}

/// Candidate i has the hits 2i, 2i + 1 and 2i + 2, so it shares one with each neighbour. Their ids fall, and need 64
/// bits.
template <class Backend>
std::vector<std::uint32_t> winnersOfChain(Backend& backend, const std::vector<float>& qualities) {
    const auto count = static_cast<std::uint32_t>(qualities.size());
    std::vector<FoundTrack> bySeed;
    std::vector<Seed> seeds;
    std::vector<std::uint32_t> hits;
    for (std::uint32_t i = 0; i < count; ++i) {
        bySeed.push_back({.seedMiddle = 2 * i + 1, .firstHit = 3 * i, .hitCount = 3, .quality = qualities[i]});
        seeds.push_back({2 * i, 2 * i + 1, 2 * i + 2});
        hits.insert(hits.end(), {2 * i, 2 * i + 1, 2 * i + 2});
    }
    bySeed.push_back({.quality = 1000}); // no candidate
    seeds.emplace_back();
    std::vector<std::uint32_t> rows;
    std::vector<std::uint64_t> idsOfGrid;
    std::vector<shared::TrackHit> passHits;
    const auto idOf = [](std::uint64_t row) { return (row / 4 << 32) + row % 4; };
    for (std::uint32_t hit = 0; hit <= 2 * count; ++hit) {
        rows.push_back(2 * count - hit);
        idsOfGrid.push_back(idOf(hit));
        passHits.push_back({.id = idOf(rows.back())});
    }

    Claims<Backend> claims = noClaims(backend, rows.size());
    const PassInput<Backend> input{{.rows = backend.upload(rows)}, {backend.upload(passHits)}, backend.upload(seeds)};
    settleConflicts(backend, {backend.upload(bySeed), backend.upload(hits)}, input, 0, claims);
    const Hits<Backend> all = makeHits(backend, uploadJoined(backend, std::vector{Table{{"hit_id", idsOfGrid}}}),
                                       {.eventNumbers = {0}, .layerCount = 1, .starts = {0, 2 * count + 1}});
    std::vector<std::uint32_t> winners;
    for (const FoundTrack& track : backend.download(orderTracks(backend, claims, all, {PassYield{}}).tracks))
        winners.push_back(track.seedMiddle / 2);
    return winners;
}

} // namespace

class FollowKernelsTest : public QObject {
    Q_OBJECT
private slots:
    void init() { SKIP_WITHOUT_DEVICE(); }

    void agreesWithTheReference_data() {
        QTest::addColumn<QStringList>("edits");
        QTest::newRow("uniform") << QStringList();
        QTest::newRow("solenoid") << QStringList{"field.shape=solenoid", "tracks.energy_loss=0.01",
                                                 "tracks.hits_per_layer=3", "tracks.branch_margin=100",
                                                 "tracks.passive=[{r = 25, material = 0.01}]"};
        QTest::newRow("no field") << QStringList{"booklet.field=0", "tracks.assumed_pt=0.01", "booklet.impact_max=20"};
    }
    void agreesWithTheReference() {
        QFETCH(const QStringList, edits);
        TrackInput input = fewTracks(8, 2);
        for (const QString& edit : edits)
            input = input.with({edit.toStdString()});
        const TrackResult expected = tracksOf(nullptr, input);
        QVERIFY(expected.found.eventStarts[1] > 0 && expected.found.eventStarts[2] > expected.found.eventStarts[1]);
        QCOMPARE(differenceBetween(tracksOf(device(), input), expected), "");
    }

    void followsLinksInListsThatMustGrow() {
        const TrackInput input = exampleInput("tpc", 2).with({"grid.bins=1", "grid.phi_bins=2", "tracks.passes=[{}]"});
        const TrackResult expected = tracksOf(nullptr, input);
        QCOMPARE(expected.hitIds.size(), 2);
        FollowTuning tiny = tuningFor(device()->info()).follow;
        tiny.workItems = 7;
        tiny.roomPerLaunch = 100;
        tiny.firstRoom = 3;
        QCOMPARE(differenceBetween(tracksOf(device(), input, {.tuning = tiny}), expected), "");
    }

    void dropsTwinsWhereverLaunchesAreCut() {
        const TrackInput input = fewTracks(5, 1).with(
            {"tracks.passes={min_pt = 0.2, delta_r_max = 300, r_max = 700}", "tracks.drop_twins=true"});
        const auto candidatesOf = [](const TrackResult& result) { return result.found.passes.front().candidates; };
        const TrackResult expected = tracksOf(nullptr, input);
        const TrackResult withTwins = tracksOf(nullptr, input.with({"tracks.drop_twins=false"}));
        QCOMPARE(expected.hitIds.size(), withTwins.hitIds.size());
        QVERIFY(2 * candidatesOf(expected) < candidatesOf(withTwins));
        FollowTuning seedBySeed = tuningFor(device()->info()).follow;
        seedBySeed.roomPerLaunch = 1;
        FollowTuning sliced = tuningFor(device()->info()).follow;
        sliced.sliceItems = 3 * sliced.groupSize;
        for (const TrackRun& run : {TrackRun{}, TrackRun{.tuning = seedBySeed}, TrackRun{.tuning = sliced}}) {
            const TrackResult result = tracksOf(device(), input, run);
            QCOMPARE(differenceBetween(result, expected), "");
            QCOMPARE(candidatesOf(result), candidatesOf(expected));
        }
    }

    void takesVariancesOfAnyTypeAndTheBeam() {
        TrackInput input = fewTracks(6, 1);
        Dataset data = *input.data;
        data.beam = {0.5F, -0.25F};
        editEvents(data, [](Event& event) {
            std::vector<double> along(event.hits.rowCount());
            std::vector<float> around(along.size());
            for (std::size_t row = 0; row < along.size(); ++row) {
                along[row] = row % 3 == 0 ? NAN : 0.01 * static_cast<double>(row);
                around[row] = row % 4 == 0 ? -1 : 0.001F * static_cast<float>(row);
            }
            event.hits.set("var_z", along);
            event.hits.set("var_local0", around);
        });
        input.data = std::make_shared<const Dataset>(std::move(data));
        const auto madeOn = [&](auto& backend) {
            const auto made = makeTrackHits(backend, gridOf(backend, input),
                                            uploadTracker(backend, modelTracker(input.study, *input.data)));
            return std::pair(backend.download(made.hits), backend.download(made.census));
        };
        Host host;
        Stream stream(*device());
        const auto [hits, census] = madeOn(stream);
        const auto [expectedHits, expectedCensus] = madeOn(host);
        QVERIFY(haveSameBytes(hits, expectedHits));
        QVERIFY(haveSameBytes(census, expectedCensus));
        QVERIFY(std::ranges::any_of(hits, [](const shared::TrackHit& hit) { return hit.varianceU == 0.001F; }));
    }

    void settlesAChainOfConflicts() {
        using Winners = std::vector<std::uint32_t>;
        Host host;
        Stream stream(*device());
        for (const auto& [qualities, winners] : std::vector<std::pair<std::vector<float>, Winners>>{
                 {{-4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7}, {11, 9, 7, 5, 3, 1}}, // a round for each winner
                 {{5, 5, 5, 5}, {3, 1}},
                 {{1, 9, 8, 2}, {3, 1}}}) {
            QCOMPARE(winnersOfChain(host, qualities), winners);
            QCOMPARE(winnersOfChain(stream, qualities), winners);
        }
    }
};

SEEDBED_TEST(FollowKernelsTest)
#include "follow_kernels_test.moc"
